"""Reading a turn off the table: the hall as a player left it, against the game."""

from ..model.game import Hide, Move, MoveFurniture, Pass, Placement, Roll
from ..model.layout import Layout
from ..model.mesh import Mesh
from ..model.message import Message
from ..model.pose import Pose
from ..shapes.catalogue import body_of, mesh_of
from .game import prompt
from .look import die
from .problem import Rule, RuleError, refusal
from .state import Phase, State


def changes(state: State, layout: Layout) -> dict[str, Pose | None]:
    """The game's pieces that stand otherwise in a layout. None is for one that waits or is gone."""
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
    if state.to_play is None or state.to_play.bot or state.phase is Phase.LOOK:
        return ()
    if state.phase is Phase.FURNITURE:
        return state.movable
    return tuple(ghost.id for ghost in state.reserve(state.to_play.colour))


def check_strays(state: State, layout: Layout) -> None:
    if wrong := strays(state, layout):
        raise _stray_refusal(state, layout, wrong)


def move_shown(state: State, layout: Layout) -> Move:
    """The move that a layout shows, for `play` to judge. In the look, it is the game's roll."""
    if state.to_play is None:
        raise refusal(Rule.GAME_OVER, prompt(state))
    check_strays(state, layout)
    player = state.to_play.colour
    placed = tuple(Placement(name, pose) for name, pose in changes(state, layout).items() if pose)
    if state.phase is Phase.LOOK:
        return Roll(player, die(state))
    if state.phase is Phase.GHOSTS:
        return Hide(player, placed)
    if len(placed) > 1:
        names = tuple(each.piece for each in placed)
        message = Message(
            "A turn moves one piece of furniture: put back all but one of {pieces}", pieces=names
        )
        raise refusal(Rule.ONE_PIECE, message, *names)
    return MoveFurniture(player, placed[0]) if placed else Pass(player)


def _shapes(layout: Layout) -> dict[str, Mesh]:
    return {piece.id: mesh_of(layout, piece) for piece in layout.pieces}


def _stray_refusal(state: State, layout: Layout, wrong: tuple[str, ...]) -> RuleError:
    ours, theirs = _shapes(state.layout), _shapes(layout)
    if added := tuple(key for key in wrong if key not in ours):
        message = Message("No piece can join a game: take away {pieces}", pieces=added)
    elif deleted := tuple(key for key in wrong if key not in theirs):
        message = Message("No piece can be deleted in a game: put back {pieces}", pieces=deleted)
    elif reshaped := tuple(key for key in wrong if ours[key] != theirs[key]):
        message = Message("No piece changes shape in a game: put back {pieces}", pieces=reshaped)
    elif state.phase is Phase.FURNITURE and set(wrong) <= set(state.moved):
        message = Message("Furniture is moved only once a round: put back {pieces}", pieces=wrong)
        return refusal(Rule.ONCE_A_ROUND, message, *wrong)
    else:
        message = Message("This turn may not move or remove {pieces}: put that back", pieces=wrong)
    return refusal(Rule.OWN_PIECES, message, *wrong)
