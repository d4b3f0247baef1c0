"""The one kind of OpenEXR file that we read: one part, in uncompressed rows."""

import struct

import numpy as np
from numpy.typing import NDArray

_HEADER_START = 8
_TYPES = ("<u4", "<f2", "<f4")


def channels_of(content: bytes) -> dict[str, NDArray[np.float32]]:
    """Each channel's rows from the top, by its name. Raises ValueError if the file is not whole."""
    attributes, header_end = _attributes(content)
    left, top, right, bottom = struct.unpack("<4i", attributes["dataWindow"])
    width, height, listed, fields = right - left + 1, bottom - top + 1, attributes["channels"], []
    while listed != b"\0":
        name, listed = listed.split(b"\0", 1)
        fields.append((name.decode(), _TYPES[listed[0]], (width,)))
        listed = listed[16:]
    row = np.dtype([("number", "<i4"), ("bytes", "<i4"), *fields])
    rows = np.frombuffer(content, row, height, offset=header_end + 8 * height)
    if rows["number"].tolist() != list(range(top, bottom + 1)):
        raise ValueError("The rows are out of order")
    return {name: rows[name].astype(np.float32) for name, _, _ in fields}


def _attributes(content: bytes) -> tuple[dict[str, bytes], int]:
    """The header's values by their names, and where it ends."""
    attributes, at = {}, _HEADER_START
    while (name_end := content.index(0, at)) > at:
        start = content.index(0, name_end + 1) + 5  # After the name of its type, and its length.
        end = start + int.from_bytes(content[start - 4 : start], "little")
        attributes[content[at:name_end].decode()], at = content[start:end], end
    return attributes, at + 1
