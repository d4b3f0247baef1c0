"""A person's turn: ending it, mending it, rolling the die, and taking a move back."""

from bpy.props import IntProperty
from bpy.types import Context, OperatorProperties

from ...blender.arrange import move_pieces, show
from ...blender.parking import table_of
from ...games.common.turn import move_shown, strays
from ...games.replay import taken_back
from ...model.hall import WIDTH
from ...model.message import Message, PvppError
from ...rules.dropping import set_down
from ...rules.problem import Rule
from .. import work
from ..command import Command
from ..text import shown
from . import words
from .bots import wake_bots
from .table import Table, commit, lay

#: The problems that letting go of a piece mends.
UNSETTLED = {Rule.INSIDE_HALL, Rule.NOT_SUNK, Rule.RESTING, Rule.GHOST_STANDING}


def _refusal_unless(is_offered: object, table: Table) -> Message | None:
    return table.refusal or (None if is_offered else table.state.prompt)


class PVPP_OT_end_turn(Command):
    """Check the hall against the rules, and hand on to the next player"""

    bl_idname, bl_label = "pvpp.end_turn", "End Turn"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        table = Table.now(context)
        return _refusal_unless(table.turn.button, table)

    def run(self, context: Context) -> Message:
        table = Table.now(context)
        commit(context, move_shown(table.state, table.layout))
        wake_bots(self, context)
        return words.told(Table.now(context))


class PVPP_OT_roll_die(Command):
    """Roll the die, and look through that door's keyhole"""

    bl_idname, bl_label = "pvpp.roll_die", "Roll the Die"

    number: IntProperty(
        name="Number",
        description="What a real die shows, or 0 for the game's own",
        min=0,
        max=WIDTH,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        real = Message("You rolled {number} on a real die", number=properties.number)
        return shown(real) if properties.number else ""

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        table = Table.now(context)
        return _refusal_unless(table.state.chance, table)

    def run(self, context: Context) -> Message:
        chance = Table.now(context).state.chance
        assert chance
        commit(context, chance.by_number.get(self.number, chance.seeded))
        wake_bots(self, context)
        return words.headline(Table.now(context))


class PVPP_OT_choose_move(Command):
    """Make this move"""

    bl_idname, bl_label = "pvpp.choose_move", "Choose Move"

    number: IntProperty(
        name="Number",
        description="Which of the moves that the panel offers, from 1",
        default=1,
        min=1,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        table = Table.now(context)
        return _refusal_unless(table.turn.choices, table)

    def run(self, context: Context) -> Message:
        moves = list(Table.now(context).turn.choices.values())
        if self.number > len(moves):
            raise PvppError(Message("The last move is number {last}", last=len(moves)))
        commit(context, moves[self.number - 1])
        wake_bots(self, context)
        return words.told(Table.now(context))


class PVPP_OT_put_back(Command):
    """Put back the pieces that may not be moved, or else all that you have moved this turn"""

    bl_idname, bl_label = "pvpp.put_back", "Put Back"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        return None if Table.now(context).changed else Message("No piece has been moved")

    def run(self, context: Context) -> Message:
        table = Table.now(context)
        ids = strays(table.state, table.layout) or table.changed
        show(context.scene, table_of(table.state), only=ids)
        return Message("Put back: {ids}", ids=ids)


class PVPP_OT_settle_turn(Command):
    """Let what you have moved this turn come to rest inside the hall, as near as it can"""

    bl_idname, bl_label = "pvpp.settle_turn", "Set Down"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        problem = Table.now(context).problem
        return None if problem and problem.rule in UNSETTLED else Message("No piece needs it")

    def run(self, context: Context) -> None:
        table = Table.now(context)
        layout = table.layout
        for key in table.placed:
            layout = set_down(layout, key)
        move_pieces(context.scene, layout, {key: layout.piece(key).pose for key in table.placed})


class PVPP_OT_take_back(Command):
    """Return to just before the last move that a person made"""

    bl_idname, bl_label = "pvpp.take_back", "Take Back"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        earlier = taken_back(Table.now(context).document)
        return None if earlier else Message("No person has made a move yet")

    def run(self, context: Context) -> Message:
        work.stop()
        lay(context, taken_back(Table.now(context).document))
        return words.headline(Table.now(context))
