"""The ways into designing, and test-play there and back."""

from dataclasses import replace

from bpy.types import Context

from ....blender.own_models.backup import follow_play
from ....blender.pieces.arrange import move_pieces
from ....blender.pointers import scene_of
from ....blender.scene.status import update_status
from ....blender.scene.tags import hall_root
from ....model import Document, Message, Puzzle
from ....puzzle.grid.draft import Draft
from ....puzzle.grid.spots import free_pieces
from ...core import watch
from ...core.command import Command
from ...core.opening import open_document
from ...play.window.entering import enter_if_clicked
from ...sight import keyhole_view
from ..solve import attempt
from ..solve.changes import rearrange
from ..solve.hints.operators import count_hint
from . import editing


class PVPP_OT_new_puzzle(Command):
    """Design a puzzle, starting from an empty hall"""

    bl_idname, bl_label = "pvpp.new_puzzle", "New Puzzle"
    needs_hall, replaces_hall = False, True

    def run(self, context: Context) -> None:
        open_document(context, Document(puzzle=Puzzle()))


class PVPP_OT_design_from_hall(Command):
    """Design a puzzle, starting from this hall. A puzzle being solved shows its solution"""

    bl_idname, bl_label = "pvpp.design_from_hall", "Design From This Hall"

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        if snapshot.is_being_solved:
            if not attempt.is_solved(snapshot):
                count_hint(self, snapshot)
            back_to_designing(context)
            return
        # Waiting stock pieces are a click away. The designer's own are kept, to be placed.
        layout = snapshot.layout
        furniture = tuple(p for p in layout.furniture if p.pose or p.shape in layout.shapes)
        ghosts = tuple(ghost for ghost in layout.ghosts if ghost.pose)
        puzzle = Puzzle(free=tuple(piece.id for piece in furniture if piece.pose is None))
        editing.change(context, Draft(replace(layout, furniture=furniture, ghosts=ghosts), puzzle))


class PVPP_OT_test_play(Command):
    """Try the puzzle as a player would. The draft is kept as it is"""

    bl_idname, bl_label = "pvpp.test_play", "Test-Play"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return editing.next_need(editing.current(context))

    def run(self, context: Context) -> None:
        draft, root = editing.current(context), hall_root(scene_of(context))
        editing.change(context, draft)
        poses = {piece.id: piece.pose for piece in free_pieces(draft.layout, draft.puzzle)}
        update_status(root, solving=True, draft=poses)
        move_pieces(scene_of(context), draft.layout, dict.fromkeys(poses))
        follow_play(scene_of(context))
        attempt.forget()
        keyhole_view.leave_all()
        enter_if_clicked(self, context)


class PVPP_OT_end_test_play(Command):
    """Return to designing, with every piece as you left it"""

    bl_idname, bl_label = "pvpp.end_test_play", "Back to the Draft"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        is_tested = attempt.is_test_play(watch.required(context))
        return None if is_tested else Message("This puzzle is not being test-played")

    def run(self, context: Context) -> None:
        back_to_designing(context)


def back_to_designing(context: Context) -> None:
    snapshot = watch.required(context)
    draft = snapshot.stored.layout.with_poses(snapshot.status.draft or {})
    rearrange(scene_of(context), snapshot.layout, draft)
    update_status(hall_root(scene_of(context)), solving=None, draft=None)
    follow_play(scene_of(context))
