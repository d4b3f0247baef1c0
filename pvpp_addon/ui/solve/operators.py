"""What a player can do with a puzzle, besides placing its pieces."""

from bpy.types import Context

from ...blender.arrange import move_pieces
from ...blender.reading import Reading
from ...files.solved import mark_solved
from ...model.message import Message, PvppError
from ...model.progress import Work
from ...model.puzzle import PuzzleKind
from ...puzzle.analysis.hint import Hint, hint
from ...puzzle.grid.attempt import judge
from ...puzzle.grid.spots import free_pieces, snap, spot_of, unsolved
from .. import watch
from ..command import Command
from ..session import session
from ..work import LongCommand
from . import attempt
from .changes import rearrange
from .library import user_folder


class PVPP_OT_am_i_hidden(Command):
    """Look from every watching door, to see whether the puzzle is solved"""

    bl_idname, bl_label = "pvpp.am_i_hidden", "Am I Hidden?"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        reading = watch.required(context)
        if attempt.waiting(reading):
            return Message("Put every piece in the hall first")
        return attempt.tampering(reading)

    def run(self, context: Context) -> Message:
        _snap_strays(context, watch.required(context))
        reading = watch.required(context)
        verdict = judge(reading.layout, reading.stored.puzzle)
        session.verdict = reading, verdict
        if verdict.solved and not attempt.is_test_play(reading):
            try:
                mark_solved(user_folder(), reading.stored)
            except PvppError as error:
                lost = Message("It can't be remembered as solved. {cause}", cause=error.message)
                self.warn(lost)
        return verdict.messages[0]


class PVPP_OT_hint(LongCommand):
    """Show one step towards the solution, from where you are"""

    bl_idname, bl_label, bl_options = "pvpp.hint", "Hint", set()

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        reading = watch.required(context)
        if attempt.is_solved(reading):
            return Message("You have solved it already")
        return attempt.tampering(reading)

    def work(self, context: Context) -> Work[Hint]:
        reading = watch.required(context)
        return hint(reading.layout, reading.stored.puzzle, reading.stored.layout)

    def done(self, context: Context, step: Hint) -> Message:
        if step.piece is None:
            step = Hint(Message("Every piece is in a good place: click Am I Hidden?"))
        session.verdict, session.hint = None, (watch.required(context), step)
        return step.message


class PVPP_OT_follow_hint(Command):
    """Move the piece as the hint says"""

    bl_idname, bl_label = "pvpp.follow_hint", "Do It for Me"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        step = attempt.hint(watch.required(context))
        return None if step and step.piece else Message("Ask for a hint first")

    def run(self, context: Context) -> None:
        reading = watch.required(context)
        step = attempt.hint(reading)
        move_pieces(context.scene, reading.layout, {step.piece: step.pose})


class PVPP_OT_restart_puzzle(Command):
    """Send the pieces back beside the board"""

    bl_idname, bl_label = "pvpp.restart_puzzle", "Start Over"

    def run(self, context: Context) -> None:
        reading = watch.required(context)
        start = unsolved(reading.stored.layout, reading.stored.puzzle)
        rearrange(context.scene, reading.layout, start)
        attempt.forget()


class PVPP_OT_restore_puzzle(Command):
    """Undo what was done to the puzzle itself. The pieces that you have placed stay"""

    bl_idname, bl_label = "pvpp.restore_puzzle", "Restore the Puzzle"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        return None if attempt.tampering(watch.required(context)) else Message("No piece needs it")

    def run(self, context: Context) -> None:
        reading = watch.required(context)
        rearrange(context.scene, reading.layout, attempt.as_set(reading))


def _snap_strays(context: Context, reading: Reading) -> None:
    """Blender's own G and R know nothing of the cells."""
    layout, puzzle = reading.layout, reading.stored.puzzle
    if puzzle.kind is PuzzleKind.GRID:
        strays = (piece for piece in free_pieces(layout, puzzle) if not spot_of(layout, piece))
        move_pieces(context.scene, layout, {p.id: snap(layout, p, p.pose) for p in strays})
