"""Bots at the table. Each move is a short operator and one undo step.

Only a click sets them going, so after an undo, a load or Esc they wait.
"""

import time

import bpy
from bpy.types import Context, Operator

from ....blender.pointers import window_manager
from ....bots.thinking import thinking
from ....games.common.state import State
from ....games.common.turn import check_strays
from ....games.match import think
from ....model import Message, Move, Work
from ...core import viewport, watch, work
from ...core.session import session
from ...core.work import LongCommand
from ...play.frame import screen_of
from ...play.window.status import is_on
from . import words
from .snapshot import GameSnapshot, commit

# In seconds. These pace the window, and have no bearing on a move.
_TIME_TO_REDRAW = 0.05
_TIME_TO_WATCH = 0.9
_TIME_TO_LOOK_AGAIN = 0.2
_NAP = 0.02


class PVPP_OT_play_bot(LongCommand):
    """Let the bot whose turn it is make its move"""

    bl_idname, bl_label = "pvpp.play_bot", "Let the Bot Play"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if GameSnapshot.now(context).is_bots_turn else Message("It is not a bot's turn")

    def work(self, context: Context) -> Work[Move]:
        game = GameSnapshot.now(context)
        check_strays(game.state, game.layout)
        return (_think_slowly if _was_clicked(self) else think)(game.state)

    def done(self, context: Context, move: Move) -> Message:
        commit(context, move)
        wake_bots(self, context)
        return words.last_move(GameSnapshot.now(context))


def wake_bots(operator: Operator, context: Context) -> None:
    """If a bot is to play, start it once this operator has ended."""
    if _was_clicked(operator) and GameSnapshot.now(context).is_bots_turn:
        session.start_timer(_start_bot, _TIME_TO_REDRAW)


def is_waiting(game: GameSnapshot) -> bool:
    """Whether a bot is to play, and needs a click to start."""
    return game.is_bots_turn and not (work.progress() or bpy.app.timers.is_registered(_start_bot))


def _was_clicked(operator: Operator) -> bool:
    return operator.options.is_invoke and not bpy.app.background


def _start_bot() -> float | None:
    """A timer. In the play view, the bot first lets the last move be seen to its end."""
    play_bot = bpy.ops.pvpp.play_bot  # type: ignore[attr-defined]
    for window in window_manager().windows:
        with bpy.context.temp_override(window=window):
            area = viewport.view_area(bpy.context)
        with bpy.context.temp_override(window=window, area=area):
            if area and play_bot.poll() and GameSnapshot.now(bpy.context).problem is None:
                if is_on(bpy.context) and screen_of(bpy.context).timeline.running:
                    return _TIME_TO_LOOK_AGAIN
                play_bot("INVOKE_DEFAULT", True)
                break
    watch.redraw()
    return None


def _think_slowly(state: State) -> Work[Move]:
    """Think, and wait a little, so that people can follow one bot's move before the next."""
    until = time.monotonic() + _TIME_TO_WATCH
    move = yield from think(state)
    while time.monotonic() < until:
        time.sleep(_NAP)
        yield thinking(state.acting.colour, 1 - max(until - time.monotonic(), 0) / _TIME_TO_WATCH)
    return move
