"""The game beside the objects: what it holds, and what a player has changed since."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from bpy.types import Context

from ....blender.pieces.arrange import show
from ....blender.pieces.parking import layout_with_box
from ....blender.pointers import scene_of
from ....blender.scene import stored
from ....blender.scene.snapshot import HallSnapshot
from ....blender.scene.status import update_status
from ....blender.scene.tags import hall_root
from ....blender.scenery.door_rig import FIRST_DOOR, hide_keyhole
from ....games.common import turn
from ....games.common.look import Look, recorded_look
from ....games.common.state import State, Turn
from ....games.replay import history, played
from ....model import Document, Door, Layout, Message, Move, Pose
from ....rules.problem import Problem, RuleError
from ...core import watch
from ...sight import keyhole_view
from ...sight.doors import choose_door


@dataclass(frozen=True)
class GameSnapshot:
    """A stored game, with the `layout` that its objects show now.

    `number` is the move on show, from 0 for the opening, or None in play. A look is on show as it
    was taken, before anybody goes to the box.
    """

    document: Document
    layout: Layout
    number: int | None = None

    @staticmethod
    def of(snapshot: HallSnapshot) -> "GameSnapshot":
        return _game_snapshot(snapshot)

    @staticmethod
    def now(context: Context) -> "GameSnapshot":
        return _game_snapshot(watch.required(context))

    @cached_property
    def states(self) -> tuple[State, ...]:
        return history(self.document)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.states[-1].game.moves

    @property
    def is_over(self) -> bool:
        return self.states[-1].to_play is None

    @property
    def last_played(self) -> tuple[State, Move] | None:
        """The move on show, or else the last one, with the state that it was played from."""
        turns = played(self.document)[: self.number]
        return turns[-1] if turns else None

    @property
    def state(self) -> State:
        """The state that the objects should show."""
        return self.states[-1 if self.number is None else self.number - bool(self.look)]

    @cached_property
    def look(self) -> Look | None:
        on_show = None if self.number is None else self.last_played
        return recorded_look(*on_show) if on_show else None

    @cached_property
    def turn(self) -> Turn:
        """What a person may do now."""
        return Turn() if self.refusal or self.is_over else self.state.turn(self.placed)

    @property
    def is_bots_turn(self) -> bool:
        return self.number is None and bool(self.state.to_play and self.state.to_play.bot)

    @property
    def refusal(self) -> Message | None:
        """Why no person can play just now."""
        if self.number is not None:
            return Message("A move is on show: click Continue first")
        return Message("It is a bot's turn") if self.is_bots_turn else None

    @property
    def playable(self) -> tuple[str, ...]:
        return turn.playable(self.state) if self.number is None else ()

    @cached_property
    def placed(self) -> dict[str, Pose]:
        """What the player has moved this turn, of the pieces that they may move."""
        changes, playable = turn.changes(self.state, self.layout), self.playable
        return {key: pose for key, pose in changes.items() if pose and key in playable}

    @property
    def to_pick_up(self) -> tuple[str, ...]:
        """The pieces that invite a click: those that may be taken, and are not placed yet."""
        pieces = self.turn.pieces
        return tuple(key for key in pieces if pieces[key] is None and key not in self.placed)

    @cached_property
    def locked(self) -> tuple[str, ...]:
        """The pieces of this turn's kind that its player may not move, whatever else they do."""
        state = self.state
        pieces = state.turn({}).pieces if state.to_play else {}
        return tuple(key for key in pieces if key not in state.playable)

    @cached_property
    def can_end_turn(self) -> bool:
        """Whether the rules take the pieces as they stand for a move, which may be a pass."""
        if not self.turn.button or self.turn.missing or self.problem:
            return False
        try:
            return bool(self.placed or self.state.after(self.state.move_with(())))
        except RuleError:
            return False

    @cached_property
    def changed(self) -> tuple[str, ...]:
        """The ids of all pieces that differ from the game's state."""
        moved, strays = turn.changes(self.state, self.layout), turn.strays(self.state, self.layout)
        return tuple(dict.fromkeys([*moved, *strays]))

    @cached_property
    def problem(self) -> Problem | None:
        """Why the turn can't end as the pieces stand. Having more to place is no problem."""
        try:
            turn.check_strays(self.state, self.layout)
            if self.placed and not self.turn.missing:
                self.state.after(turn.move_from_layout(self.state, self.layout))
        except RuleError as error:
            return error.problem
        return None


def show_game_at(context: Context, document: Document, number: int | None = None) -> None:
    """Store the game, and make the objects and the view show it: in play, or at a move."""
    game, root = GameSnapshot(document, document.layout, number), hall_root(scene_of(context))
    stored.store(root, document)
    update_status(root, move=number)
    show(scene_of(context), layout_with_box(game.state))
    door = game.look.door if game.look else Door(game.state.side, FIRST_DOOR.number)
    choose_door(scene_of(context), door)
    if game.look:
        keyhole_view.enter(context, door)
    else:
        keyhole_view.leave_all()
    if not game.state.is_side_known:
        hide_keyhole(scene_of(context))


def commit(context: Context, move: Move) -> None:
    """Play a move, unless it is illegal. A look stays on show until the players have seen it."""
    game = GameSnapshot.now(context)
    turn.check_strays(game.state, game.layout)
    after = game.state.after(move)
    number = len(after.game.moves) if game.state.peek(move) else None
    show_game_at(context, after.saved_in(game.document), number)


@lru_cache(maxsize=2)
def _game_snapshot(snapshot: HallSnapshot) -> GameSnapshot:
    number = snapshot.status.move
    is_a_move = isinstance(number, int) and 0 <= number < len(history(snapshot.stored))
    return GameSnapshot(snapshot.stored, snapshot.layout, number if is_a_move else None)
