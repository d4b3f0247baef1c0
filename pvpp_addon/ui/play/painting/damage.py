"""Which areas of a picture must be drawn again, now that some of its parts have changed.

Drawn in software, a picture costs by its area, and a drag changes little of it. It needs no window.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce

import numpy as np

_MOST_PATCHES = 8  # Each costs some drawing, however small it is.


@dataclass(frozen=True)
class Extent:
    """An area of a picture, which runs from -1 to 1."""

    left: float = -1.0
    bottom: float = -1.0
    right: float = 1.0
    top: float = 1.0

    def touches(self, other: "Extent") -> bool:
        is_across = self.left < other.right and other.left < self.right
        return is_across and self.bottom < other.top and other.bottom < self.top

    def joined(self, other: "Extent") -> "Extent":
        low = min(self.left, other.left), min(self.bottom, other.bottom)
        return Extent(*low, max(self.right, other.right), max(self.top, other.top))

    def within(self, frame: "Extent") -> "Extent":
        """Where it lies in a larger picture, in which its own picture fills `frame`."""
        left, right = np.interp((self.left, self.right), (-1, 1), (frame.left, frame.right))
        bottom, top = np.interp((self.bottom, self.top), (-1, 1), (frame.bottom, frame.top))
        return Extent(float(left), float(bottom), float(right), float(top))

    def pixels(self, width: int, height: int) -> tuple[int, int, int, int]:
        """The left, bottom, width and height of the picture's pixels that it touches."""

        def span(low: float, high: float, side: int) -> tuple[int, int]:
            first = math.floor((max(low, -1) + 1) / 2 * side)
            return first, math.ceil((min(high, 1) + 1) / 2 * side) - first

        (x, wide), (y, high) = (
            span(self.left, self.right, width),
            span(self.bottom, self.top, height),
        )
        return x, y, wide, high


WHOLE = Extent()


@dataclass(frozen=True)
class Imprint:
    """What one thing leaves in a picture. Equal ones look the same, and keep within the extent."""

    value: Hashable
    extent: Extent = WHOLE


def damage(before: Sequence[Imprint], after: Sequence[Imprint]) -> list[Extent]:
    """A few separate areas that hold each imprint that came, went or moved in the pile."""
    if before == after:
        return []
    patches: list[Extent] = []
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        for imprint in (*before[a:b], *after[c:d]) if kind != "equal" else ():
            if imprint.extent.touches(WHOLE):
                patches = _merged(patches, imprint.extent)
    return patches if len(patches) <= _MOST_PATCHES else [reduce(Extent.joined, patches)]


def _merged(patches: list[Extent], new: Extent) -> list[Extent]:
    if touched := [each for each in patches if each.touches(new)]:
        others = [each for each in patches if each not in touched]
        return _merged(others, reduce(Extent.joined, touched, new))
    return [*patches, new]
