"""Asking for a hint, turning its pages, and following it."""

from bpy.props import BoolProperty
from bpy.types import Context

from .....blender.pieces.arrange import move_pieces
from .....blender.pointers import not_none, scene_of
from .....blender.scene.snapshot import HallSnapshot
from .....formats.packs.solved import mark_hint
from .....model import Message, PvppError, Work
from .....puzzle.analysis.hint import Hint, hint
from ....core import watch
from ....core.command import Command
from ....core.session import session
from ....core.work import LongCommand
from .. import attempt
from ..library import user_folder
from . import pages


def count_hint(command: Command, snapshot: HallSnapshot) -> None:
    """Remember that the player had help with the puzzle being solved."""
    if not attempt.is_test_play(snapshot):
        try:
            mark_hint(user_folder(), snapshot.stored)
        except PvppError as error:
            command.warn(Message("The hint can't be remembered. {cause}", cause=error.message))


class PVPP_OT_hint(LongCommand):
    """Show one step towards the solution, from where you are"""

    bl_idname, bl_label, bl_options = "pvpp.hint", "Hint", set()

    gradual: BoolProperty(
        name="Gradual",
        description="Begin with where to look, and keep the move for last",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        snapshot = watch.required(context)
        if attempt.is_solved(snapshot):
            return Message("You have solved it already")
        return attempt.tampering(snapshot)

    def work(self, context: Context) -> Work[Hint]:
        snapshot = watch.required(context)
        return hint(snapshot.layout, snapshot.stored.required_puzzle, snapshot.stored.layout)

    def done(self, context: Context, step: Hint) -> Message:
        snapshot = watch.required(context)
        if step.piece is None:
            step = Hint(Message("Every piece is in a good place: click Am I Hidden?"))
        else:
            count_hint(self, snapshot)
        told = pages.pages_of(snapshot.layout, step)
        pages_left = len(told) - 1 if self.gradual or self.options.is_invoke else 0
        session.verdict, session.hint = None, (snapshot, step, pages_left)
        return told[-1 - pages_left].text


class PVPP_OT_turn_hint(Command):
    """Go on with the hint, or back: where to look, why, and then the move"""

    bl_idname, bl_label, bl_options = "pvpp.turn_hint", "More of the Hint", set()

    backwards: BoolProperty(
        name="Backwards", description="Go to the one before", options={"SKIP_SAVE"}
    )

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if attempt.hint(watch.required(context)) else Message("Ask for a hint first")

    def run(self, context: Context) -> None:
        then, step, pages_left = not_none(session.hint)
        pages_left += 1 if self.backwards else -1
        if 0 <= pages_left < len(pages.pages_of(then.layout, step)):
            session.hint = then, step, pages_left


class PVPP_OT_follow_hint(Command):
    """Move the piece as the hint says"""

    bl_idname, bl_label = "pvpp.follow_hint", "Do It for Me"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        step = attempt.hint(watch.required(context))
        return None if step and step.piece else Message("Ask for a hint first")

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        step = not_none(attempt.hint(snapshot))
        move_pieces(scene_of(context), snapshot.layout, {not_none(step.piece): step.pose})
