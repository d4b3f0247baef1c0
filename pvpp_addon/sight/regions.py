"""Convex regions of the picture plane, many at a time.

Every question of sight comes down to half-planes `a·u + b·v + c ≥ 0`. They are kept as arrays of
shape (3, half-planes of a region, regions), with a, b and c along the first axis.
"""

import numpy as np

from ..model.arrays import Floats, Ints
from .tolerances import CLEARANCE


def grown(planes: Floats, reach: float = CLEARANCE) -> Floats:
    """Half-planes that hold a point if any of the square around it was inside."""
    a, b, c = planes
    return np.array([a, b, c + reach * (np.abs(a) + np.abs(b))])


def shrunk(planes: Floats) -> Floats:
    """Half-planes that hold a point only if all of the square around it was inside."""
    return grown(planes, -CLEARANCE)


def sides_of(u: Floats, v: Floats) -> Floats:
    """The half-planes of anticlockwise polygons, given as (corners, polygons)."""
    following = (np.arange(len(u)) + 1) % len(u)
    a, b = v - v[following], u[following] - u
    return np.array([a, b, -(a * u + b * v)])


def cross(first: Floats, second: Floats) -> Floats:
    """The cross product along the first axis; numpy's own costs five times as much."""
    (a, b, c), (x, y, z) = first, second
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


class Regions:
    """Half-planes made ready for cutting with level lines."""

    def __init__(self, planes: Floats) -> None:
        a, b, c = planes
        # A level edge bounds u infinitely far off, on one side or the other.
        run = -1 / np.where(a == 0, 1e-30, a)
        self._slopes = b * run
        self._starts = np.where(a >= 0, c * run, -np.inf)
        self._ends = np.where(a < 0, c * run, np.inf)

    def cut(self, which: Ints, v: Floats) -> tuple[Floats, Floats]:
        """Where the line at each height `v` enters and leaves region `which`.

        Where it misses, it leaves before it enters.
        """
        shifts = self._slopes.take(which, axis=1)
        shifts *= v
        starts, ends = self._starts.take(which, axis=1), self._ends.take(which, axis=1)
        starts += shifts
        ends += shifts
        return starts.max(axis=0), ends.min(axis=0)
