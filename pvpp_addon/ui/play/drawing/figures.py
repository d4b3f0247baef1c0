"""Flat figures as distance fields, which stay smooth at any size. A point is x + yj, y upwards."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ....model import Floats

Points: TypeAlias = NDArray[np.complex128]

_BOLD = 0.13  # Half of a stroke's width, in a figure that reaches from -1 to 1.


@dataclass(frozen=True)
class Figure:
    """`a | b` is both figures, and `a - b` is the first with the second cut out."""

    #: How far points are from its edge: negative inside.
    distance: Callable[[Points], Floats]

    def __or__(self, other: "Figure") -> "Figure":
        return Figure(lambda at: np.minimum(self.distance(at), other.distance(at)))

    def __sub__(self, other: "Figure") -> "Figure":
        return Figure(lambda at: np.maximum(self.distance(at), -other.distance(at)))

    def grown(self, margin: float) -> "Figure":
        return Figure(lambda at: self.distance(at) - margin)

    def outline(self, reach: float = 0.08) -> "Figure":
        return Figure(lambda at: np.abs(self.distance(at)) - reach)

    def mirrored(self) -> "Figure":
        return Figure(lambda at: self.distance(-at.conj()))

    def paired(self) -> "Figure":
        """The figure and its mirror image."""
        return self | self.mirrored()

    def moved(self, to: complex = 0, scale: float = 1, degrees: float = 0) -> "Figure":
        return Figure(lambda at: self.distance((at - to) / polar(scale, degrees)) * scale)

    def sampled(self, count: int, reach: float) -> Floats:
        """The distances on a square grid of pixels, in rows from the bottom up."""
        steps = ((np.linspace(0, count - 1, count) + 0.5) / count * 2 - 1) * reach
        return self.distance(np.asarray(steps + 1j * steps[:, None], dtype=np.complex128))


def polar(radius: float, degrees: float) -> complex:
    return cmath.rect(radius, math.radians(degrees))


def disc(centre: complex, radius: float) -> Figure:
    return Figure(lambda at: np.abs(at - centre) - radius)


def line(*points: complex, reach: float = _BOLD) -> Figure:
    def to_segment(at: Points, start: complex, end: complex) -> Floats:
        along = np.clip(((at - start) / (end - start)).real, 0, 1)
        return np.asarray(np.abs(at - start - along * (end - start)))

    return Figure(lambda at: np.min([to_segment(at, *e) for e in pairwise(points)], axis=0) - reach)


def polygon(*corners: complex, rounding: float = 0.07) -> Figure:
    """A filled polygon, grown by its `rounding`."""
    rim = (*corners, corners[0])

    def distance(at: Points) -> Floats:
        winding = sum(np.angle((b - at) * (a - at).conj()) for a, b in pairwise(rim))
        to_rim = line(*rim, reach=0).distance(at)
        return np.where(np.abs(winding) > np.pi, -to_rim, to_rim)

    return Figure(distance).grown(rounding)


def box(low: complex, high: complex, rounding: float = 0.08) -> Figure:
    a, b = low + rounding * (1 + 1j), high - rounding * (1 + 1j)
    return polygon(a, complex(b.real, a.imag), b, complex(a.real, b.imag), rounding=rounding)


def arc(centre: complex, radius: float, start: float, end: float) -> list[complex]:
    """The points of an arc between two angles in degrees, for a line or a polygon."""
    return [centre + polar(radius, degrees) for degrees in np.linspace(start, end, 20)]


def arrow(*points: complex, head: float = 0.36) -> Figure:
    """A line with a head beyond its last point."""
    tip, way = points[-1], (points[-1] - points[-2]) / abs(points[-1] - points[-2]) * head
    return line(*points) | polygon(tip + way * 1.1, tip + way * 0.9j, tip - way * 0.9j)
