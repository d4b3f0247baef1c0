"""Build Hall."""

from dataclasses import replace
from functools import cache

from bpy.props import EnumProperty
from bpy.types import Context, Menu

from ....blender.pointers import not_none, scene_of, view_layer_of
from ....blender.scene.tags import hall_root
from ....formats.packs import presets
from ....formats.pvpp.reader import read
from ....model import Colour, Document, Message, PvppError, Quote, ghosts_of
from ...core import viewport, watch
from ...core.command import Command
from ...core.opening import open_document
from ...core.text import button
from ...sight import keyhole_view

_FIRST_PRESET = "lobby"


@cache
def preset_items() -> list[tuple[str, str, str]]:
    """The built-in halls as enum items. Cached, since Blender holds pointers into the strings."""
    halls = sorted(presets.halls().items(), key=lambda item: item[0] != _FIRST_PRESET)
    return [(name, read(path).title or name, "") for name, path in halls]


def with_every_ghost(document: Document) -> Document:
    """The document with all 28 ghosts. Those that it lacked wait beside the board."""
    box = {ghost.id: ghost for colour in Colour for ghost in ghosts_of(colour)}
    box |= {ghost.id: ghost for ghost in document.layout.ghosts}
    return replace(document, layout=replace(document.layout, ghosts=tuple(box.values())))


def open_plain_hall(context: Context, preset: str = _FIRST_PRESET) -> None:
    open_document(context, with_every_ghost(read(presets.halls()[preset])))
    viewport.frame_hall(context, watch.required(context))


class PVPP_OT_build_hall(Command):
    """Build the hall with its furniture and ghosts, in place of any that the scene has"""

    bl_idname, bl_label = "pvpp.build_hall", "Build Hall"
    needs_hall, replaces_hall = False, True

    preset: EnumProperty(
        name="Layout",
        description="How the furniture stands at first",
        items=lambda _operator, _context: preset_items(),
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        open_plain_hall(context, self.preset)


class PVPP_MT_presets(Menu):
    """Build the hall with another opening layout"""

    bl_label = "Other Layouts"

    def draw(self, context: Context) -> None:
        layout = not_none(self.layout)
        layout.operator_context = "INVOKE_DEFAULT"
        for name, title, _ in preset_items():
            button(layout, PVPP_OT_build_hall.bl_idname, Quote(title)).preset = name


class PVPP_OT_frame_hall(Command):
    """Turn the view to show the whole hall"""

    bl_idname, bl_label, bl_options = "pvpp.frame_hall", "Frame Hall", set()
    needs_object_mode = False

    def run(self, context: Context) -> None:
        keyhole_view.leave(context)
        viewport.frame_hall(context, watch.required(context))


class PVPP_OT_select_hall(Command):
    """Select the hall's root, to move, turn or scale the whole hall"""

    bl_idname, bl_label = "pvpp.select_hall", "Select Hall"

    def run(self, context: Context) -> Message:
        root = hall_root(scene_of(context))
        if root.name not in view_layer_of(context).objects:
            raise PvppError(Message("The hall's collection is excluded from this view layer"))
        root.hide_set(False)
        viewport.select_only(context, root)
        return Message("Press G, R or S to move, turn or scale the whole hall")
