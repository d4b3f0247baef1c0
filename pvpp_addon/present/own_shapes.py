"""The designer's own shapes as others get them: only those in use, by name, with their credits."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..model import Document, Layout, Message, Piece, Shape, name_of
from ..model.text.message import all_of
from ..puzzle.grid.spots import is_solid


def without_unused_shapes(document: Document) -> Document:
    """The document without shapes that no piece has, which may not be the sender's to give."""
    layout = document.layout
    used = {piece.shape for piece in layout.furniture}
    shapes = {key: shape for key, shape in layout.shapes.items() if key in used}
    return replace(document, layout=replace(layout, shapes=shapes))


def named_shapes(layout: Layout) -> list[tuple[Message, Shape]]:
    """Each own shape in use, with the name of its first piece."""
    found: dict[str, tuple[Message, Shape]] = {}
    for piece in layout.furniture:
        if shape := layout.shapes.get(piece.shape):
            found.setdefault(piece.shape, (name_of(layout, piece), shape))
    return list(found.values())


def credit_lines(layouts: Iterable[Layout]) -> list[Message]:
    """Each credit once, after the names of the shapes that bear it."""
    names: dict[str, dict[str, Message]] = {}
    for layout in layouts:
        for name, shape in named_shapes(layout):
            if credit := shape.traits.credit.strip():
                names.setdefault(credit, {})[name.text()] = name
    return [
        Message("{names}: {credit}", names=tuple(bearers.values()), credit=credit)
        for credit, bearers in names.items()
    ]


def trait_rules(layout: Layout, free: tuple[Piece, ...]) -> Iterator[Message]:
    """What the player of a grid puzzle must know of its furniture: what shares, and what turns."""
    if solid := tuple(name for name, shape in named_shapes(layout) if shape.traits.solid):
        yield Message("No ghost shares a cell with: {names}", names=solid)
    if not all(is_solid(layout, piece) for piece in layout.furniture):
        yield (
            Message("Other furniture may stand over a ghost, to hide it underneath or inside.")
            if solid
            else Message("Furniture may stand over a ghost, to hide it underneath or inside.")
        )
    to_place = replace(layout, furniture=tuple(p for p in layout.furniture if p in free))
    if fixed := tuple(name for name, shape in named_shapes(to_place) if shape.traits.turns == 1):
        yield Message("You can't turn {names}.", names=all_of(fixed))
    if two := tuple(name for name, shape in named_shapes(to_place) if shape.traits.turns == 2):
        yield Message("You can only turn {names} to face south or east.", names=all_of(two))
