"""A puzzle, in a player's words."""

from typing import Any

from ...files.piece_names import kind_of
from ...model.document import Document
from ...model.message import Message, Quote
from ...model.pieces import Ghost, Piece
from ...puzzle.attempt import Attempt
from ..placing import names


def name_of(piece: Piece) -> Message:
    """In a puzzle, a ghost is nobody's, and pieces of one stock shape are all alike."""
    is_stock = isinstance(piece, Ghost) or piece.id.startswith(piece.shape)
    return kind_of(piece) if is_stock else names.name_of(piece)


def icon_of(piece: Piece) -> Any:
    return "GHOST_ENABLED" if isinstance(piece, Ghost) else "MESH_CUBE"


def title(document: Document) -> Message:
    return Quote(document.title) if document.title else Message("Untitled")


def task(document: Document) -> Message:
    doors = tuple(door.name for door in document.puzzle.doors)
    return Message("Place the pieces so that no ghost is seen from {doors}", doors=doors)


def outcome(verdict: Attempt) -> Message:
    if verdict.solved or verdict.breaches:
        return verdict.messages[0]
    seen = {ghost for sightings in verdict.seen.values() for ghost in sightings}
    return Message("Not yet. Ghosts that are seen: {count}", count=len(seen))
