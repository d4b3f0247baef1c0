"""What a player can do with a puzzle, besides placing its pieces."""

from bpy.props import BoolProperty
from bpy.types import Context

from ....blender.pieces.arrange import move_pieces
from ....blender.pointers import not_none, scene_of
from ....blender.scene.snapshot import HallSnapshot
from ....formats.packs.solved import mark_solved
from ....model import Message, PuzzleKind, PvppError
from ....puzzle.grid.attempt import judge
from ....puzzle.grid.spots import free_pieces, snap, spot_of, unsolved
from ...core import watch
from ...core.command import Command
from ...core.session import session
from . import attempt, showing
from .browsing import begin_attempt
from .changes import rearrange
from .library import user_folder


class PVPP_OT_am_i_hidden(Command):
    """Look from every watching door, to see whether the puzzle is solved"""

    bl_idname, bl_label = "pvpp.am_i_hidden", "Am I Hidden?"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        snapshot = watch.required(context)
        if attempt.waiting(snapshot):
            return Message("Put every piece in the hall first")
        return attempt.tampering(snapshot)

    def run(self, context: Context) -> Message:
        _snap_strays(context, watch.required(context))
        snapshot = watch.required(context)
        verdict = judge(snapshot.layout, snapshot.stored.required_puzzle)
        session.verdict = snapshot, verdict
        showing.change(catch=0, is_at_catch=True, door=None)
        if verdict.solved and not attempt.is_test_play(snapshot):
            try:
                mark_solved(user_folder(), snapshot.stored, snapshot.status.hints or 0)
            except PvppError as error:
                self.warn(Message("It can't be remembered as solved. {cause}", cause=error.message))
        return verdict.messages[0]


class PVPP_OT_next_catch(Command):
    """Show another ghost that a door sees"""

    bl_idname, bl_label, bl_options = "pvpp.next_catch", "Next Catch", set()
    repeats = True

    backwards: BoolProperty(
        name="Backwards", description="Go to the one before", options={"SKIP_SAVE"}
    )

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        is_caught = showing.catch(watch.required(context))
        return None if is_caught else Message("No ghost has been caught")

    def run(self, context: Context) -> None:
        showing.change(catch=showing.now().catch + (-1 if self.backwards else 1))


class PVPP_OT_undo_move(Command):
    """Take back your last move in the play view"""

    bl_idname, bl_label = "pvpp.undo_move", "Undo Move"
    repeats = True

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        has_moved = attempt.earlier_layout(watch.required(context))
        return None if has_moved else Message("There is no move to undo")

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        rearrange(scene_of(context), snapshot.layout, not_none(attempt.earlier_layout(snapshot)))


class PVPP_OT_restart_puzzle(Command):
    """Send the pieces back beside the board"""

    bl_idname, bl_label = "pvpp.restart_puzzle", "Start Over"

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        start = unsolved(snapshot.stored.layout, snapshot.stored.required_puzzle)
        rearrange(scene_of(context), snapshot.layout, start)
        begin_attempt(context)
        session.verdict = session.hint = None


class PVPP_OT_restore_puzzle(Command):
    """Undo what was done to the puzzle itself. The pieces that you have placed stay"""

    bl_idname, bl_label = "pvpp.restore_puzzle", "Restore the Puzzle"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if attempt.tampering(watch.required(context)) else Message("No piece needs it")

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        rearrange(scene_of(context), snapshot.layout, attempt.as_set(snapshot))


def _snap_strays(context: Context, snapshot: HallSnapshot) -> None:
    """Snap to the cells the pieces that Blender's own G and R have left off them."""
    layout, puzzle = snapshot.layout, snapshot.stored.required_puzzle
    if puzzle.kind is PuzzleKind.GRID:
        strays = (piece for piece in free_pieces(layout, puzzle) if not spot_of(layout, piece))
        poses = {piece.id: snap(layout, piece, piece.pose) for piece in strays if piece.pose}
        move_pieces(scene_of(context), layout, poses)
