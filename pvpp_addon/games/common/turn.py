"""Finding a person's move, by comparing the hall as they left it with the game's state."""

from ...model import Layout, Mesh, Message, Move, Placement, Pose
from ...rules.problem import Rule, RuleError
from ...shapes.catalogue import body_of, mesh_of
from .state import State


def changes(state: State, layout: Layout) -> dict[str, Pose | None]:
    """The new pose of each piece that `layout` has moved: None if it waits or is gone."""
    poses = {piece.id: piece.pose for piece in layout.pieces if body_of(layout, piece)}
    return {p.id: poses.get(p.id) for p in state.layout.pieces if poses.get(p.id) != p.pose}


def strays(state: State, layout: Layout) -> tuple[str, ...]:
    """The pieces that were added, deleted, reshaped, or moved when this turn may not move them."""
    ours, theirs = _shapes(state.layout), _shapes(layout)
    allowed = playable(state)
    moved = [key for key, pose in changes(state, layout).items() if not (pose and key in allowed)]
    return tuple(key for key in ours | theirs if key in moved or ours.get(key) != theirs.get(key))


def playable(state: State) -> tuple[str, ...]:
    """The pieces that a person may take up this turn. A bot's turn leaves them none."""
    return state.playable if state.to_play and not state.to_play.bot else ()


def check_strays(state: State, layout: Layout) -> None:
    if not (wrong := strays(state, layout)):
        return
    ours, theirs = _shapes(state.layout), _shapes(layout)
    if added := tuple(key for key in wrong if key not in ours):
        message = Message("No piece can join a game: take away {pieces}", pieces=added)
    elif deleted := tuple(key for key in wrong if key not in theirs):
        message = Message("No piece can be deleted in a game: put back {pieces}", pieces=deleted)
    elif reshaped := tuple(key for key in wrong if ours[key] != theirs[key]):
        message = Message("No piece changes shape in a game: put back {pieces}", pieces=reshaped)
    else:
        raise state.stray_error(wrong)
    raise RuleError(Rule.OWN_PIECES, message, *wrong)


def move_from_layout(state: State, layout: Layout) -> Move:
    """The move that a layout shows, for the rules to judge."""
    check_strays(state, layout)
    placed = changes(state, layout).items()
    return state.move_with([Placement(name, pose) for name, pose in placed if pose])


def _shapes(layout: Layout) -> dict[str, Mesh]:
    return {piece.id: mesh_of(layout, piece) for piece in layout.pieces}
