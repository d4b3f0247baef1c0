"""The solution of a free-hand puzzle: recorded by its author, and judged again after each edit."""

from bpy.types import Context

from ....blender.pieces.arrange import move_pieces
from ....blender.pointers import scene_of
from ....blender.scene.snapshot import HallSnapshot
from ....model import Message, PuzzleKind, PvppError
from ....puzzle.grid.attempt import Attempt, judge
from ....puzzle.grid.spots import free_pieces
from ...core import watch
from ...core.command import Command
from . import editing
from .background import answer, in_one_step


def proof(snapshot: HallSnapshot) -> Attempt | None:
    """How the recorded poses fare in a draft that lacks nothing. None while they are judged."""
    puzzle = snapshot.document.required_puzzle
    layout = snapshot.layout.with_poses({key: snapshot.recorded.get(key) for key in puzzle.free})
    return answer("proof", (layout, puzzle), lambda: in_one_step(lambda: judge(layout, puzzle)))


def is_on_show(snapshot: HallSnapshot) -> bool:
    return all(snapshot.layout.piece(key).pose == pose for key, pose in snapshot.recorded.items())


class PVPP_OT_record_solution(Command):
    """Keep the free pieces' poses as the proof that this puzzle can be solved"""

    bl_idname, bl_label = "pvpp.record_solution", "Record Solution"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        draft = editing.current(context)
        if draft.puzzle.kind is PuzzleKind.GRID:
            return Message("A grid puzzle needs no record: Check Puzzle finds its solutions")
        return editing.next_need(draft)

    def run(self, context: Context) -> Message:
        draft = editing.current(context)
        attempt = judge(draft.layout, draft.puzzle)
        if not attempt.solved:
            raise PvppError(Message("This is no solution. {cause}", cause=attempt.messages[0]))
        poses = {p.id: p.pose for p in free_pieces(draft.layout, draft.puzzle) if p.pose}
        editing.change(context, draft, poses)
        return Message("The solution is recorded")


class PVPP_OT_show_recorded_solution(Command):
    """Put the free pieces back where you recorded them"""

    bl_idname, bl_label = "pvpp.show_recorded_solution", "Show Recorded Solution"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if watch.required(context).recorded else Message("No solution is recorded")

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        move_pieces(scene_of(context), snapshot.layout, snapshot.recorded)
