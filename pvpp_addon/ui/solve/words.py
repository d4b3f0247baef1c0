"""A puzzle, in a player's words."""

from typing import Any

from ...model.document import Document
from ...model.message import Message
from ...model.pieces import Furniture, Ghost, Piece, Size
from ...puzzle.attempt import Attempt
from ..placing import names

_GHOSTS = {
    Size.SMALL: Message("Small ghost"),
    Size.MEDIUM: Message("Medium ghost"),
    Size.LARGE: Message("Large ghost"),
}


def name_of(piece: Piece) -> Message:
    """In a puzzle, a ghost is nobody's, and pieces of one stock shape are all alike."""
    if isinstance(piece, Ghost):
        return _GHOSTS[piece.size]
    is_stock = piece.id.startswith(piece.shape)
    return names.name_of(Furniture(piece.shape, piece.shape) if is_stock else piece)


def icon_of(piece: Piece) -> Any:
    return "GHOST_ENABLED" if isinstance(piece, Ghost) else "MESH_CUBE"


def title(document: Document) -> Message:
    return Message("{title}", title=document.title) if document.title else Message("Untitled")


def task(document: Document) -> Message:
    doors = tuple(door.name for door in document.puzzle.doors)
    return Message("Place the pieces so that no ghost is seen from {doors}", doors=doors)


def outcome(verdict: Attempt) -> Message:
    if verdict.solved or verdict.breaches:
        return verdict.messages[0]
    seen = {ghost for sightings in verdict.seen.values() for ghost in sightings}
    return Message("Not yet. Ghosts that are seen: {count}", count=len(seen))
