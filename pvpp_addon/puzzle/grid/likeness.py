"""Which pieces can be swapped without making a new solution."""

from dataclasses import dataclass

from ...model import Layout, Mesh, Piece
from ...shapes.catalogue import shape_of


@dataclass(frozen=True)
class Likeness:
    """All of a piece that a grid puzzle depends on. Pieces are alike if theirs are equal.

    Looks and names are left out: no reasoning could tell which of two such pieces goes where.
    """

    mesh: Mesh
    turns: int
    solid: bool


def likeness_of(layout: Layout, piece: Piece) -> Likeness:
    shape = shape_of(layout, piece)
    return Likeness(shape.mesh, shape.traits.turns, shape.traits.solid)
