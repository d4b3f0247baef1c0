"""What is wrong with the hall: broken placement rules, and notices about its objects."""

from functools import lru_cache

from bpy.types import Context, UILayout

from ...blender.arrange import move_pieces
from ...blender.hall import restore
from ...blender.reading import Reading
from ...blender.tags import ID, find_root, root_above, roots, use_root
from ...model.layout import Layout
from ...model.message import Message
from ...rules.dropping import set_down
from ...rules.placement import problems
from ...rules.problem import Problem, Rule
from ...rules.settling import settle
from .. import watch
from ..command import Command
from ..overlay.figures import flag
from ..overlay.sketch import BAD, Sketch
from ..panel import HallPanel, Order
from ..session import session
from ..text import label, paragraph

_MOST_LISTED = 4


def problems_now(context: Context, reading: Reading) -> tuple[Problem, ...]:
    """A game and a puzzle being solved have their own checks. A piece in the hand has none yet."""
    if reading.is_being_played or watch.is_dragging(context) or session.held:
        return ()
    return _problems(reading.layout)


@lru_cache(maxsize=4)
def _problems(layout: Layout) -> tuple[Problem, ...]:
    return problems(layout)


def _droppable(found: tuple[Problem, ...]) -> list[str]:
    """Only the user can say which of two ghosts is to move, and where."""
    ids = (
        key for problem in found if problem.rule is not Rule.GHOSTS_APART for key in problem.pieces
    )
    return list(dict.fromkeys(ids))


def _restorable(reading: Reading) -> tuple[str, ...]:
    return tuple(piece for notice in reading.notices for piece in notice.restorable)


class PVPP_OT_restore_pieces(Command):
    """Give altered ghosts their shape again, and bring back deleted pieces"""

    bl_idname, bl_label = "pvpp.restore_pieces", "Restore"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        return None if _restorable(watch.required(context)) else Message("No piece needs it")

    def run(self, context: Context) -> Message:
        ids = _restorable(watch.required(context))
        restore(context.scene, ids)
        return Message("Restored: {ids}", ids=ids)


class PVPP_OT_set_down(Command):
    """Let the pieces that break a rule come to rest inside the hall, as near as they can"""

    bl_idname, bl_label = "pvpp.set_down", "Set Down"

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        reading = watch.required(context)
        return None if _droppable(problems_now(context, reading)) else Message("No piece needs it")

    def run(self, context: Context) -> None:
        layout = watch.required(context).layout
        active = context.active_object.get(ID) if context.active_object else None
        poses = {}
        # What the user has just moved gives way first, and the others only if they still must.
        for key in sorted(_droppable(_problems(layout)), key=lambda key: key != active):
            if key in _droppable(_problems(layout)):
                layout = set_down(layout, key)
                poses[key] = layout.piece(key).pose
        poses |= {placement.piece: placement.pose for placement in settle(layout)}
        move_pieces(context.scene, layout, poses)


class PVPP_OT_use_hall(Command):
    """Of the scene's halls, work with the one that the active object belongs to"""

    bl_idname, bl_label = "pvpp.use_hall", "Use Selected Hall"
    needs_hall = False

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        root = context.active_object and root_above(context.active_object)
        if root is None or root == find_root(context.scene):
            return Message("Click a piece of another hall first")
        return None

    def run(self, context: Context) -> None:
        if root := context.active_object and root_above(context.active_object):
            use_root(context.scene, root)


class PVPP_PT_notices(HallPanel):
    bl_label, bl_order = "Needs Attention", Order.NOTICES

    @classmethod
    def has_content(cls, context: Context) -> bool:
        reading = watch.required(context)
        return bool(reading.notices or problems_now(context, reading))

    def draw_hall(self, layout: UILayout, context: Context, reading: Reading) -> None:
        for notice in reading.notices:
            box = layout.box()
            paragraph(box, context, notice.message, "INFO")
            if notice.restorable:
                box.operator(PVPP_OT_restore_pieces.bl_idname, icon="LOOP_BACK")
        if reading.notices and len(roots(context.scene)) > 1:
            layout.operator(PVPP_OT_use_hall.bl_idname)
        found = problems_now(context, reading)
        for problem in found[:_MOST_LISTED]:
            paragraph(layout.box(), context, problem.message, "ERROR")
        if len(found) > _MOST_LISTED:
            label(layout, Message("And {count} more", count=len(found) - _MOST_LISTED))
        if _droppable(found):
            layout.operator(PVPP_OT_set_down.bl_idname, icon="TRIA_DOWN_BAR")


def outline_problems(sketch: Sketch, context: Context, reading: Reading) -> None:
    ids = {piece for problem in problems_now(context, reading) for piece in problem.pieces}
    for piece in reading.layout.pieces:
        if piece.id in ids:
            flag(sketch, reading.layout, piece, Message("Breaks a rule"), BAD)
