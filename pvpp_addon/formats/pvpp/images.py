"""The `images` of a file: PNGs in base64, checked to the last byte before any decoder gets one."""

import struct
import zlib
from collections.abc import Iterable, Iterator

from ...model import Image, Message, Shape
from ...model.appearance.material import LARGEST_IMAGE
from ...model.appearance.png import CHANNELS, SIGNATURE, chunk
from .. import limits
from ..json.node import Node
from ..json.pretty import Block
from ..json.spelling import shortened
from .packing import inflated, read_base64, to_base64

_HEADER = struct.Struct(">IIBBBBB")
_FILTERS = 5


def images_of(shapes: Iterable[Shape]) -> list[Image]:
    """The images that these shapes show, each once."""
    materials = (material for shape in shapes for material in shape.appearance.materials)
    shown = (image for each in materials for image in (each.texture, each.emission_texture))
    return list(dict.fromkeys(image for image in shown if image))


def images_json(images: Iterable[Image]) -> Block:
    return Block({image.digest: to_base64(image.png) for image in images})


def pixel_count(image: Image) -> int:
    width, height = struct.unpack_from(">II", image.png, len(SIGNATURE) + 8)
    return int(width * height)


def too_many_images() -> Message:
    return Message(
        "The textures pass the limit of {images} images or {pixels:,} pixels in all",
        images=limits.IMAGES,
        pixels=limits.PIXELS,
    )


def read_images(node: Node) -> dict[str, Image]:
    images: dict[str, Image] = {}
    pixels = 0
    for key, entry in node.entries():
        name = Node(key, entry.steps).name()
        if name in images:
            entry.refuse(Message("The key “{name}” is given twice", name=shortened(name)))
        images[name] = read_image(entry)
        pixels += pixel_count(images[name])
        if len(images) > limits.IMAGES or pixels > limits.PIXELS:
            entry.refuse(too_many_images())
    return images


def read_image(node: Node) -> Image:
    """The image, with nothing left of its file but the header, the pixels and the end."""
    chunks = list(_chunks(node, read_base64(node)))
    kind, header = chunks[0]
    if kind != b"IHDR" or len(header) != _HEADER.size:
        node.refuse(_damaged())
    height, row_size = _rows(node, header)
    # A capital marks a chunk that a decoder must understand. RGB needs no palette.
    needed = [kind for kind, _ in chunks if kind[:1].isupper() and kind != b"PLTE"]
    places = [place for place, (kind, _) in enumerate(chunks) if kind == b"IDAT"]
    if not places or places[-1] - places[0] >= len(places) or len(needed) != len(places) + 2:
        node.refuse(_damaged())
    content = b"".join(chunks[place][1] for place in places)
    rows = inflated(content, height * row_size)
    if rows is None or max(rows[::row_size]) >= _FILTERS:
        node.refuse(Message("This image's pixels are damaged, or do not match its size"))
    return Image(SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", content) + chunk(b"IEND"))


def _chunks(node: Node, png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's kind and content, up to IEND."""
    if not png.startswith(SIGNATURE):
        node.refuse(Message("An image must be the content of a PNG file, in base64"))
    start = len(SIGNATURE)
    for _ in range(limits.PNG_CHUNKS):
        end = start + 8 + int.from_bytes(png[start : start + 4])
        if end + 4 > len(png):
            node.refuse(Message("This image is cut short"))
        kind = png[start + 4 : start + 8]
        if zlib.crc32(png[start + 4 : end]) != int.from_bytes(png[end : end + 4]):
            node.refuse(Message("This image is damaged: a checksum is wrong"))
        yield kind, png[start + 8 : end]
        if kind == b"IEND":
            return
        start = end + 4
    node.refuse(Message("This image passes the limit of {most:,} chunks", most=limits.PNG_CHUNKS))


def _rows(node: Node, header: bytes) -> tuple[int, int]:
    """The number of rows, and the bytes in each with its filter."""
    width, height, depth, colour_type, compression, filtering, interlace = _HEADER.unpack(header)
    if not (0 < width <= LARGEST_IMAGE and 0 < height <= LARGEST_IMAGE):
        node.refuse(
            Message(
                "This image has {width:,} × {height:,} pixels: a side may have from 1 to {most:,}",
                width=width,
                height=height,
                most=LARGEST_IMAGE,
            )
        )
    if depth != 8 or colour_type not in CHANNELS or interlace:
        node.refuse(Message("An image must be 8-bit RGB or RGBA, and not interlaced"))
    if compression or filtering:
        node.refuse(_damaged())
    return height, 1 + width * CHANNELS[colour_type]


def _damaged() -> Message:
    return Message("This image is damaged: its chunks are not those of a PNG")
