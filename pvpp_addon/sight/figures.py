"""Ghosts as an eye sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from ..model.pose import Pose
from .frame import NEAREST_DEPTH, Frame
from .hull import Hull
from .regions import cross, shrunk
from .tolerances import COINCIDENT


@dataclass(frozen=True, eq=False)
class Crowd:
    """Ghosts in the hall, as arrays with one row for each. All sizes share one topology."""

    hull: Hull
    locations: Floats
    turns: Floats
    vertices: Floats
    normals: Floats
    offsets: Floats
    profiles: Floats

    @staticmethod
    def of(hulls: Sequence[Hull], poses: Sequence[Pose]) -> "Crowd":
        return Crowd(
            hulls[0],
            np.array([pose.location for pose in poses], dtype=np.float64),
            np.array([pose.matrix for pose in poses]),
            np.array([hull.vertices.T for hull in hulls]),
            np.array([hull.normals.T for hull in hulls]),
            np.array([hull.offsets for hull in hulls]),
            np.array([hull.profile.T for hull in hulls]),
        )

    def __len__(self) -> int:
        return len(self.locations)

    def only(self, chosen: Ints) -> "Crowd":
        _, *rows = vars(self).values()
        return Crowd(self.hull, *(values.take(chosen, axis=0) for values in rows))

    def spheres(self) -> tuple[Floats, Floats]:
        """The centre and radius of a sphere around each."""
        radius, height = self.profiles.max(axis=2).T
        return self.locations + np.outer(height / 2, (0, 0, 1)), np.hypot(radius, height / 2)


class Figures:
    """A crowd in a frame. Arrays are (coordinate, ghost, vertex or face)."""

    def __init__(self, frame: Frame, crowd: Crowd) -> None:
        self.crowd = crowd
        self._turns = frame.axes @ crowd.turns
        self._bases = frame.locate(crowd.locations)
        self._up = frame.axes[:, 2]
        self.normals = (self._turns @ crowd.normals).transpose(1, 0, 2)
        self.offsets = crowd.offsets + (self.normals * self._bases[:, :, None]).sum(axis=0)
        self.is_front = self.offsets < 0

    @cached_property
    def vertices(self) -> Floats:
        turned: Floats = (self._turns @ self.crowd.vertices).transpose(1, 0, 2)
        return turned + self._bases[:, :, None]

    @cached_property
    def boxes(self) -> Floats:
        """Left, right, bottom, top and greatest depth: (5, n)."""
        x, y, depth = self.vertices
        depth = np.maximum(depth, NEAREST_DEPTH)
        u, v = x / depth, y / depth
        return np.array([u.min(1), u.max(1), v.min(1), v.max(1), depth.max(1)])

    @cached_property
    def least_depths(self) -> Floats:
        depths: Floats = self.vertices[2].min(axis=1)
        return depths

    def outlines(self) -> Floats:
        """Where a ray and its whole clearance hit each ghost: half-planes, one for each edge
        between a face that is turned to the eye and one that is not."""
        hull = self.crowd.hull
        forward, backward = (self.is_front.take(faces, axis=1) for faces in hull.edge_faces.T)
        edges = hull.edges[_listed(forward != backward)]
        ghosts = np.arange(len(self.crowd))
        planes = cross(*(self.vertices[:, ghosts, edges[:, :, end]] for end in (0, 1)))
        centres = self.vertices.mean(axis=2)
        planes *= np.sign((planes * centres[:, None]).sum(axis=0))
        return shrunk(planes)

    def extents(self, ghosts: Ints, directions: Floats) -> tuple[Floats, Floats]:
        """Bounds on how far each given ghost reaches along a unit direction, out of (3, n)."""
        rise = self._up @ directions
        spread = np.sqrt(np.maximum(1 - rise * rise, 0))
        radii, heights = self.crowd.profiles.transpose(1, 2, 0).take(ghosts, axis=2)
        middles = (self._bases.take(ghosts, axis=1) * directions).sum(axis=0)
        along, across = heights * rise, radii * spread
        return middles + (along - across).min(axis=0), middles + (along + across).max(axis=0)

    def entered_before(self, ghosts: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Where rays that hit each given ghost enter it before they reach a plane."""
        return self._within(self.is_front, ghosts, normals, offsets)

    def left_beyond(self, ghosts: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Where rays that hit each given ghost leave it only after they have passed a plane."""
        return self._within(~self.is_front, ghosts, normals, offsets)

    def _within(self, chosen: Bools, ghosts: Ints, normals: Floats, offsets: Floats) -> Floats:
        """Where the plane lies on the inner side of all the chosen faces.

        The ray r meets the plane at r · offset / (normal · r); putting that point into a face's
        inequality gives one that is linear in r.
        """
        faces = _listed(chosen).take(ghosts, axis=1)
        inner = self.offsets[ghosts, faces] - COINCIDENT
        return shrunk(inner * normals[:, None] - offsets * self.normals[:, ghosts, faces])

    def entry_depths(self, ghosts: Ints, rays: Floats) -> Floats:
        """The depth at which each ray (u, v, 1), out of (3, n), enters the ghost that it hits."""
        closing = (self.normals.take(ghosts, axis=1) * rays[:, :, None]).sum(axis=0)
        depths = self.offsets.take(ghosts, axis=0) / np.where(closing < 0, closing, -np.inf)
        entries: Floats = depths.max(axis=1)
        return entries


def _listed(chosen: Bools) -> Ints:
    """The chosen columns of each row, as (most chosen, rows). Short lists repeat their last."""
    counts = chosen.sum(axis=1)
    ranks = np.minimum(np.arange(counts.max())[:, None], counts - 1)
    listed: Ints = np.flatnonzero(chosen).take(np.cumsum(counts) - counts + ranks)
    return listed % chosen.shape[1]
