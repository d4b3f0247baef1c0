"""Going on after a look, and stepping through a finished game."""

from bpy.props import IntProperty
from bpy.types import Context

from ....model import Message, PvppError
from ...core.command import Command
from . import words
from .bots import wake_bots
from .snapshot import GameSnapshot, show_game_at


class PVPP_OT_continue_game(Command):
    """Return to the game as it stands. Ghosts that were caught go into the box"""

    bl_idname, bl_label = "pvpp.continue_game", "Continue"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return Message("No move is on show") if GameSnapshot.now(context).number is None else None

    def run(self, context: Context) -> Message:
        show_game_at(context, GameSnapshot.now(context).document)
        wake_bots(self, context)
        return words.headline(GameSnapshot.now(context))


class PVPP_OT_show_move(Command):
    """Show the hall at this move of the game"""

    bl_idname, bl_label = "pvpp.show_move", "Show Move"
    repeats = True

    number: IntProperty(
        name="Move", description="Counted from 1; 0 is the opening", min=0, options={"SKIP_SAVE"}
    )

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        game = GameSnapshot.now(context)
        return None if game.is_over or game.look else Message("Finish the game first")

    def run(self, context: Context) -> None:
        game = GameSnapshot.now(context)
        if self.number > len(game.moves):
            raise PvppError(Message("The last move is number {last}", last=len(game.moves)))
        if not game.is_over and self.number != game.number:
            raise PvppError(Message("Finish the game first"))
        show_game_at(context, game.document, self.number)
