"""Separating axes: two triangles meet unless their projections on one of 17 axes lie apart.

The projections also tell which shifts of one triangle make the two meet. Every array here ends
with an axis of pairs; triangles are (corner, coordinate, pair).
"""

import numpy as np

from ..model import Bools, Floats

TOUCH = 1e-7
_IN_PLANE_AXES = 6


class SeparatingAxes:
    """Pairs of triangles. Ours, shifted by `s`, meets theirs if `low <= s @ axes <= high`."""

    def __init__(self, ours: Floats, theirs: Floats) -> None:
        our_sides, their_sides = (_unit(each[[1, 2, 0]] - each) for each in (ours, theirs))
        our_normal, their_normal = _normals(ours)[None], _normals(theirs)[None]
        crossed = _cross(our_sides[:, None], their_sides).reshape(9, 3, ours.shape[2])
        in_plane = _cross(our_normal, our_sides), _cross(their_normal, their_sides)
        axes = np.concatenate([*in_plane, our_normal, their_normal, crossed])
        real = np.einsum("aip,aip->ap", axes, axes) > 1e-14  # Parallel sides give no direction.
        self.axes = _unit(axes)
        a, b = (np.einsum("aip,cip->cap", self.axes, each) for each in (ours, theirs))
        self.low: Floats = np.where(real, b.min(axis=0) - a.max(axis=0), -np.inf)
        self.high: Floats = np.where(real, b.max(axis=0) - a.min(axis=0), np.inf)

    def flatten(self, chosen: Bools) -> None:
        """Judge the chosen pairs, each in one plane, as if neither could leave that plane."""
        self.low[_IN_PLANE_AXES:, chosen] = -np.inf
        self.high[_IN_PLANE_AXES:, chosen] = np.inf

    def depths(self) -> Floats:
        """The shortest shift that parts each pair; negative for a pair that is apart."""
        depths: Floats = np.minimum(self.high, -self.low).min(axis=0)
        return depths

    def meet_after(self, shifts: Floats, chosen: Bools) -> Bools:
        """Whether each of the chosen pairs (columns) meets after each shift (rows)."""
        moved = shifts @ self.axes[:, :, chosen]
        low, high = self.low[:, None, chosen] - TOUCH, self.high[:, None, chosen] + TOUCH
        meet: Bools = ((low <= moved) & (moved <= high)).all(axis=0)
        return meet

    def drops(self, tolerance: float) -> Floats:
        """How far our triangle of each pair falls to meet theirs; infinity if it slides past."""
        rates = -self.axes[:, 2]
        level = np.abs(rates) < 1e-9
        ends = np.array([self.low, self.high]) / np.where(level, 1.0, rates)
        enter = np.where(level, -np.inf, ends.min(axis=0)).max(axis=0)
        leave = np.where(level, np.inf, ends.max(axis=0)).min(axis=0)
        sideways = np.where(level, np.minimum(self.high, -self.low), np.inf).min(axis=0)
        passes = (sideways < TOUCH) | (enter > leave + TOUCH)
        # A pair that already meets on a steep face stays put, unless falling takes it no deeper.
        met = enter < -tolerance
        passes |= met & ((sideways <= tolerance) | (leave <= tolerance))
        return np.where(passes, np.inf, np.where(met, 0.0, enter))


def heights(triangles: Floats, planes: Floats) -> Floats:
    """How far each corner of a triangle is from the plane of the other of its pair."""
    heights: Floats = np.einsum("cip,ip->cp", triangles - planes[0], _normals(planes))
    return heights


def depth_bound(triangles: Floats, planes: Floats) -> Floats:
    """How far each triangle goes through the other's plane: a cheap upper bound on their depth."""
    over = heights(triangles, planes)
    bound: Floats = np.minimum(over.max(axis=0), -over.min(axis=0))
    return bound


def _normals(triangles: Floats) -> Floats:
    return _unit(_cross(triangles[1] - triangles[0], triangles[2] - triangles[0]))


def _cross(first: Floats, second: Floats) -> Floats:
    (a, b, c), (x, y, z) = ([each[..., i, :] for i in range(3)] for each in (first, second))
    return np.stack([b * z - c * y, c * x - a * z, a * y - b * x], axis=-2)


def _unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...ip,...ip->...p", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-300)[..., None, :]
    return scaled
