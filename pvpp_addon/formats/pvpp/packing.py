"""Bytes and long arrays as base64 text. An array is little-endian, and compressed with zlib."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model import Message
from .. import limits
from ..json.node import Node


def to_base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")


def read_base64(node: Node) -> bytes:
    try:
        return base64.b64decode("".join(node.text(limits.BYTES).split()), validate=True)
    except ValueError:
        node.refuse(Message("This is not base64, or it is cut short. A file names no other file"))


def packed(values: NDArray[Any]) -> str:
    return to_base64(zlib.compress(values.tobytes()))


def read_array(node: Node, kind: str, count: int) -> NDArray[Any]:
    """`count` numbers of a numpy type, packed or as a flat list. Empty if they are left out."""
    if not node.given:
        return np.empty(0, kind)
    if isinstance(node.value, str):
        content = inflated(read_base64(node), count * np.dtype(kind).itemsize)
        if content is None:
            node.refuse(Message("This is damaged, or does not hold {count:,} numbers", count=count))
        values = np.frombuffer(content, kind)
    else:
        values = _listed(node, kind, count)
    if not np.isfinite(values).all():
        node.refuse(Message("One of these numbers is infinite, too large, or not a number"))
    return values


def inflated(content: bytes, size: int) -> bytes | None:
    """What a zlib stream holds, if that is exactly `size` bytes. No more is ever unpacked."""
    stream = zlib.decompressobj()
    try:
        found = stream.decompress(content, size + 1)
    except zlib.error:
        return None
    return found if len(found) == size and stream.eof and not stream.unused_data else None


def _listed(node: Node, kind: str, count: int) -> NDArray[Any]:
    values: list[Any] = node.values()
    if len(values) != count:
        node.expected(Message("a list of {count:,} numbers", count=count))
    is_whole = np.dtype(kind).kind == "i"
    most = int(np.iinfo(kind).max) if is_whole else limits.MAGNITUDE
    types = (int,) if is_whole else (int, float)
    for index, value in enumerate(values):
        if type(value) not in types or not -most <= value <= most:  # A Node for each is slow.
            (item,) = node.items(index, index + 1)
            (item.integer if is_whole else item.number)(-most, most)
    with np.errstate(over="ignore"):
        return np.array(values, kind)
