"""Going on after a look, and stepping through a finished game."""

from bpy.props import IntProperty
from bpy.types import Context

from ...model.message import Message, PvppError
from ..command import Command
from . import words
from .bots import wake_bots
from .table import Table, lay


class PVPP_OT_continue_game(Command):
    """Return to the game as it stands. Ghosts that were caught go into the box"""

    bl_idname, bl_label = "pvpp.continue_game", "Continue"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        return Message("No move is on show") if Table.now(context).number is None else None

    def run(self, context: Context) -> Message:
        lay(context, Table.now(context).document)
        wake_bots(self, context)
        return words.headline(Table.now(context))


class PVPP_OT_show_move(Command):
    """Show the hall at this move of the game"""

    bl_idname, bl_label = "pvpp.show_move", "Show Move"

    number: IntProperty(
        name="Move", description="Counted from 1; 0 is the opening", min=0, options={"SKIP_SAVE"}
    )

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        table = Table.now(context)
        return None if table.is_over or table.look else Message("Finish the game first")

    def run(self, context: Context) -> None:
        table = Table.now(context)
        if self.number > len(table.moves):
            raise PvppError(Message("The last move is number {last}", last=len(table.moves)))
        if not table.is_over and self.number != table.number:
            raise PvppError(Message("Finish the game first"))
        lay(context, table.document, self.number)
