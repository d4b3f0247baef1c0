"""Playing a game, and stepping through one that is over."""

from dataclasses import replace

from ...blender.reading import Reading
from ...games.replay import state_of
from ...model.message import Message
from ..hall.build import open_plain_hall
from ..mode import Mode, WayOut
from ..placing.layer import show_held
from ..sight.layer import show_sight
from .handling import TurnHandling
from .layer import show_game
from .table import Table


def _is_in_progress(reading: Reading) -> bool:
    return bool(reading.stored.game and state_of(reading.stored).to_play)


GAME = Mode(
    "game",
    applies=_is_in_progress,
    panels={"game", "notices", "sight", "share", "hall"},
    operators={
        *("end_turn", "roll_die", "choose_move", "play_bot", "put_back", "settle_turn"),
        *("take_back", "continue_game", "show_move"),
    },
    refusal=Message("This can't be done during a game"),
    layers=(show_game, show_held, show_sight),
    handling=lambda reading: TurnHandling(Table.of(reading)),
    shows_sight=lambda reading: Table.of(reading).state.game.coach and reading.status.move is None,
    stays_at_keyhole=lambda reading: Table.of(reading).look is not None,
    way_out=WayOut(Message("Quit Game"), open_plain_hall),
)
REVIEW = replace(
    GAME,
    name="review",
    applies=lambda reading: reading.stored.game is not None,
    shows_sight=lambda reading: reading.status.move is None,
    way_out=WayOut(Message("Leave Game"), open_plain_hall),
)
