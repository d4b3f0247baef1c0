"""What a piece is made of: a mesh, which sight judges, and an appearance, which it ignores."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from .appearance.appearance import Appearance
from .mesh import Mesh

TURN_CHOICES = (1, 2, 4)


@dataclass(frozen=True)
class Traits:
    """What a designer says of a shape."""

    #: What people see it called. Without one, they see the shape's key or the piece's id.
    name: str = ""
    #: Its author and licence.
    credit: str = ""
    #: How many quarter turns a grid puzzle offers for it.
    turns: int = 4
    #: Whether, in a grid puzzle, no ghost shares a cell with it.
    solid: bool = False

    @property
    def is_sound(self) -> bool:
        kinds = [type(value) for value in vars(self).values()]
        return kinds == [str, str, int, bool] and self.turns in TURN_CHOICES


@dataclass(frozen=True)
class Shape:
    mesh: Mesh
    appearance: Appearance = field(default_factory=Appearance)
    traits: Traits = Traits()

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
