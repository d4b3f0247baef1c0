"""A person's turn: ending it, mending it, rolling the die, and taking a move back."""

from bpy.props import IntProperty
from bpy.types import Context, OperatorProperties

from ....blender.pieces.arrange import move_pieces, show
from ....blender.pieces.parking import layout_with_box
from ....blender.pointers import not_none, scene_of
from ....games.common.turn import move_from_layout, strays
from ....games.replay import taken_back
from ....model import WIDTH, Message, Move, PvppError
from ....rules.dropping import set_down
from ....rules.problem import Rule
from ...core import work
from ...core.command import Command
from ...core.text import translated
from . import words
from .bots import wake_bots
from .snapshot import GameSnapshot, commit, show_game_at

#: The problems that letting go of a piece mends.
UNSETTLED = {Rule.INSIDE_HALL, Rule.NOT_SUNK, Rule.RESTING, Rule.GHOST_STANDING}


def _refusal_unless(is_offered: object, game: GameSnapshot) -> Message | None:
    return game.refusal or (None if is_offered else game.state.prompt)


def _play(operator: Command, context: Context, move: Move) -> GameSnapshot:
    commit(context, move)
    wake_bots(operator, context)
    return GameSnapshot.now(context)


class PVPP_OT_end_turn(Command):
    """Check the hall against the rules, and hand on to the next player"""

    bl_idname, bl_label = "pvpp.end_turn", "End Turn"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        game = GameSnapshot.now(context)
        return _refusal_unless(game.turn.button, game)

    def run(self, context: Context) -> Message:
        game = GameSnapshot.now(context)
        return words.last_move(_play(self, context, move_from_layout(game.state, game.layout)))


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
        return translated(real) if properties.number else ""

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        game = GameSnapshot.now(context)
        return _refusal_unless(game.state.chance, game)

    def run(self, context: Context) -> Message:
        chance = not_none(GameSnapshot.now(context).state.chance)
        move = chance.by_number.get(self.number, chance.seeded)
        return words.last_move(_play(self, context, move))  # Who is caught is for them to find.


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
    def refusal(cls, context: Context) -> Message | None:
        game = GameSnapshot.now(context)
        return _refusal_unless(game.turn.choices, game)

    def run(self, context: Context) -> Message:
        moves = list(GameSnapshot.now(context).turn.choices.values())
        if self.number > len(moves):
            raise PvppError(Message("The last move is number {last}", last=len(moves)))
        return words.last_move(_play(self, context, moves[self.number - 1]))


class PVPP_OT_put_back(Command):
    """Put back the pieces that may not be moved, or else all that you have moved this turn"""

    bl_idname, bl_label = "pvpp.put_back", "Put Back"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if GameSnapshot.now(context).changed else Message("No piece has been moved")

    def run(self, context: Context) -> Message:
        game = GameSnapshot.now(context)
        ids = strays(game.state, game.layout) or game.changed
        show(scene_of(context), layout_with_box(game.state), only=ids)
        return Message("Put back: {ids}", ids=ids)


class PVPP_OT_settle_turn(Command):
    """Let what you have moved this turn come to rest inside the hall, as near as it can"""

    bl_idname, bl_label = "pvpp.settle_turn", "Set Down"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        problem = GameSnapshot.now(context).problem
        return None if problem and problem.rule in UNSETTLED else Message("No piece needs it")

    def run(self, context: Context) -> None:
        game = GameSnapshot.now(context)
        layout = game.layout
        for key in game.placed:
            layout = set_down(layout, key)
        move_pieces(scene_of(context), layout, {key: layout.piece(key).pose for key in game.placed})


class PVPP_OT_take_back(Command):
    """Return to just before the last move that a person made"""

    bl_idname, bl_label = "pvpp.take_back", "Take Back"
    repeats = True

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        earlier = taken_back(GameSnapshot.now(context).document)
        return None if earlier else Message("No person has made a move yet")

    def run(self, context: Context) -> Message:
        work.stop()
        show_game_at(context, not_none(taken_back(GameSnapshot.now(context).document)))
        return words.headline(GameSnapshot.now(context))
