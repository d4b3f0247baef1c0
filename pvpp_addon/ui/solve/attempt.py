"""Where a player stands. A verdict and a hint are on show only while they are true."""

from ...blender.reading import Reading
from ...model.layout import Layout
from ...model.message import Message
from ...model.pieces import Piece
from ...puzzle.analysis.hint import Hint
from ...puzzle.grid.attempt import Attempt
from ...puzzle.grid.spots import free_pieces, spot_of
from ...shapes.catalogue import body_of
from ..session import session
from .changes import differences


def is_test_play(reading: Reading) -> bool:
    return reading.status.draft is not None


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


def forget() -> None:
    session.verdict = session.hint = None


def verdict(reading: Reading) -> Attempt | None:
    if session.verdict is None or session.held:
        return None
    then, attempt = session.verdict
    return attempt if (then.stored, then.layout) == (reading.stored, reading.layout) else None


def is_solved(reading: Reading) -> bool:
    attempt = verdict(reading)
    return attempt is not None and attempt.solved


def hint(reading: Reading) -> Hint | None:
    """It lasts until it is followed, or until another piece moves."""
    if not session.hint or session.hint[0].stored != reading.stored or verdict(reading):
        return None
    then, step = session.hint
    if not (moved := differences(then.layout, reading.layout)):
        return step
    if moved != (step.piece,) or step.pose is None or tampering(reading):
        return None
    return step if session.held or not is_followed(reading.layout, step) else None


def is_followed(layout: Layout, step: Hint) -> bool:
    piece = layout.piece(step.piece)
    spot = spot_of(layout, piece.at(step.pose))
    return spot == spot_of(layout, piece) if spot else piece.pose == step.pose
