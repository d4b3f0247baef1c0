"""The surface of a piece, in the piece's own coordinates."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints, int_range
from .triangulate import Face, triangulate


class Mesh:
    """Faces as they were written, and the triangles that sight and renders both use.

    A face in `mirror_faces` reflects on the side from which its corners run anticlockwise. One in
    `clear_faces` is drawn, and has weight, but hides nothing. A mirror is never clear.
    """

    def __init__(
        self,
        vertices: ArrayLike,
        faces: Iterable[Iterable[int]],
        mirror_faces: Iterable[int] = (),
        clear_faces: Iterable[int] = (),
    ) -> None:
        self.vertices: Floats = np.array(vertices, dtype=np.float64).reshape(-1, 3) + 0.0
        self.vertices.flags.writeable = False
        self.faces: tuple[Face, ...] = tuple(map(tuple, faces))
        self.mirror_faces = frozenset(mirror_faces)
        self.clear_faces = frozenset(clear_faces) - self.mirror_faces

    @cached_property
    def _triangulation(self) -> tuple[Ints, Ints]:
        return triangulate(self.vertices, self.faces)

    @property
    def triangles(self) -> Ints:
        """Three vertex indices for each triangle."""
        return self._triangulation[0]

    @property
    def triangle_faces(self) -> Ints:
        """The face that each triangle comes from."""
        return self._triangulation[1]

    @cached_property
    def used_vertices(self) -> Ints:
        """The vertices that belong to a face."""
        return np.unique(self.triangles)

    @cached_property
    def glass(self) -> Bools:
        """Whether each triangle is a mirror."""
        return np.isin(self.triangle_faces, list(self.mirror_faces))

    @cached_property
    def clear(self) -> Bools:
        """Whether each triangle is clear."""
        return np.isin(self.triangle_faces, list(self.clear_faces))

    @property
    def opaque(self) -> "Mesh":
        """The mesh without its clear faces, which may leave it open, or with no faces at all."""
        return self._without_clear_faces if self.clear_faces else self

    @cached_property
    def _without_clear_faces(self) -> "Mesh":
        kept = [index for index in range(len(self.faces)) if index not in self.clear_faces]
        mirrors = [new for new, old in enumerate(kept) if old in self.mirror_faces]
        return Mesh(self.vertices, [self.faces[index] for index in kept], mirrors)

    @cached_property
    def triangle_corners(self) -> Ints:
        """For each corner of each triangle, its place among all the faces' corners in order."""
        sizes = np.array([len(face) for face in self.faces], dtype=np.intp)
        if (sizes == 3).all():
            return int_range(3 * len(sizes)).reshape(-1, 3)
        starts = (np.cumsum(sizes) - sizes)[self.triangle_faces]
        pairs = zip(self.triangle_faces.tolist(), self.triangles.tolist(), strict=True)
        within = [[self.faces[face].index(vertex) for vertex in three] for face, three in pairs]
        corners: Ints = starts[:, None] + np.array(within, dtype=np.intp)
        return corners

    @cached_property
    def digest(self) -> str:
        """A hash of its triangles, mirrors and clear faces, the same on every machine."""
        parts = [self.vertices.astype("<f8"), self.triangles.astype("<i8"), self.glass]
        parts += [self.clear] if self.clear_faces else []  # Players' records hold earlier hashes.
        return hashlib.sha256(b"".join(part.tobytes() for part in parts)).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mesh) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.vertices)} vertices and {len(self.faces)} faces>"
