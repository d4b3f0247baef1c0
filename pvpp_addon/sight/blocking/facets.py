"""Tiles as an eye sees them. Each belongs to one case, and lies in that case's frame."""

from dataclasses import dataclass

import numpy as np

from ...geometry.clipping import clip_by_height
from ...model import Floats, Ints
from ..frames import NEAREST_DEPTH, cross, dot
from ..regions import Regions, sides_of
from ..strips import Strips


@dataclass(frozen=True)
class Quads:
    """Tiles in the frames of their cases. `corners` is (3, 4, n)."""

    case: Ints
    corners: Floats

    def above(self, heights: Floats) -> "Quads":
        """The parts of the quads where the height, given for each corner, is not negative."""
        is_whole = heights.min(axis=0) >= 0
        if is_whole.all():
            return self
        cut = np.flatnonzero(~is_whole & (heights.max(axis=0) > 0))
        whole = Quads(self.case[is_whole], self.corners.compress(is_whole, axis=2))
        if not len(cut):
            return whole
        halves = [[0, 1, 2], [0, 2, 3]]
        triangles = self.corners.take(cut, axis=2).T[:, halves].reshape(-1, 3, 3)
        parts, sources = clip_by_height(triangles, heights.T[cut][:, halves].reshape(-1, 3))
        return Quads(
            np.concatenate([whole.case, self.case[cut[sources // 2]]]),
            np.concatenate([whole.corners, parts[:, [0, 1, 2, 2]].T], axis=2),
        )

    def facets(self) -> "Facets":
        ahead = self.above(self.corners[2] - NEAREST_DEPTH)
        x, y, depth = ahead.corners
        a, b, c, d = ahead.corners.transpose(1, 0, 2)
        normal = cross(c - a, d - b)
        offset = dot(normal, a)
        winding = np.where(offset > 0, 1.0, -1.0)
        scale = winding / np.maximum(np.sqrt(dot(normal, normal)), 1e-30)
        u, v, farthest = x / depth, y / depth, depth.max(axis=0)
        box = np.array([u.min(axis=0), u.max(axis=0), v.min(axis=0), v.max(axis=0)])
        return Facets(ahead.case, u, v, box, winding, farthest, normal * scale, offset * scale)


@dataclass(frozen=True)
class Facets:
    """Quads in the picture, with the `box` (left, right, bottom, top) round each.

    Their planes are `normal · point = offset`, with `offset ≥ 0`.
    """

    case: Ints
    u: Floats
    v: Floats
    box: Floats
    winding: Floats
    greatest_depth: Floats
    normal: Floats
    offset: Floats

    def only(self, chosen: Ints) -> "Facets":
        return Facets(*(values.take(chosen, axis=-1) for values in vars(self).values()))

    def cut(self, which: Ints, v: Floats, wider: float, taller: float) -> tuple[Floats, Floats]:
        """Where level lines enter and leave facets, each grown as `Regions` are."""
        if not len(which):
            return v, v
        left, right = Regions(sides_of(self.u, self.v) * self.winding, wider, taller).cut(which, v)
        # Without these bounds a sharp corner would grow into a long spike.
        least, most = self.box[0] - wider, self.box[1] + wider
        return np.maximum(left, least.take(which)), np.minimum(right, most.take(which))

    def across(
        self, strips: Strips, wider: float, taller: float
    ) -> tuple[Ints, Ints, Floats, Floats]:
        """Each facet and strip that may meet, and the stretch that the grown facet covers."""
        bottom, top = self.box[2] - taller, self.box[3] + taller
        facet, strip = strips.between(self.case, bottom, top)
        meets = (self.box[0] - wider).take(facet) < strips.right.take(strip)
        meets &= (self.box[1] + wider).take(facet) > strips.left.take(strip)
        facet, strip = facet.compress(meets), strip.compress(meets)
        return facet, strip, *self.cut(facet, strips.v.take(strip), wider, taller)
