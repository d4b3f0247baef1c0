"""A puzzle, in a player's words."""

from collections.abc import Collection
from typing import Any

from ....formats.packs.pack import Pack
from ....model import Document, Ghost, Message, Piece, PuzzleKind, Quote
from ....present.own_shapes import trait_rules
from ....puzzle.grid.attempt import Attempt
from ....puzzle.grid.spots import free_pieces
from .library import UNRATED, Entry, Library

_MOST_NAMED_DOORS = 8

ALONE, WITH_HINTS = Message("Solved alone"), Message("Solved with hints")
CROSSED_CELLS = Message("No furniture on crossed cells")
SIMPLE_TASK = Message("Place the pieces so that no ghost shows through a keyhole")
WHOLE_PACK = Message("You have solved the whole pack!")


def icon_of(piece: Piece) -> Any:
    return "GHOST_ENABLED" if isinstance(piece, Ghost) else "MESH_CUBE"


def title(document: Document) -> Message:
    return Quote(document.title) if document.title else Message("Untitled")


def level(number: int) -> Message:
    return Message("Unrated") if number == UNRATED else Message("Level {level}", level=number)


def facts(document: Document, entry: Entry | None, is_test_play: bool) -> Message | None:
    """A puzzle's number, level and author, as far as it has them."""
    known = []
    if is_test_play:
        known.append(Message("Test-play"))
    elif entry:
        known.append(Message("No. {number}", number=entry.number))
    if document.required_puzzle.level:
        known.append(level(document.required_puzzle.level))
    if document.author:
        known.append(Message("By {author}", author=document.author))
    return Message("{facts}", facts=tuple(known)) if known else None


def solved_count(known: Library, entries: Collection[Entry]) -> Message:
    count = sum(map(known.is_solved, entries))
    return Message("Solved: {count} of {all}", count=count, all=len(entries))


def pack_credits(pack: Pack) -> list[Message]:
    author = pack.author and Message("By {author}", author=pack.author)
    licence = pack.licence and Message("Licence: {licence}", licence=pack.licence)
    return [line for line in (author, licence) if line]


def rules(document: Document) -> list[Message]:
    layout, puzzle = document.layout, document.required_puzzle
    sight = [
        Message("A ghost is seen if any part of it shows, even in the mirror."),
        Message("A door can see any ghost on its bright floor, but only tall ones on the fringe."),
    ]
    if puzzle.kind is not PuzzleKind.GRID:
        return [*sight, Message("A piece may stand anywhere that it would stay, even askew.")]
    return [
        *sight,
        Message("Furniture takes whole cells, and shares none with other furniture."),
        Message("A ghost stands in the middle of a cell, one to a cell."),
        *trait_rules(layout, free_pieces(layout, puzzle)),
    ]


def task(document: Document) -> Message:
    doors = tuple(door.name for door in document.required_puzzle.doors)
    if len(doors) > _MOST_NAMED_DOORS:
        return Message("Place the pieces so that no watching door sees a ghost")
    return Message("Place the pieces so that no ghost is seen from {doors}", doors=doors)


def outcome(verdict: Attempt) -> Message:
    if verdict.solved or verdict.problems:
        return verdict.messages[0]
    seen = {ghost for sightings in verdict.seen.values() for ghost in sightings}
    if len(seen) == 1:
        return Message("Not yet: one ghost can still be seen")
    return Message("Not yet: {count} ghosts can still be seen", count=len(seen))
