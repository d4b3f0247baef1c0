"""A mesh at a pose."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..model import HEIGHT, WIDTH, Floats, Ints, Mesh, Pose
from .boxes import crossed_boxes
from .clipping import clip_to_box
from .trees import tree_of

HALL_BOUNDS = np.array([[0.0, 0.0, 0.0], [WIDTH, WIDTH, HEIGHT]])


@dataclass(frozen=True)
class Body:
    """A mesh placed in the hall. Its arguments and results are in hall coordinates."""

    mesh: Mesh
    pose: Pose

    @property
    def opaque(self) -> "Body | None":
        """The part of the body that hides what is behind it, or None if all of it is clear."""
        return self._without_clear_faces if self.mesh.clear_faces else self

    @cached_property
    def _without_clear_faces(self) -> "Body | None":
        return Body(self.mesh.opaque, self.pose) if self.mesh.opaque.faces else None

    @cached_property
    def vertices(self) -> Floats:
        return self.pose.to_hall(self.mesh.vertices)

    @cached_property
    def triangles(self) -> Floats:
        """The corners of each triangle: (n, 3, 3)."""
        return self.vertices.take(self.mesh.triangles, axis=0)

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and the highest corner of the box around its faces: (2, 3)."""
        coordinates = self.vertices.T.take(self.mesh.used_vertices, axis=1)
        return np.array([coordinates.min(axis=1), coordinates.max(axis=1)])

    @cached_property
    def reaches_hall(self) -> bool:
        """Whether any part of the body is in the hall, or on the hall's edge."""
        low, high = HALL_BOUNDS + np.array([[-1e-6], [1e-6]])
        if (self.bounds[0] >= low).all() and (self.bounds[1] <= high).all():
            return True
        return len(clip_to_box(self.triangles, low, high)) > 0

    def cast(self, starts: Floats, ends: Floats) -> Floats:
        """How far along each segment its BVH ray first hits, from 0 to 1; infinity for a miss.

        The arguments broadcast to (n, 3). One ray can slip between two adjoining triangles.
        """
        return self.hits(starts, ends)[0]

    def hits(self, starts: Floats, ends: Floats) -> tuple[Floats, Ints]:
        """The fractions that `cast` returns, and the triangle that each ray hits."""
        starts, ends = np.broadcast_arrays(np.atleast_2d(starts), ends)
        fractions, triangles = np.full(len(starts), np.inf), np.zeros(len(starts), dtype=np.intp)
        near = np.flatnonzero(crossed_boxes(self.bounds[None], starts, ends))
        if len(near):
            fractions[near], triangles[near] = self.tree_hits(starts[near], ends[near])
        return fractions, triangles

    def tree_hits(self, starts: Floats, ends: Floats) -> tuple[Floats, Ints]:
        """The result of `hits` without its box test, for segments known to come near."""
        origins, steps = self.pose.to_piece(starts), (ends - starts) @ self.pose.matrix
        lengths = np.sqrt(np.einsum("ij,ij->i", steps, steps))
        cast = tree_of(self.mesh).ray_cast
        found = map(cast, origins.tolist(), steps.tolist(), lengths.tolist())
        hits = ((0, np.inf) if hit[3] is None else hit[2:] for hit in found)
        triangles, distances = map(np.array, zip(*hits, strict=True))
        return distances / np.maximum(lengths, 1e-30), triangles
