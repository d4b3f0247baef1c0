"""Playing a game, and stepping through one that is over."""

from dataclasses import replace

from ....blender.scene.snapshot import HallSnapshot
from ....games.replay import state_of
from ....model import Message
from ...core.mode import LeaveButton, Mode
from ...placing.layer import show_held
from ...sight.layer import show_sight
from ..hall.build import open_plain_hall
from .handling import TurnHandling
from .layer import show_game
from .play.screen import game_screen
from .snapshot import GameSnapshot


def _is_in_progress(snapshot: HallSnapshot) -> bool:
    return bool(snapshot.stored.game and state_of(snapshot.stored).to_play)


GAME = Mode(
    "game",
    applies=_is_in_progress,
    panels={"game", "notices", "sight", "share", "hall"},
    operators={
        *("end_turn", "roll_die", "choose_move", "play_bot", "put_back", "settle_turn"),
        *("take_back", "continue_game", "show_move", "play_again"),
    },
    refusal=Message("This can't be done during a game"),
    layers=(show_game, show_held, show_sight),
    screen=game_screen,
    handling=lambda snapshot: TurnHandling(GameSnapshot.of(snapshot)),
    shows_sight=lambda snapshot: (
        GameSnapshot.of(snapshot).state.game.coach and snapshot.status.move is None
    ),
    stays_at_keyhole=lambda snapshot: GameSnapshot.of(snapshot).look is not None,
    leave_button=LeaveButton(Message("Quit Game"), open_plain_hall),
)
REVIEW = replace(
    GAME,
    name="review",
    applies=lambda snapshot: snapshot.stored.game is not None,
    shows_sight=lambda snapshot: snapshot.status.move is None,
    leave_button=LeaveButton(Message("Leave Game"), open_plain_hall),
)
