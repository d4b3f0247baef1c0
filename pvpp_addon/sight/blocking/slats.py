"""A flat side of a shape, cut anew into upright slats.

The eye looks level, so an upright seam stays upright in the picture, and a thick band passes
over it. At any other seam, such as round an inlaid panel, a band must be split into lines.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from ...geometry.contacts import tangents
from ...model import Floats

SlopeAndHeight: TypeAlias = tuple[float, float]  # A line, with its height at x = 0.
Edge: TypeAlias = tuple[float, float, SlopeAndHeight]  # The least x, the greatest x, the line.

_SAME, _TOUCHING = 1e-9, 1e-7


@dataclass
class _Slat:
    left: float
    right: float
    bottom: SlopeAndHeight
    top: SlopeAndHeight


def slats(triangles: Floats, normal: Floats) -> Floats:
    """Quads (n, 4, 3) that lie within the given triangles of one plane, and face as they do."""
    across = tangents(normal)[0]
    axes = np.array([across, np.cross(normal, across)])
    flat = triangles @ axes.T
    edges = [_edges(corners) for corners in flat.tolist()]
    found: list[_Slat] = []
    for left, right in pairwise(np.unique(flat[:, :, 0].round(9)).tolist()):
        for slat in _column(edges, left, right):
            if before := next((each for each in found if _continues(each, slat)), None):
                before.right = right
            else:
                found.append(slat)
    corners = np.array([_corners(slat) for slat in found]).reshape(-1, 4, 2)
    quads: Floats = corners @ axes + normal * (triangles[0, 0] @ normal)
    return quads


def _edges(corners: list[list[float]]) -> list[Edge]:
    """The edges of a triangle that are not upright."""
    found = []
    for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]]):
        if abs(to_x - x) > _SAME:
            slope = (to_y - y) / (to_x - x)
            found.append((min(x, to_x), max(x, to_x), (slope, y - slope * x)))
    return found


def _column(edges: list[list[Edge]], left: float, right: float) -> list[_Slat]:
    """The slats that the triangles cover between two upright lines with no corner between them."""
    middle, pieces = (left + right) / 2, []
    for triangle in edges:
        lines = [line for start, end, line in triangle if start < middle < end]
        if len(lines) == 2:
            pieces.append(_Slat(left, right, *sorted(lines, key=lambda line: _at(line, middle))))
    joined: list[_Slat] = []
    for piece in sorted(pieces, key=lambda piece: _at(piece.bottom, middle)):
        below = joined[-1] if joined else None
        if below and _overlap(below, piece):
            below.top = max(below.top, piece.top, key=lambda line: _at(line, middle))
        else:
            joined.append(piece)
    return joined


def _overlap(first: _Slat, second: _Slat) -> bool:
    """Whether two slats of one column leave no gap between them, from end to end."""
    return all(
        _at(one.bottom, x) < _at(other.top, x) + _TOUCHING
        for one, other in ((first, second), (second, first))
        for x in (first.left, first.right)
    )


def _continues(before: _Slat, slat: _Slat) -> bool:
    lines = zip((*before.bottom, *before.top), (*slat.bottom, *slat.top), strict=True)
    return before.right == slat.left and all(abs(a - b) < _SAME for a, b in lines)


def _corners(slat: _Slat) -> list[tuple[float, float]]:
    """A tip is one point twice, as an edge made of rounding errors could face any way."""
    bottom = [(x, _at(slat.bottom, x)) for x in (slat.left, slat.right)]
    top = [(x, _at(slat.top, x) if _at(slat.top, x) > y + _TOUCHING else y) for x, y in bottom]
    return bottom + top[::-1]


def _at(line: SlopeAndHeight, x: float) -> float:
    return line[0] * x + line[1]
