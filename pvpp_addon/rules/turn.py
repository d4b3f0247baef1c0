"""Reading a turn off the table: the hall as a player left it, against the game."""

from ..model.game import Hide, Move, MoveFurniture, Pass, Placement, Roll
from ..model.layout import Layout
from ..model.message import Message
from ..model.pose import Pose
from ..shapes.catalogue import body_of
from .game import prompt
from .look import die
from .problem import Rule, RuleError, refusal
from .state import Phase, State


def changes(state: State, layout: Layout) -> dict[str, Pose | None]:
    """The game's pieces that stand otherwise in a layout. None is for one that waits or is gone."""
    poses = {piece.id: piece.pose for piece in layout.pieces if body_of(layout, piece)}
    return {p.id: poses.get(p.id) for p in state.layout.pieces if poses.get(p.id) != p.pose}


def strays(state: State, layout: Layout) -> tuple[str, ...]:
    """The changed pieces that this turn may not change, and that must be put back."""
    allowed: tuple[str, ...] = ()
    if state.phase is Phase.FURNITURE:
        allowed = state.movable
    elif state.phase is Phase.GHOSTS and state.to_play:
        allowed = tuple(ghost.id for ghost in state.reserve(state.to_play.colour))
    changed = changes(state, layout)
    return tuple(name for name, pose in changed.items() if pose is None or name not in allowed)


def move_shown(state: State, layout: Layout) -> Move:
    """The move that a layout shows, for `play` to judge. In the look, it is the game's roll."""
    if state.to_play is None:
        raise refusal(Rule.GAME_OVER, prompt(state))
    if wrong := strays(state, layout):
        raise _stray_refusal(state, wrong)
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


def _stray_refusal(state: State, wrong: tuple[str, ...]) -> RuleError:
    if state.phase is Phase.FURNITURE and set(wrong) <= set(state.moved):
        message = Message("Furniture is moved only once a round: put back {pieces}", pieces=wrong)
        return refusal(Rule.ONCE_A_ROUND, message, *wrong)
    message = Message("This turn may not move or remove {pieces}: put that back", pieces=wrong)
    return refusal(Rule.OWN_PIECES, message, *wrong)
