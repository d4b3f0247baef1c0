"""What a sentence calls a piece or a door."""

from collections.abc import Sequence

from ..hall import Cell
from ..layout import Layout
from ..pieces import Colour, Furniture, Ghost, Piece, Size
from .message import Message, Names, Phrase, all_of, one_of

_STOCK = {
    "piano": Message("the piano"),
    "desk": Message("the desk"),
    "armchair": Message("the armchair"),
    "table": Message("the table"),
    "mirror": Message("the mirror"),
    "trolley": Message("the trolley"),
}
_COLOURS = {
    Colour.RED: Message("red"),
    Colour.ORANGE: Message("orange"),
    Colour.BLUE: Message("blue"),
    Colour.GREEN: Message("green"),
}


def phrase_for(layout: Layout, piece: Piece) -> Message:
    """“the piano”, “the small orange ghost” or, once it has a pose, “the small ghost on c3”.

    Waiting pieces that would be called the same are numbered.
    """
    if isinstance(piece, Ghost) and piece.pose:
        cell = Cell.under(piece.pose.location).name
        return {
            Size.LARGE: Message("the large ghost on {cell}", cell=cell),
            Size.MEDIUM: Message("the medium ghost on {cell}", cell=cell),
            Size.SMALL: Message("the small ghost on {cell}", cell=cell),
        }[piece.size]
    phrase = _plain(layout, piece)
    same = [each.id for each in layout.pieces if not each.pose and _plain(layout, each) == phrase]
    if piece.id in same[1:]:
        return Message("{piece} (no. {number})", piece=phrase, number=same.index(piece.id) + 1)
    return phrase


def plain_phrases(layout: Layout) -> Names:
    """By id, “the small blue ghost” and “the table”, for where a picture shows which is meant."""
    stock = [p for p in layout.furniture if p.shape in _STOCK and p.shape not in layout.shapes]
    pieces: list[Piece] = [*stock, *layout.ghosts]
    return {piece.id: Phrase(_plain(layout, piece)) for piece in pieces}


def all_doors(names: Sequence[str]) -> Message:
    """“door E4”, which nobody takes for the cell e4, or “doors S3 and E4”."""
    return Message("doors {doors}", doors=all_of(names)) if names[1:] else any_door(names)


def any_door(names: Sequence[str]) -> Message:
    """“door S3 or E4”."""
    return Message("door {door}", door=one_of(names))


def _plain(layout: Layout, piece: Piece) -> Message:
    if isinstance(piece, Furniture):
        own = layout.shapes.get(piece.shape)
        if own and own.traits.name:
            return Message("“{name}”", name=own.traits.name)
        return Message("“{name}”", name=piece.id) if own else _STOCK[piece.shape]
    colour = _COLOURS[piece.colour]
    return {
        Size.LARGE: Message("the large {colour} ghost", colour=colour),
        Size.MEDIUM: Message("the medium {colour} ghost", colour=colour),
        Size.SMALL: Message("the small {colour} ghost", colour=colour),
    }[piece.size]
