"""What people call a piece."""

from ..pieces import Ghost, Piece, Size
from .message import Message

_FURNITURE = {
    "piano": Message("Piano"),
    "desk": Message("Desk"),
    "armchair": Message("Armchair"),
    "table": Message("Table"),
    "mirror": Message("Mirror"),
    "trolley": Message("Trolley"),
}


def name_of(piece: Piece, *, distinct: bool = False) -> Message:
    """A piece's name, such as “Small ghost”. Furniture that a designer made or named shows its id.

    In a game it matters which one is meant: `distinct` gives “table-2” or “Red's small ghost”.
    """
    if not isinstance(piece, Ghost):
        is_plain = piece.id == piece.shape if distinct else piece.id.startswith(piece.shape)
        return (_FURNITURE.get(piece.shape) if is_plain else None) or Message("{id}", id=piece.id)
    colour = piece.colour.label
    return {
        Size.LARGE: (Message("Large ghost"), Message("{player}'s large ghost", player=colour)),
        Size.MEDIUM: (Message("Medium ghost"), Message("{player}'s medium ghost", player=colour)),
        Size.SMALL: (Message("Small ghost"), Message("{player}'s small ghost", player=colour)),
    }[piece.size][distinct]
