"""The ways into designing, and test-play there and back."""

from dataclasses import replace

import numpy as np
from bpy.types import Context

from ...blender import stored
from ...blender.arrange import move_pieces
from ...blender.reading import SOLVING, Use
from ...blender.tags import hall_root
from ...model.arrays import as_point
from ...model.document import Document
from ...model.message import Message
from ...model.pose import Pose
from ...model.puzzle import Puzzle
from ...puzzle.grid.draft import Draft
from ...puzzle.grid.spots import free_pieces
from .. import keyhole_view, watch
from ..command import Command
from ..opening import open_document
from ..solve import attempt
from ..solve.changes import rearrange
from . import editing


class PVPP_OT_new_puzzle(Command):
    """Design a puzzle, starting from an empty hall"""

    bl_idname, bl_label = "pvpp.new_puzzle", "New Puzzle"
    uses, replaces_hall = None, True

    def run(self, context: Context) -> None:
        open_document(context, Document(puzzle=Puzzle()))


class PVPP_OT_design_from_hall(Command):
    """Design a puzzle, starting from this hall. A puzzle being solved shows its solution"""

    bl_idname, bl_label = "pvpp.design_from_hall", "Design From This Hall"
    uses = {Use.HALL, Use.SOLVE}

    def run(self, context: Context) -> None:
        reading = watch.required(context)
        if reading.use is Use.SOLVE:
            _back_to_designing(context)
            return
        # Waiting stock pieces are a click away. The designer's own are kept, to be placed.
        layout = reading.layout
        furniture = tuple(p for p in layout.furniture if p.pose or p.shape in layout.shapes)
        ghosts = tuple(ghost for ghost in layout.ghosts if ghost.pose)
        puzzle = Puzzle(free=tuple(piece.id for piece in furniture if piece.pose is None))
        editing.change(context, Draft(replace(layout, furniture=furniture, ghosts=ghosts), puzzle))


class PVPP_OT_test_play(Command):
    """Try the puzzle as a player would. The draft is kept as it is"""

    bl_idname, bl_label = "pvpp.test_play", "Test-Play"
    uses = {Use.DESIGN}

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        return editing.lack(editing.current(context))

    def run(self, context: Context) -> None:
        draft, root = editing.current(context), hall_root(context.scene)
        editing.change(context, draft)
        poses = {
            piece.id: piece.pose and (piece.pose.location, piece.pose.rotation)
            for piece in free_pieces(draft.layout, draft.puzzle)
        }
        stored.set_extra(root, attempt.DRAFT, poses)
        stored.set_extra(root, SOLVING, True)
        move_pieces(context.scene, draft.layout, dict.fromkeys(poses))
        attempt.forget()
        keyhole_view.leave_all()


class PVPP_OT_end_test_play(Command):
    """Return to designing, with every piece as you left it"""

    bl_idname, bl_label = "pvpp.end_test_play", "Back to the Draft"
    uses = {Use.SOLVE}

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        if attempt.is_test_play(watch.required(context)):
            return None
        return Message("This puzzle is not being test-played")

    def run(self, context: Context) -> None:
        _back_to_designing(context)


def _back_to_designing(context: Context) -> None:
    reading, root = watch.required(context), hall_root(context.scene)
    try:
        poses = {
            key: pose and Pose(*map(as_point, np.array(pose, dtype=float)))
            for key, pose in reading.extras.get(attempt.DRAFT, {}).items()
        }
    except (AttributeError, TypeError, ValueError) as error:
        raise stored.damaged(root) from error
    rearrange(context.scene, reading.layout, reading.stored.layout.with_poses(poses))
    stored.set_extra(root, attempt.DRAFT, None)
    stored.set_extra(root, SOLVING, None)
