"""The one kind of PNG that we write and read: 8-bit RGB or RGBA, not interlaced."""

import struct
import zlib
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arrays import int_range

#: Rows from the top, of RGB or RGBA.
Bytes: TypeAlias = NDArray[np.uint8]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
#: The number of channels, by the header's colour type.
CHANNELS = {2: 3, 6: 4}


def encode(pixels: Bytes) -> bytes:
    return assembled(pixels.shape, zlib.compress(filtered(pixels)))


def filtered(pixels: Bytes) -> bytes:
    """Rows as they are compressed. None depends on another."""
    differences = pixels.copy()
    differences[:, 1:] -= pixels[:, :-1]  # Filter 1: each pixel less the one on its left.
    return np.insert(differences.reshape(len(pixels), -1), 0, 1, axis=1).tobytes()


def assembled(shape: tuple[int, ...], compressed: bytes) -> bytes:
    height, width, channels = shape
    header = struct.pack(">IIBB3x", width, height, 8, 6 if channels == 4 else 2)
    return SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", compressed) + chunk(b"IEND")


def chunk(kind: bytes, content: bytes = b"") -> bytes:
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)


def decode(png: bytes) -> Bytes:
    """The pixels of a PNG that is known to be sound."""
    width, height, _, colour_type = struct.unpack_from(">IIBB", png, len(SIGNATURE) + 8)
    packed = b"".join(content for kind, content in chunks(png) if kind == b"IDAT")
    rows = np.frombuffer(zlib.decompress(packed), dtype=np.uint8).reshape(height, -1)
    filters, values = rows[:, 0], rows[:, 1:].reshape(height, width, CHANNELS[colour_type])
    if (filters == 1).all():
        return np.asarray(values.cumsum(axis=1, dtype=np.uint8))
    return _unfiltered(values, filters)


def chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The kind and the content of each chunk."""
    start = len(SIGNATURE)
    while start + 12 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        yield kind, png[start + 8 : start + 8 + length]
        start += length + 12


def _unfiltered(values: Bytes, filters: Bytes) -> Bytes:
    """Undo any filters, a diagonal at a time: a pixel needs those on its left and above it."""
    height, width, channels = values.shape
    done = np.zeros((height + 1, width + 1, channels), dtype=np.int16)
    for diagonal in range(height + width - 1):
        y = int_range(max(0, diagonal - width + 1), min(height, diagonal + 1))
        x = diagonal - y
        near = left, above, corner = np.stack([done[y + 1, x], done[y, x + 1], done[y, x]])
        paeth = np.choose(np.abs(left + above - corner - near).argmin(axis=0), near)
        guesses = (np.zeros_like(left), left, above, (left + above) // 2, paeth)
        done[y + 1, x + 1] = (values[y, x] + np.choose(filters[y, None], guesses)) % 256
    return done[1:, 1:].astype(np.uint8)
