"""Ghosts as an eye sees them, one for each case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..model import Bools, Floats, Ints, int_range
from .frames import NEAREST_DEPTH, Frames, cross, dot
from .hull import Hulls
from .tolerances import COINCIDENT


@dataclass(frozen=True, eq=False)
class GhostBatch:
    """Ghosts in the hall: an index into the sizes, a location (3, n) and a turn (3, 3, n)."""

    hulls: Hulls
    sizes: Ints
    locations: Floats
    turns: Floats

    def __len__(self) -> int:
        return len(self.sizes)

    def only(self, cases: Ints) -> "GhostBatch":
        _, *columns = vars(self).values()
        return GhostBatch(self.hulls, *(column.take(cases, axis=-1) for column in columns))

    def measures(self) -> Floats:
        """Each ghost's radius and height: (2, n)."""
        measures: Floats = self.hulls.profiles.max(axis=2).T.take(self.sizes, axis=1)
        return measures


class ProjectedGhosts:
    """Each case's ghost in that case's frame. Vertices and faces are (coordinate, case, which)."""

    def __init__(self, frames: Frames, ghosts: GhostBatch) -> None:
        self._hulls, self._sizes = ghosts.hulls, ghosts.sizes
        self._turns = frames.turn(ghosts.turns).transpose(2, 0, 1).copy()
        self._bases = frames.turn(ghosts.locations - frames.eyes)
        self._up = frames.axes[:, 2]
        normals = self._turns @ self._hulls.normals.take(self._sizes, axis=0)
        self._normals = normals.transpose(1, 0, 2).copy()
        self._offsets = self._hulls.offsets.take(self._sizes, axis=0)
        self._offsets += (self._bases.T[:, None] @ normals)[:, 0]

    def __len__(self) -> int:
        return len(self._sizes)

    @cached_property
    def _vertices(self) -> Floats:
        turned: Floats = self._turns @ self._hulls.vertices.take(self._sizes, axis=0)
        turned += self._bases.T[:, :, None]
        return turned.transpose(1, 0, 2)

    @cached_property
    def boxes(self) -> Floats:
        """Each ghost's left, right, bottom and top in the picture: (4, n)."""
        x, y, depth = self._vertices
        depth = np.maximum(depth, NEAREST_DEPTH)
        u, v = x / depth, y / depth
        return np.array([u.min(axis=1), u.max(axis=1), v.min(axis=1), v.max(axis=1)])

    @cached_property
    def depths(self) -> Floats:
        """Each ghost's least and greatest depth: (2, n)."""
        return np.array([self._vertices[2].min(axis=1), self._vertices[2].max(axis=1)])

    @cached_property
    def outlines(self) -> Floats:
        """Half-planes, one for each edge between a face turned to the eye and one turned away."""
        is_front = self._offsets < 0
        one_side, other_side = (is_front.take(faces, axis=1) for faces in self._hulls.edge_faces)
        ends = self._hulls.edges.take(_listed(one_side != other_side), axis=1)
        cases = int_range(len(self))
        planes = cross(*(self._vertices[:, cases, end] for end in ends))
        planes *= np.sign(dot(planes, self._vertices.mean(axis=2)))
        return planes

    def extents(self, cases: Ints, directions: Floats) -> tuple[Floats, Floats]:
        """Bounds on how far the ghost of each case reaches along a unit direction."""
        rise = dot(self._up.take(cases, axis=1), directions)
        spread = np.sqrt(np.maximum(1 - rise * rise, 0))
        profiles = self._hulls.profiles.transpose(1, 2, 0)
        radii, heights = profiles.take(self._sizes.take(cases), axis=2)
        middles = dot(self._bases.take(cases, axis=1), directions)
        along, across = heights * rise, radii * spread
        return middles + (along - across).min(axis=0), middles + (along + across).max(axis=0)

    def entered_before(self, cases: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Half-planes: where rays that hit a ghost enter it before they reach a plane."""
        return self._within(self._offsets[cases] < 0, cases, normals, offsets)

    def left_beyond(self, cases: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Half-planes: where rays that hit a ghost leave it only after they have passed a plane."""
        return self._within(self._offsets[cases] >= 0, cases, normals, offsets)

    def _within(self, chosen: Bools, cases: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Half-planes: where a plane lies on the inner side of all the chosen faces.

        The ray r meets the plane at r · offset / (normal · r); putting that point into a face's
        inequality gives one that is linear in r.
        """
        faces = _listed(chosen) + cases * chosen.shape[1]
        inner = self._offsets.take(faces) - COINCIDENT
        planes: Floats = self._normals.reshape(3, -1).take(faces, axis=1) * -offsets
        planes += inner * normals[:, None]
        return planes

    def entry_depths(self, cases: Ints, rays: Floats) -> Floats:
        """The depth at which each ray (u, v, 1) enters the ghost that it hits."""
        closing = (rays.T[:, None] @ self._normals.transpose(1, 0, 2)[cases])[:, 0]
        entering = np.where(closing < 0, closing, -np.inf)
        depths: Floats = (self._offsets[cases] / entering).max(axis=1)
        return depths


def _listed(chosen: Bools) -> Ints:
    """The chosen columns of each row, as (most chosen, rows). Short lists repeat their last."""
    counts = np.count_nonzero(chosen, axis=1)
    ranks = np.minimum(int_range(counts.max())[:, None], counts - 1)
    listed: Ints = np.flatnonzero(chosen).take(np.cumsum(counts) - counts + ranks)
    return listed - int_range(len(chosen)) * chosen.shape[1]
