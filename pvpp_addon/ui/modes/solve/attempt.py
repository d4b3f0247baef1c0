"""Where a player stands. A verdict and a hint are on show only while they are true."""

from ....blender.pointers import not_none
from ....blender.scene.snapshot import HallSnapshot
from ....model import Layout, Message, Piece
from ....puzzle.analysis.hint import Hint
from ....puzzle.grid.attempt import Attempt
from ....puzzle.grid.spots import free_pieces, spot_of
from ....shapes.catalogue import body_of
from ...core.session import session
from .changes import differences

_LONGEST_TRAIL = 100


def is_test_play(snapshot: HallSnapshot) -> bool:
    return snapshot.status.draft is not None


def waiting(snapshot: HallSnapshot) -> list[Piece]:
    pieces = free_pieces(snapshot.layout, snapshot.stored.required_puzzle)
    return [piece for piece in pieces if not body_of(snapshot.layout, piece)]


def as_set(snapshot: HallSnapshot) -> Layout:
    """The puzzle as its author set it, with the free pieces where the player has them."""
    poses = {piece.id: piece.pose for piece in snapshot.layout.pieces}
    free = snapshot.stored.required_puzzle.free
    return snapshot.stored.layout.with_poses({key: poses.get(key) for key in free})


def tampering(snapshot: HallSnapshot) -> Message | None:
    """Which pieces Blender's own tools have moved, reshaped, copied or deleted, if any."""
    changed = differences(as_set(snapshot), snapshot.layout)
    if not changed:
        return None
    return Message("These pieces are not as the puzzle sets them: {ids}", ids=changed)


def forget() -> None:
    session.verdict = session.hint = session.showing = None
    session.trail = ()


def note_position(snapshot: HallSnapshot) -> None:
    """Keep the trail that Undo goes back along. Blender's own undo could leave the puzzle."""
    if session.held:  # Where a piece is only tried is no position.
        return
    trail = session.trail if session.trail and session.trail[-1].stored == snapshot.stored else ()
    if len(trail) > 1 and trail[-2].layout == snapshot.layout:
        session.trail = trail[:-1]
    elif not (trail and trail[-1].layout == snapshot.layout) and not tampering(snapshot):
        session.trail = (*trail[-_LONGEST_TRAIL:], snapshot)


def earlier_layout(snapshot: HallSnapshot) -> Layout | None:
    trail = (then for then in session.trail[::-1] if then.stored == snapshot.stored)
    return next((then.layout for then in trail if then.layout != snapshot.layout), None)


def verdict(snapshot: HallSnapshot) -> Attempt | None:
    if session.verdict is None or session.held:
        return None
    then, attempt = session.verdict
    return attempt if (then.stored, then.layout) == (snapshot.stored, snapshot.layout) else None


def is_solved(snapshot: HallSnapshot) -> bool:
    attempt = verdict(snapshot)
    return attempt is not None and attempt.solved


def is_under_way(snapshot: HallSnapshot) -> bool:
    """Whether the player has placed a piece, and has yet to solve the puzzle."""
    if not snapshot.is_being_solved or is_solved(snapshot):
        return False
    free = snapshot.stored.required_puzzle.free
    return any(piece.pose and piece.id in free for piece in snapshot.layout.pieces)


def hint(snapshot: HallSnapshot) -> Hint | None:
    """The hint on show. Any move ends it, but its last page waits for its piece to be right.

    Reasons that stayed would hide the next hint, and tell by staying that the move was wrong.
    """
    if not session.hint or session.hint[0].stored != snapshot.stored or verdict(snapshot):
        return None
    then, step, pages_left = session.hint
    if not (moved := differences(then.layout, snapshot.layout)):
        return step
    if pages_left:  # A piece in the hand has not moved yet.
        return step if session.held and moved == (session.held.piece.id,) else None
    if moved != (step.piece,) or step.pose is None or tampering(snapshot):
        return None
    return step if session.held or not is_followed(snapshot.layout, step) else None


def is_followed(layout: Layout, step: Hint) -> bool:
    piece = layout.piece(not_none(step.piece))
    spot = spot_of(layout, piece.at(step.pose))
    return spot == spot_of(layout, piece) if spot else piece.pose == step.pose
