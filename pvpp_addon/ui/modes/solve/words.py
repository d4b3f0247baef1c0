"""A puzzle, in a player's words."""

from typing import Any

from ....model import Document, Ghost, Message, Piece, Quote
from ....puzzle.grid.attempt import Attempt


def icon_of(piece: Piece) -> Any:
    return "GHOST_ENABLED" if isinstance(piece, Ghost) else "MESH_CUBE"


def title(document: Document) -> Message:
    return Quote(document.title) if document.title else Message("Untitled")


def task(document: Document) -> Message:
    doors = tuple(door.name for door in document.required_puzzle.doors)
    return Message("Place the pieces so that no ghost is seen from {doors}", doors=doors)


def outcome(verdict: Attempt) -> Message:
    if verdict.solved or verdict.problems:
        return verdict.messages[0]
    seen = {ghost for sightings in verdict.seen.values() for ghost in sightings}
    return Message("Not yet. Ghosts that are seen: {count}", count=len(seen))
