"""Where a player stands. A verdict and a hint are on show only while they are true."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from ...blender.reading import Reading
from ...model.document import Document
from ...model.layout import Layout
from ...model.message import Message
from ...model.pieces import Piece
from ...puzzle.analysis.hint import Hint
from ...puzzle.grid.attempt import Attempt
from ...puzzle.grid.spots import free_pieces, spot_of
from ...shapes.catalogue import body_of
from ..placing import hand
from .changes import differences

# The extra that holds the designer's own poses during test-play.
DRAFT = "draft"

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class _Given(Generic[Answer]):
    answer: Answer
    document: Document
    layout: Layout


# One of each at most. Quoted, or typing's cache would keep bpy alive, to hang at exit.
_verdicts: "list[_Given[Attempt]]" = []
_hints: "list[_Given[Hint]]" = []


def is_test_play(reading: Reading) -> bool:
    return DRAFT in reading.extras


def waiting(reading: Reading) -> list[Piece]:
    pieces = free_pieces(reading.layout, reading.stored.puzzle)
    return [piece for piece in pieces if not body_of(reading.layout, piece)]


def as_set(reading: Reading) -> Layout:
    """The puzzle as its author set it, with the free pieces where the player has them."""
    poses = {piece.id: piece.pose for piece in reading.layout.pieces}
    free = reading.stored.puzzle.free
    return reading.stored.layout.with_poses({key: poses.get(key) for key in free})


def tampering(reading: Reading) -> Message | None:
    """Blender's own tools can move, reshape, copy and delete any piece, locked or not."""
    changed = differences(as_set(reading), reading.layout)
    if not changed:
        return None
    return Message("These pieces are not as the puzzle sets them: {ids}", ids=changed)


def keep_verdict(reading: Reading, attempt: Attempt) -> None:
    _verdicts[:] = [_Given(attempt, reading.stored, reading.layout)]


def keep_hint(reading: Reading, hint: Hint) -> None:
    forget()
    _hints.append(_Given(hint, reading.stored, reading.layout))


def forget() -> None:
    _verdicts.clear()
    _hints.clear()


def verdict(reading: Reading) -> Attempt | None:
    for given in _verdicts:
        if (given.document, given.layout) == (reading.stored, reading.layout) and not hand.held():
            return given.answer
    return None


def is_solved(reading: Reading) -> bool:
    attempt = verdict(reading)
    return attempt is not None and attempt.solved


def hint(reading: Reading) -> Hint | None:
    """It lasts until it is followed, or until another piece moves."""
    if not _hints or _hints[0].document != reading.stored or verdict(reading):
        return None
    step, moved = _hints[0].answer, differences(_hints[0].layout, reading.layout)
    if not moved:
        return step
    if moved != (step.piece,) or step.pose is None or tampering(reading):
        return None
    return step if hand.held() or not is_followed(reading.layout, step) else None


def is_followed(layout: Layout, step: Hint) -> bool:
    piece = layout.piece(step.piece)
    spot = spot_of(layout, piece.at(step.pose))
    return spot == spot_of(layout, piece) if spot else piece.pose == step.pose


def unregister() -> None:
    forget()
