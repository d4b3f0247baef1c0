"""What is wrong with the hall: broken placement rules, and notices about its objects."""

from functools import lru_cache

from bpy.types import Context, UILayout

from ....blender.pieces.arrange import move_pieces
from ....blender.pointers import scene_of
from ....blender.scene.build import restore
from ....blender.scene.snapshot import HallSnapshot
from ....blender.scene.tags import ID, find_root, root_above, roots, use_root
from ....model import Layout, Message, Pose, Progress, Work
from ....model.progress import subtask
from ....rules.dropping import set_down
from ....rules.placement import problems
from ....rules.problem import Problem, Rule
from ....rules.settling import SETTING_DOWN, settling
from ...core import watch
from ...core.command import Command
from ...core.panel import HallPanel, Order
from ...core.session import session
from ...core.text import label, paragraph
from ...core.work import LongCommand
from ...overlay.sketch import BAD, Sketch
from ...overlay.symbols import flag

_MOST_LISTED = 4


def problems_now(context: Context, snapshot: HallSnapshot) -> tuple[Problem, ...]:
    """The broken rules. None during a drag, or in a game or a puzzle, which have own checks."""
    if snapshot.is_being_played or watch.is_dragging(context) or session.held:
        return ()
    return _problems(snapshot.layout)


@lru_cache(maxsize=4)
def _problems(layout: Layout) -> tuple[Problem, ...]:
    return problems(layout)


def _droppable(found: tuple[Problem, ...]) -> list[str]:
    """The pieces that Set Down can mend. Only the user can say which of two ghosts is to move."""
    mendable = (problem for problem in found if problem.rule is not Rule.GHOSTS_APART)
    return list(dict.fromkeys(key for problem in mendable for key in problem.pieces))


def _restorable(snapshot: HallSnapshot) -> tuple[str, ...]:
    return tuple(piece for notice in snapshot.notices for piece in notice.restorable)


class PVPP_OT_restore_pieces(Command):
    """Give altered ghosts their shape again, and bring back deleted pieces"""

    bl_idname, bl_label = "pvpp.restore_pieces", "Restore"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if _restorable(watch.required(context)) else Message("No piece needs it")

    def run(self, context: Context) -> Message:
        ids = _restorable(watch.required(context))
        restore(scene_of(context), ids)
        return Message("Restored: {ids}", ids=ids)


class PVPP_OT_set_down(LongCommand):
    """Let the pieces that break a rule come to rest inside the hall, as near as they can"""

    bl_idname, bl_label = "pvpp.set_down", "Set Down"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        snapshot = watch.required(context)
        return None if _droppable(problems_now(context, snapshot)) else Message("No piece needs it")

    def work(self, context: Context) -> Work[dict[str, Pose | None]]:
        active = context.active_object.get(ID) if context.active_object else None
        return _setting_down(watch.required(context).layout, active)

    def done(self, context: Context, poses: dict[str, Pose | None]) -> None:
        move_pieces(scene_of(context), watch.required(context).layout.with_poses(poses), poses)


def _setting_down(layout: Layout, first: object) -> Work[dict[str, Pose | None]]:
    """What the user has just moved gives way `first`, and the others only if they still must."""
    poses = {}
    keys = sorted(_droppable(_problems(layout)), key=lambda key: key != first)
    for done, key in enumerate(keys):
        yield Progress(SETTING_DOWN, done / (len(keys) + 1))
        if key in _droppable(_problems(layout)):
            layout = set_down(layout, key)
            poses[key] = layout.piece(key).pose
    settled = yield from subtask(settling(layout), len(keys) / (len(keys) + 1), 1.0)
    return poses | {placement.piece: placement.pose for placement in settled}


class PVPP_OT_use_hall(Command):
    """Of the scene's halls, work with the one that the active object belongs to"""

    bl_idname, bl_label = "pvpp.use_hall", "Use Selected Hall"
    needs_hall = False

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        root = context.active_object and root_above(context.active_object)
        if root is None or root == find_root(scene_of(context)):
            return Message("Click a piece of another hall first")
        return None

    def run(self, context: Context) -> None:
        if root := context.active_object and root_above(context.active_object):
            use_root(scene_of(context), root)


class PVPP_PT_notices(HallPanel):
    bl_label, bl_order = "Needs Attention", Order.NOTICES

    @classmethod
    def has_content(cls, context: Context) -> bool:
        snapshot = watch.required(context)
        return bool(snapshot.notices or problems_now(context, snapshot))

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        for notice in snapshot.notices:
            box = layout.box()
            paragraph(box, context, notice.message, "INFO")
            if notice.restorable:
                box.operator(PVPP_OT_restore_pieces.bl_idname, icon="LOOP_BACK")
        if snapshot.notices and len(roots(scene_of(context))) > 1:
            layout.operator(PVPP_OT_use_hall.bl_idname)
        found = problems_now(context, snapshot)
        for problem in found[:_MOST_LISTED]:
            paragraph(layout.box(), context, problem.message, "ERROR")
        if len(found) > _MOST_LISTED:
            label(layout, Message("And {count} more", count=len(found) - _MOST_LISTED))
        if _droppable(found):
            layout.operator(PVPP_OT_set_down.bl_idname, icon="TRIA_DOWN_BAR")


def outline_problems(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    ids = {piece for problem in problems_now(context, snapshot) for piece in problem.pieces}
    for piece in snapshot.layout.pieces:
        if piece.id in ids:
            flag(sketch, snapshot.layout, piece, Message("Breaks a rule"), BAD)
