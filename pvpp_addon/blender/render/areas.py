"""The rectangles of a picture that are rendered one by one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...model import Floats
from ...model.arrays import int_range

#: A yes or a no for each pixel, in rows from the top.
Mask: TypeAlias = NDArray[np.bool_]

_FILTER_REACH = 2  # How many pixels away a sample still counts.
_LEAST_GAP = 24  # In pixels. To skip fewer is not worth another call of the renderer.


@dataclass(frozen=True)
class Area:
    """Pixels, counted from the top left. `right` and `bottom` are the first ones outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def index(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def pixels(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def moved(self, right: int, down: int) -> "Area":
        return Area(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def grown(self, margin: int, size: tuple[int, int]) -> "Area":
        """With a margin all round, as far as a picture of that size reaches."""
        right, bottom = min(self.right + margin, size[0]), min(self.bottom + margin, size[1])
        return Area(max(self.left - margin, 0), max(self.top - margin, 0), right, bottom)


def area_over(points: Floats, size: tuple[int, int]) -> Area:
    """All the pixels of a picture that something between these points may colour."""
    corners = np.array([points.min(axis=0) - _FILTER_REACH, points.max(axis=0) + _FILTER_REACH + 1])
    return Area(*corners.clip(0, size).astype(int).ravel().tolist())


def mask_over(outline: Floats, size: tuple[int, int]) -> Mask:
    """The same for a closed outline. In each row, it reaches from its left edge to its right."""
    rows = int_range(size[1])[:, None] + 0.5
    (x0, y0), (x1, y1) = outline.T, np.roll(outline, -1, axis=0).T
    # Each edge, cut down to the part that is within reach of each row.
    ends = np.clip(
        [rows - _FILTER_REACH, rows + _FILTER_REACH], np.minimum(y0, y1), np.maximum(y0, y1)
    )
    is_near = np.abs(ends - rows).min(axis=0) <= _FILTER_REACH + 1e-6
    xs = x0 + (x1 - x0) * (ends - y0) / np.where(y1 == y0, 1, y1 - y0)
    left = np.where(is_near, xs, np.inf).min(axis=(0, 2))[:, None] - _FILTER_REACH
    right = np.where(is_near, xs, -np.inf).max(axis=(0, 2))[:, None] + _FILTER_REACH
    columns = int_range(size[0]) + 0.5
    mask: Mask = (left <= columns) & (columns <= right)
    return mask


def areas_over(mask: Mask, tallest: int, most_pixels: int) -> Iterator[Area]:
    """Areas that hold every pixel of the mask, and few others. They don't overlap."""
    for start, end in _runs(mask.any(axis=1)):
        for top, bottom in _split(start, end, tallest):
            for run in _runs(mask[top:bottom].any(axis=0)):
                for left, right in _split(*run, max(most_pixels // (bottom - top), 1)):
                    if len(rows := top + np.flatnonzero(mask[top:bottom, left:right].any(axis=1))):
                        yield Area(left, int(rows[0]), right, int(rows[-1]) + 1)


def _runs(line: Mask) -> list[tuple[int, int]]:
    """Where each stretch of yeses starts and ends."""
    found = np.flatnonzero(line)
    runs = np.split(found, np.flatnonzero(np.diff(found) > _LEAST_GAP) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _split(start: int, end: int, longest: int) -> Iterator[tuple[int, int]]:
    count = math.ceil((end - start) / longest)
    return pairwise(start + (end - start) * part // count for part in range(count + 1))
