"""Convex regions of the picture plane, many at a time.

Every question of sight comes down to half-planes `a·u + b·v + c ≥ 0`. They are kept as arrays of
shape (3, half-planes of a region, regions), with a, b and c along the first axis.
"""

import numpy as np

from ..model import Floats, Ints

# Larger temporary arrays cost more in fresh memory than they save in calls.
_NUMBERS_AT_ONCE = 16_000


def sides_of(u: Floats, v: Floats) -> Floats:
    """The half-planes of anticlockwise polygons, given as (corners, polygons)."""
    next_u, next_v = np.concatenate([u[1:], u[:1]]), np.concatenate([v[1:], v[:1]])
    a, b = v - next_v, next_u - u
    return np.array([a, b, -(a * u + b * v)])


class Regions:
    """Half-planes, ready for cutting with level lines.

    They are first moved outward by a rectangle that reaches `wider` to each side and `taller` up
    and down, or inward where those are negative.
    """

    def __init__(self, planes: Floats, wider: float, taller: float) -> None:
        a, b, c = planes
        c = c + wider * np.abs(a) + taller * np.abs(b)
        # A level edge bounds u very far off to one side; an edge of no length bounds nothing.
        run = -1 / np.where(a == 0, 1e-40, a)
        crossings = (c + 1e-30) * run
        bounds_left = a >= 0
        starts, ends = (
            np.where(bounds_left, crossings, -np.inf),
            np.where(bounds_left, np.inf, crossings),
        )
        self._lines = b * run, starts, ends

    def cut(self, which: Ints, v: Floats) -> tuple[Floats, Floats]:
        """Where the line at each height `v` enters and leaves region `which`.

        Where it misses, it leaves before it enters.
        """
        left, right = np.empty((2, len(which)))
        step = _NUMBERS_AT_ONCE // len(self._lines[0]) + 1
        for start in range(0, len(which), step):
            some = slice(start, start + step)
            own = which[some]
            shifts, starts, ends = (each.take(own, axis=1) for each in self._lines)
            shifts *= v[some]
            np.maximum.reduce(np.add(starts, shifts, out=starts), out=left[some])
            np.minimum.reduce(np.add(ends, shifts, out=ends), out=right[some])
        return left, right
