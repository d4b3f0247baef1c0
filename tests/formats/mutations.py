"""Seeded changes to a JSON file that know its structure, so that most get past the checksums."""

import base64
import copy
import json
import math
import struct
import zlib
from collections import defaultdict

import numpy as np

from pvpp_addon.model.appearance.png import SIGNATURE, chunks
from tests.formats.looks import header, png_of
from tests.formats.samples import places

PACKED = {"face_materials": "<i2", "uvs": "<f4", "colours": "<f2", "normals": "<f2"}
NUMBERS = (0, -0.0, 1, -1, 2, 3, 6, 7, 0.5, 99, 1e-9, 5e-324, 65504, 1e6, -1e6, 2**31, 2**64, 1e39)
TEXTS = (
    *("", " ", "out", "piano", "red-small-1", "É\u0301\u202e👻", "a\nb\x1b", "x" * 1000),
    *("{0}%s", "</script><b>", "__proto__", ".", "nul.pvpp", "../outside.pvpp", "link.pvpp"),
)
ODD = (None, True, False, [], {}, [[]], [{}], math.nan, math.inf, *NUMBERS, *TEXTS)
CHUNKS = (b"IHDR", b"IDAT", b"IEND", b"PLTE", b"tRNS", b"iCCP", b"acTL", b"\0\0\0\0")
JPEG = b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0\xff\xd9"


class Mutator:
    """Besides odd values, it tries those that the samples have in the same kind of place."""

    def __init__(self, samples):
        self.known = defaultdict(list)
        for sample in samples:
            for steps, value in (((), sample), *places(sample)):
                self.known[_kind(steps)].append(value)

    def mutated(self, content, random):
        """The bytes of a file that differs from `content` in a few ways."""
        content = copy.deepcopy(content)
        for _ in range(random.choice((1, 1, 1, 2, 3))):
            self._change(content, random)
        data = json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace")
        return _damaged(data, random) if random.random() < 0.05 else data

    def _change(self, content, random):
        by_kind = defaultdict(list)  # Else nearly every change would be to a vertex.
        for steps, _ in (((), content), *places(content)):
            by_kind[_kind(steps)].append(steps)
        kind = random.choice(list(by_kind))
        parent, last = [content], 0
        for step in random.choice(by_kind[kind]):
            parent, last = parent[last], step
        others = self.known.get(kind, ODD)
        if kind and random.random() < 0.3:
            parent[last] = copy.deepcopy(random.choice(random.choice((ODD, others))))
        else:
            parent[last] = _altered(parent[last], kind, random.choice(others), random)


def _kind(steps):
    """The steps to a value, without its indices or the name of its shape or image."""
    named = steps[:1] in (("shapes",), ("images",))
    return tuple("*" if type(s) is int or (named and n == 1) else s for n, s in enumerate(steps))


def _altered(value, kind, other, random):
    match value:
        case bool():
            return not value
        case int() | float():
            nudge = random.choice((1, -1, 1e-7, random.uniform(-1, 1)))
            return random.choice((value + nudge, random.choice(NUMBERS)))
        case dict():
            return _object(value, other if isinstance(other, dict) else {}, random)
        case list():
            return _list(value, random)
        case str():
            return _text(value, kind, random)
    return copy.deepcopy(other)


def _object(value, other, random):
    if value and random.random() < 0.4:
        key = random.choice(list(value))
        taken = value.pop(key)
        if random.random() < 0.3:
            value[random.choice((key.upper(), *TEXTS))] = taken
    elif other:
        key = random.choice(list(other))
        value[key] = copy.deepcopy(other[key])
    return value


def _list(items, random):
    at, to = (random.randrange(len(items) or 1) for _ in range(2))
    repeated = json.loads(json.dumps(items[at : at + 1] * random.choice((1, 1, 2, 30))))
    without = items[:at] + items[at + 1 :]
    moved = without[:to] + repeated[:1] + without[to:]
    return random.choice((without, moved, items[:at], items[:to] + repeated + items[to:]))


def _text(text, kind, random):
    try:
        if kind[:1] == ("images",):
            return _base64(_image(base64.b64decode(text), random))
        if kind[-1] in PACKED:
            values = np.frombuffer(zlib.decompress(base64.b64decode(text)), PACKED[kind[-1]])
            return _array(values.copy(), random)
    except (ValueError, IndexError, struct.error, zlib.error):
        return text[:-1]  # An earlier change has left it beyond unpacking.
    return random.choice((text.upper(), f" {text} ", text[:-1], random.choice(TEXTS)))


def _array(values, random):
    with np.errstate(all="ignore"):
        part = random.choice((random.randrange(len(values)), slice(None)))
        number = np.float64(random.choice((*NUMBERS, 3e38, math.nan)))
        values[part] = number.astype(values.dtype)
    content = values.tobytes()
    streams = (zlib.compress(content), _stream(content, random))
    return random.choice((values.tolist(), *map(_base64, streams)))


def _image(png, random):
    """A PNG whose checksums are all right, or now and then another kind of file."""
    found = list(chunks(png))
    at = random.randrange(len(found))
    match random.randrange(7):
        case 0:
            found[at] = found[at][0], _damaged(found[at][1], random)
        case 1:
            found.insert(at, (random.choice(CHUNKS), random.randbytes(random.choice((0, 6, 13)))))
        case 2:
            kind, content = found.pop(at)
            found[at:at] = random.choice(([], [(kind, content[:3]), (kind, content[3:])]))
        case 3:
            rows = zlib.decompress(b"".join(data for kind, data in found if kind == b"IDAT"))
            found[1:-1] = [(b"IDAT", _stream(rows, random))]
        case 4:
            return random.choice((JPEG, SIGNATURE + JPEG, png + JPEG, _damaged(png, random)))
        case _:
            found = _new_image(random)
    return png_of(*found)


def _new_image(random):
    width, height = random.choice(
        ((1, 1), (2, 3), (16, 16), (1024, 1), (1, 300), (1025, 1), (0, 4))
    )
    colour_type, channels = random.choice(((6, 4), (6, 4), (2, 3), (4, 2)))
    rows = b"".join(
        bytes([random.randrange(5)]) + random.randbytes(width * channels) for _ in range(height)
    )
    head = header(width, height, colour_type=colour_type)
    return [head, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]


def _stream(content, random):
    """A sound zlib stream of damaged content, or a damaged stream."""
    packer = zlib.compressobj(random.choice((0, 9)), wbits=random.choice((9, 15)))
    stream = packer.compress(_damaged(content, random)) + packer.flush()
    return _damaged(stream, random) if random.random() < 0.2 else stream


def _damaged(data, random):
    at, size = random.randrange(len(data) or 1), random.choice((1, 1, 2, 4))
    new = random.choice((random.randbytes(size), bytes(size), b"\xff" * size))
    return data[:at] + random.choice((new, new, new, b"", new * 2)) + data[at + size :]


def _base64(content):
    return base64.b64encode(content).decode()
