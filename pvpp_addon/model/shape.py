"""What a piece is made of: a mesh, which sight judges, and an appearance, which it ignores."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from numpy.typing import ArrayLike

from .mesh import Mesh


@dataclass(frozen=True)
class Appearance:
    """How a shape is drawn. `paints` names a paint for each face, or is empty."""

    paints: tuple[str, ...] = ()

    @cached_property
    def digest(self) -> str:
        """A hash of the paints, the same on every machine."""
        return hashlib.sha256(ascii(self.paints).encode()).hexdigest()


@dataclass(frozen=True)
class Shape:
    mesh: Mesh
    appearance: Appearance = Appearance()

    @staticmethod
    def painted(
        vertices: ArrayLike,
        faces: Iterable[Iterable[int]],
        paints: Iterable[str],
        mirror_faces: Iterable[int] = (),
    ) -> "Shape":
        return Shape(Mesh(vertices, faces, mirror_faces), Appearance(tuple(paints)))

    @property
    def paints(self) -> tuple[str, ...]:
        return self.appearance.paints
