"""Shapes that need version 2 of the format, and PNG files written apart from our own codec."""

import struct
import zlib

import numpy as np

from pvpp_addon.model import (
    Appearance,
    Document,
    Furniture,
    Image,
    Layout,
    Material,
    Mesh,
    Pose,
    Shape,
    Traits,
)
from pvpp_addon.model.appearance.material import Wrap

CORNERS = [(-0.4, 0, 0), (0.4, 0, 0), (0.4, 0, 1), (-0.4, 0, 1), (0, 0.3, 0)]
FACES = [(0, 1, 2, 3), (1, 4, 2), (4, 0, 3)]
TRAITS = Traits("Vitrail <b>", "Zoé & co, CC BY 4.0", turns=2, solid=True)


def pixels(channels=4, height=10, width=7, seed=0):
    """Few values, far apart: the filters then meet ties and overflows."""
    values = np.array([0, 1, 2, 3, 128, 254, 255], dtype=np.uint8)
    return np.random.default_rng(seed).choice(values, (height, width, channels))


def png_of(*chunks):
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))
        for kind, data in chunks
    )


def header(width=7, height=10, depth=8, colour_type=6, compression=0, interlace=0):
    fields = (width, height, depth, colour_type, compression, 0, interlace)
    return b"IHDR", struct.pack(">IIBBBBB", *fields)


def filtered(picture, filters):
    """The rows as the PNG specification filters them, a byte at a time."""
    step, out = picture.shape[2], bytearray()
    rows = [[0] * step + row.ravel().tolist() for row in picture]
    for y, row in enumerate(rows):
        above, kind = rows[y - 1] if y else [0] * len(row), filters[y % len(filters)]
        out.append(kind)
        for x in range(step, len(row)):
            a, b, c = row[x - step], above[x], above[x - step]
            pa, pb, pc = abs(b - c), abs(a - c), abs(a + b - 2 * c)
            paeth = a if pa <= pb and pa <= pc else b if pb <= pc else c
            out.append((row[x] - (0, a, b, (a + b) // 2, paeth)[kind]) % 256)
    return bytes(out)


def png(picture, filters=(0, 1, 2, 3, 4)):
    height, width, channels = picture.shape
    head = header(width, height, colour_type={3: 2, 4: 6}[channels])
    return png_of(head, (b"IDAT", zlib.compress(filtered(picture, filters))), (b"IEND", b""))


def window(seed=0, traits=TRAITS):
    """A shape with something in every key. Each seed has the same images."""
    random = np.random.default_rng(seed).random
    stained = Material(
        *((0.1, 0.2, 1 / 3), 0.9, 0.25, 1.0, 0.125, (0.0, 12.5, 0.0)),
        *(Image(png(pixels())), Image(png(pixels(3))), Wrap.MIRROR, True, True),
    )
    arrays = random((10, 2)) * 4 - 2, random((10, 3)), random((10, 3)) - 0.5
    appearance = Appearance(("", "", "brass"), (Material(), stained), [1, 0, -1], *arrays)
    return Shape(Mesh(CORNERS, FACES, [2], [1]), appearance, traits)


def hall(**shapes):
    """A document with one piece of each shape, in a row."""
    pieces = (Furniture(key, key, Pose((x + 0.5, 2.5, 0.0))) for x, key in enumerate(shapes))
    return Document(Layout(tuple(pieces), shapes=shapes))
