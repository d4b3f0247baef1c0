"""What people call a piece."""

from collections import Counter

from ..layout import Layout
from ..pieces import Colour, Furniture, Ghost, Piece, Size
from .message import Message, Names

_FURNITURE = {
    "piano": Message("Piano"),
    "desk": Message("Desk"),
    "armchair": Message("Armchair"),
    "table": Message("Table"),
    "mirror": Message("Mirror"),
    "trolley": Message("Trolley"),
}
_COLOURS = {
    Colour.RED: Message("red"),
    Colour.ORANGE: Message("orange"),
    Colour.BLUE: Message("blue"),
    Colour.GREEN: Message("green"),
}


def name_of(layout: Layout, piece: Piece, *, distinct: bool = False) -> Message:
    """A piece's name, such as “Small ghost”. Furniture whose shape has no name shows its id.

    In a game it matters which one is meant: `distinct` gives “Table 2” or “Red's small ghost”.
    """
    if not isinstance(piece, Ghost):
        if (own := layout.shapes.get(piece.shape)) and own.traits.name:
            alike = [other.id for other in layout.furniture if other.shape == piece.shape]
            if distinct and piece.id in alike[1:]:
                number = alike.index(piece.id) + 1
                return Message("{name} {number}", name=own.traits.name, number=number)
            return Message("{name}", name=own.traits.name)
        if distinct and (copy := _copy_number(piece)):
            return Message("{name} {number}", name=_FURNITURE[piece.shape], number=copy)
        is_plain = piece.id == piece.shape if distinct else piece.id.startswith(piece.shape)
        return (_FURNITURE.get(piece.shape) if is_plain else None) or Message("{id}", id=piece.id)
    colour = piece.colour.label
    return {
        Size.LARGE: (Message("Large ghost"), Message("{player}'s large ghost", player=colour)),
        Size.MEDIUM: (Message("Medium ghost"), Message("{player}'s medium ghost", player=colour)),
        Size.SMALL: (Message("Small ghost"), Message("{player}'s small ghost", player=colour)),
    }[piece.size][distinct]


def given_names(layout: Layout) -> Names:
    """By id, the names of the ghosts, of copies, and of the furniture whose shape has a name."""
    named = {key for key, shape in layout.shapes.items() if shape.traits.name}
    furniture = [piece for piece in layout.furniture if piece.shape in named or _copy_number(piece)]
    names = {piece.id: name_of(layout, piece, distinct=True) for piece in furniture}
    counts = Counter[Message]()
    for ghost in layout.ghosts:
        name = _ghost_name(ghost)
        counts[name] += 1
        numbered = Message("{name} {number}", name=name, number=counts[name])
        names[ghost.id] = name if counts[name] == 1 else numbered
    return names


def _copy_number(piece: Furniture) -> str | None:
    """The 2 of a stock piece whose id is “table-2”."""
    shape, _, number = piece.id.rpartition("-")
    return number if shape == piece.shape and shape in _FURNITURE and number.isdecimal() else None


def _ghost_name(ghost: Ghost) -> Message:
    colour = _COLOURS[ghost.colour]
    return {
        Size.LARGE: Message("Large {colour} ghost", colour=colour),
        Size.MEDIUM: Message("Medium {colour} ghost", colour=colour),
        Size.SMALL: Message("Small {colour} ghost", colour=colour),
    }[ghost.size]
