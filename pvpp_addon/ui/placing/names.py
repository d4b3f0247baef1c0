"""What a player calls a piece."""

from ...files.piece_names import kind_of
from ...model.message import Message
from ...model.pieces import Ghost, Piece, Size


def name_of(piece: Piece) -> Message:
    """A designer's piece, or a second one of a shape, goes by its id."""
    if not isinstance(piece, Ghost):
        return kind_of(piece) if piece.id == piece.shape else Message("{id}", id=piece.id)
    colour = piece.colour.label
    return {
        Size.LARGE: Message("{player}'s large ghost", player=colour),
        Size.MEDIUM: Message("{player}'s medium ghost", player=colour),
        Size.SMALL: Message("{player}'s small ghost", player=colour),
    }[piece.size]
