"""Ghosts as an eye sees them, one for each case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..model import Bools, Floats, Ints, int_range
from .frames import NEAREST_DEPTH, Frames, cross, dot
from .hull import Hulls
from .tolerances import COINCIDENT

_INSIDE = 0.1  # This far above the middle of its base is within any ghost.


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
        self._turns = frames.turn(ghosts.turns).transpose(2, 0, 1)
        self._bases = frames.turn(ghosts.locations - frames.eyes)
        self._up = frames.axes[:, 2]
        self._face_turns = np.zeros((len(ghosts), 4, 4))  # From a hull's faces to the frame's.
        self._face_turns[:, :3, :3], self._face_turns[:, 3, 3] = self._turns, 1
        self._face_turns[:, 3, :3] = np.einsum("in,nij->nj", self._bases, self._turns)

    def __len__(self) -> int:
        return len(self._sizes)

    @cached_property
    def _vertices(self) -> Floats:
        placings = np.dstack([self._turns, self._bases.T])
        return _by_size(placings, self._hulls.vertices, self._sizes)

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
        offsets = _by_size(self._face_turns[:, 3:], self._hulls.faces, self._sizes)[0]
        one_side, other_side = (offsets < 0).T.take(self._hulls.edge_faces, axis=0)
        ends = self._hulls.edges.take(_listed((one_side != other_side).T), axis=1)
        ends += int_range(len(self)) * self._vertices.shape[2]
        planes = cross(*self._vertices.reshape(3, -1).take(ends, axis=1).swapaxes(0, 1))
        planes *= np.sign(dot(planes, self._bases + _INSIDE * self._turns[:, :, 2].T))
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
        return self._within(cases, normals, offsets, fronts=True)

    def left_beyond(self, cases: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Half-planes: where rays that hit a ghost leave it only after they have passed a plane."""
        return self._within(cases, normals, offsets, fronts=False)

    def _within(self, cases: Ints, normals: Floats, offsets: Floats, *, fronts: bool) -> Floats:
        """Half-planes: where a plane lies on the inner side of all front faces, or of all others.

        The ray r meets the plane at r · offset / (normal · r); putting that point into a face's
        inequality gives one that is linear in r.
        """
        used, which = np.unique(cases, return_inverse=True)
        faces = _by_size(self._face_turns[used], self._hulls.faces, self._sizes[used])
        chosen = _listed((faces[3] < 0) == fronts) + int_range(len(used)) * faces.shape[2]
        faces = faces.reshape(4, -1).take(chosen.take(which, axis=1), axis=1)
        planes: Floats = faces[:3] * -offsets
        planes += (faces[3] - COINCIDENT) * normals[:, None]
        return planes

    def entry_depths(self, cases: Ints, rays: Floats) -> Floats:
        """The depth at which each ray (u, v, 1) enters the ghost that it hits."""
        rows = self._face_turns[cases]
        rows[:, 2] = np.einsum("in,nij->nj", rays, rows[:, :3])
        closing, offsets = _by_size(rows[:, 2:], self._hulls.faces, self._sizes[cases])
        depths: Floats = (offsets / np.where(closing < 0, closing, -np.inf)).max(axis=1)
        return depths


def _by_size(rows: Floats, items: Floats, sizes: Ints) -> Floats:
    """Each case's rows (n, k, 4) times its own size's vertices or faces: (k, n, which)."""
    products = np.empty((rows.shape[1], len(rows), items.shape[2]))
    for size in set(sizes.tolist()):
        own = sizes == size
        products[:, own] = rows[own].swapaxes(0, 1) @ items[size]
    return products


def _listed(chosen: Bools) -> Ints:
    """The chosen columns of each row, as (most chosen, rows). Short lists repeat their last."""
    listed = chosen.ravel().nonzero()[0]
    bounds = listed.searchsorted(int_range(len(chosen) + 1) * chosen.shape[1])
    ranks = int_range((bounds[1:] - bounds[:-1]).max())[:, None]
    listed = listed.take(np.minimum(bounds[:-1] + ranks, bounds[1:] - 1))
    return listed - int_range(len(chosen)) * chosen.shape[1]
