"""The operators that choose a door and look through it."""

from bpy.props import StringProperty
from bpy.types import Context, OperatorProperties

from ...blender.pieces.identity import piece_objects
from ...blender.pointers import scene_of
from ...blender.scene.decor import decor_inside
from ...blender.scene.tags import hall_root
from ...model import DOORS, Door, Layout, Message, Progress, PvppError, Work, finish
from ...sight.sight import sight_of
from ...sight.sighting import Sighting
from ..core import watch
from ..core.command import Command
from ..core.session import session
from ..core.text import translated
from ..core.viewport import select_only
from ..core.work import LongCommand
from . import keyhole_view, result
from .doors import choose_door, chosen_door, door_property
from .result import LookResult
from .words import decor, summary

Sightings = dict[Door, dict[str, Sighting]]

_DOORS_AT_ONCE = 3


class PVPP_OT_choose_door(Command):
    """Put the keyhole at this door"""

    bl_idname, bl_label = "pvpp.choose_door", "Choose Door"
    shows_sight, needs_object_mode = True, False

    door: door_property()

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return translated(Message("Put the keyhole at door {door}", door=properties.door))

    def run(self, context: Context) -> None:
        door, snapshot = Door.named(self.door), watch.required(context)
        choose_door(scene_of(context), door)
        if keyhole_view.is_on(context):
            keyhole_view.enter(context, door)
        look = result.on_show(context, snapshot)
        if look and door not in look.sightings:  # Whoever was looking goes on looking.
            _keep(context, finish(_look_from(snapshot.layout, (door,))))


class _Looking(LongCommand):
    """The base of the looks. They change nothing in the file, so they are no step to undo."""

    bl_options = set()
    shows_sight, needs_object_mode = True, False

    def done(self, context: Context, sightings: Sightings) -> Message:
        look = _keep(context, sightings)
        for notice in watch.required(context).notices:
            self.warn(notice.message)
        if look.decor:
            self.warn(decor(look))
        return summary(look)


class PVPP_OT_look(_Looking):
    """Find which ghosts can be seen through the keyhole of the chosen door"""

    bl_idname, bl_label = "pvpp.look", "Look"

    def work(self, context: Context) -> Work[Sightings]:
        snapshot = watch.required(context)
        return _look_from(snapshot.layout, (chosen_door(snapshot),))


class PVPP_OT_look_from_all_doors(_Looking):
    """Find which doors each ghost can be seen from"""

    bl_idname, bl_label = "pvpp.look_from_all_doors", "Look From All Doors"

    def work(self, context: Context) -> Work[Sightings]:
        return _look_from(watch.required(context).layout, DOORS)


class PVPP_OT_clear_look(Command):
    """Put away the flags and sight lines"""

    bl_idname, bl_label, bl_options = "pvpp.clear_look", "Clear", set()
    needs_object_mode = False

    def run(self, context: Context) -> None:
        session.look = None


class PVPP_OT_view_keyhole(Command):
    """See the hall as it shows through the chosen door's keyhole"""

    bl_idname, bl_label, bl_options = "pvpp.view_keyhole", "View Through Keyhole", set()
    shows_sight, needs_object_mode = True, False

    def run(self, context: Context) -> None:
        keyhole_view.enter(context, chosen_door(watch.required(context)))


class PVPP_OT_leave_keyhole(Command):
    """Return to the view that you had before"""

    bl_idname, bl_label, bl_options = "pvpp.leave_keyhole", "Back to the Hall", set()
    needs_hall = needs_object_mode = False

    def run(self, context: Context) -> None:
        keyhole_view.leave(context)


class PVPP_OT_select_piece(Command):
    """Select this piece"""

    bl_idname, bl_label, bl_options = "pvpp.select_piece", "Select Piece", {"UNDO", "INTERNAL"}

    piece: StringProperty(name="Piece", description="The id of the piece")

    def run(self, context: Context) -> None:
        obj = piece_objects(scene_of(context), hall_root(scene_of(context))).get(self.piece)
        if obj is None or not obj.visible_get():
            raise PvppError(Message("“{id}” is hidden or deleted", id=self.piece))
        select_only(context, obj)


def _look_from(layout: Layout, doors: tuple[Door, ...]) -> Work[Sightings]:
    sightings: Sightings = {}
    for done in range(0, len(doors), _DOORS_AT_ONCE):
        yield Progress(Message("Looking from {door}", door=doors[done].name), done / len(doors))
        sightings |= sight_of(layout).looks(doors[done : done + _DOORS_AT_ONCE], layout.ghosts)
    return sightings


def _keep(context: Context, sightings: Sightings) -> LookResult:
    scene, layout = scene_of(context), watch.required(context).layout
    session.look = LookResult(scene.session_uid, layout, sightings, decor_inside(scene))
    return session.look
