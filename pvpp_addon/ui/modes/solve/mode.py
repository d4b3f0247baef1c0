"""Solving a puzzle."""

from ....model import Message
from ...core.mode import LeaveButton, Mode
from ...placing.layer import show_held
from ..hall.build import open_plain_hall
from .layer import show_puzzle
from .play.screen import show_solving
from .snapping import players_handling

SOLVE = Mode(
    "solve",
    applies=lambda snapshot: snapshot.is_being_solved,
    panels={"solve", "notices", "puzzles", "share"},
    operators={
        *("am_i_hidden", "hint", "follow_hint", "restart_puzzle", "restore_puzzle"),
        *("design_from_hall", "end_test_play", "next_catch", "turn_hint", "undo_move"),
    },
    refusal=Message("This can't be done while a puzzle is being solved"),
    layers=(show_held, show_puzzle),
    screen=show_solving,
    handling=players_handling,
    shows_sight=lambda _: False,
    stays_at_keyhole=lambda _: False,
    leave_button=LeaveButton(Message("Stop Solving"), open_plain_hall),
)
