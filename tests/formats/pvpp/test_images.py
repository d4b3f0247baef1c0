"""A file's images are untrusted: only a sound PNG of our one kind reaches a decoder."""

import base64
import json
import tracemalloc
import zlib

import bpy
import numpy as np
import pytest

from pvpp_addon.model import PvppError
from pvpp_addon.model.appearance import png as codec
from tests.formats.looks import CORNERS, FACES, filtered, header, pixels, png, png_of
from tests.formats.samples import load

ROWS = filtered(pixels(), [0, 1, 2, 3, 4])
STREAM = zlib.compress(ROWS)
DATA, END, TEXT = (b"IDAT", STREAM), (b"IEND", b""), (b"tEXt", b"Author\0/home/me")
SOUND = png_of(header(), DATA, END)


def opened(image):
    """The image as the reader hands it on."""
    text = base64.encodebytes(image).decode() if isinstance(image, bytes) else image
    shape = {"vertices": CORNERS, "faces": FACES, "face_materials": [0, 0, 0]}
    shapes = {"a": {**shape, "materials": [{"texture": "wood"}]}}
    content = {"format": "pvpp", "version": 2, "shapes": shapes, "images": {"wood": text}}
    return load(json.loads(json.dumps(content))).layout.shapes["a"].appearance.materials[0].texture


def with_rows(rows):
    return png_of(header(), (b"IDAT", zlib.compress(rows)), END)


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("filters", [[0], [1], [2], [3], [4], [4, 3, 2, 1, 0]], ids=str)
def test_every_filter_is_undone(channels, filters):
    for size in ((12, 9), (1, 5), (5, 1)):
        picture = pixels(channels, *size)
        assert np.array_equal(codec.decode(opened(png(picture, filters)).png), picture)


def test_blender_and_our_codec_read_each_other(tmp_path):
    picture = pixels(4, 40, 30)
    (tmp_path / "ours.png").write_bytes(codec.encode(picture))
    image = bpy.data.images.load(str(tmp_path / "ours.png"))
    seen = np.rint(np.reshape(image.pixels[:], picture.shape) * 255)
    image.pixels[0] = image.pixels[0]  # Or Blender may only copy the file.
    image.save(filepath=str(tmp_path / "theirs.png"))
    bpy.data.images.remove(image)
    theirs = (tmp_path / "theirs.png").read_bytes()
    assert theirs != codec.encode(picture)
    assert np.array_equal(seen, picture[::-1])
    assert np.array_equal(opened(theirs).pixels, picture[::-1])


def test_only_the_header_the_pixels_and_the_end_are_kept():
    halves = (b"IDAT", STREAM[:9]), (b"IDAT", STREAM[9:])
    extras = (b"iCCP", b"odd"), (b"PLTE", b"abc"), (b"acTL", bytes(8))
    assert opened(png_of(header(), *extras, *halves, TEXT, (b"IEND", b"x")) + b"PK").png == SOUND


BAD = {
    "path": ("C:\\textures\\wood.png", "not base64"),
    "url": ("https://example.org/wood.png", "not base64"),
    "path of base64's letters": ("/home/me/picture", "content of a PNG file"),
    "object": ({"path": "wood.png"}, "Expected text"),
    "null": (None, "content of a PNG file"),
    "jpeg": (b"\xff\xd8\xff\xe0" + bytes(50), "content of a PNG file"),
    "no end": (png_of(header(), DATA), "cut short"),
    "endless chunk": (SOUND[:33] + b"\xff\xff\xff\xffIDAT" + bytes(9), "cut short"),
    "enormous": (png_of(header(60_000, 60_000), DATA, END), "60,000 × 60,000"),
    "a pixel too wide": (png_of(header(1025, 1), DATA, END), "from 1 to 1,024"),
    "empty": (png_of(header(0, 10), DATA, END), "from 1 to 1,024"),
    "16 bits": (png_of(header(depth=16), DATA, END), "8-bit"),
    "palette": (png_of(header(colour_type=3), DATA, END), "RGB or RGBA"),
    "interlaced": (png_of(header(interlace=1), DATA, END), "not interlaced"),
    "odd method": (png_of(header(compression=1), DATA, END), "chunks"),
    "short header": (png_of((b"IHDR", b"abc"), DATA, END), "chunks"),
    "late header": (png_of(TEXT, header(), DATA, END), "chunks"),
    "two headers": (png_of(header(), header(9000, 9000), DATA, END), "chunks"),
    "no pixels": (png_of(header(), END), "chunks"),
    "parted pixels": (png_of(header(), DATA, TEXT, (b"IDAT", b""), END), "chunks"),
    "unknown chunk": (png_of(header(), (b"CgBI", b""), DATA, END), "chunks"),
    "many chunks": (png_of(header(), *[TEXT] * 5000, DATA, END), "4,096 chunks"),
    "too few rows": (with_rows(ROWS[:-29]), "pixels are damaged"),
    "a byte too many": (with_rows(ROWS + b"\0"), "pixels are damaged"),
    "odd filter": (with_rows(ROWS[:-29] + b"\5" + ROWS[-28:]), "pixels are damaged"),
    "open stream": (png_of(header(), (b"IDAT", STREAM[:-4]), END), "pixels are damaged"),
    "two streams": (png_of(header(), DATA, DATA, END), "pixels are damaged"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_image_is_refused_by_name(case):
    image, cause = BAD[case]
    with pytest.raises(PvppError, match=rf"^Line \d+, images\.wood: .*{cause}"):
        opened(image)


def test_any_cut_or_changed_byte_is_refused():
    for at in range(len(SOUND)):
        for image in (SOUND[:at], SOUND[:at] + bytes([SOUND[at] ^ 0x21]) + SOUND[at + 1 :]):
            with pytest.raises(PvppError, match=r"images\.wood"):
                opened(image)


def test_an_image_that_swells_is_not_unpacked():
    bomb = with_rows(bytes(20_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(PvppError, match="do not match its size"):
            opened(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
