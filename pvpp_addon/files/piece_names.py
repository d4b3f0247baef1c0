"""What a plan or a page calls a piece, and how it says where one stands."""

import math

from ..model.hall import WIDTH, Cell
from ..model.message import Message
from ..model.pieces import Ghost, Piece, Size
from ..model.pose import Pose


def kind_of(piece: Piece) -> Message:
    """Such as “Piano” or “Small ghost”. A piece of the designer's own goes by its id."""
    if isinstance(piece, Ghost):
        return {
            Size.LARGE: Message("Large ghost"),
            Size.MEDIUM: Message("Medium ghost"),
            Size.SMALL: Message("Small ghost"),
        }[piece.size]
    return {
        "piano": Message("Piano"),
        "desk": Message("Desk"),
        "armchair": Message("Armchair"),
        "table": Message("Table"),
        "mirror": Message("Mirror"),
        "trolley": Message("Trolley"),
    }.get(piece.shape) or Message("{id}", id=piece.id)


def full_name(piece: Piece) -> Message:
    """With a ghost's colour."""
    if isinstance(piece, Ghost):
        return Message("{ghost} ({colour})", ghost=kind_of(piece), colour=piece.colour.label)
    return kind_of(piece)


def cell_under(pose: Pose) -> Cell:
    column, row = (min(max(math.floor(along), 0), WIDTH - 1) for along in pose.location[:2])
    return Cell(column, row)
