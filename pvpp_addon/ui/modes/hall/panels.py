"""The first panel that a newcomer sees, and the one for the hall as a whole."""

from bpy.types import Context, UILayout

from ....blender.pointers import scene_of
from ....blender.scene.snapshot import HallSnapshot
from ....blender.scene.tags import hall_root
from ....model import Message
from ...core import watch
from ...core.panel import HallPanel, Order, TabPanel, main_button
from ...core.text import paragraph
from ...placing import keymap
from .build import PVPP_MT_presets, PVPP_OT_build_hall, PVPP_OT_frame_hall, PVPP_OT_select_hall
from .open_save import PVPP_OT_open, PVPP_OT_save


class PVPP_PT_start(TabPanel):
    bl_label, bl_order = "Pas vu pas pris", Order.NEXT_STEP

    def draw(self, context: Context) -> None:
        layout = self.layout
        about = Message(
            "Hide ghosts behind the furniture of a hotel hall, then look through a keyhole to see "
            "who is caught."
        )
        if read_error := watch.read_error(context):
            paragraph(layout.box(), context, read_error, "ERROR")
        else:
            paragraph(layout, context, about)
        main_button(layout, PVPP_OT_build_hall.bl_idname, icon="HOME")
        layout.menu(PVPP_MT_presets.__name__)
        layout.operator(PVPP_OT_open.bl_idname, text="Open…", icon="FILE_FOLDER")


class PVPP_PT_first_ghost(HallPanel):
    bl_label, bl_order = "Hide a Ghost", Order.NEXT_STEP

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return not any(ghost.pose for ghost in watch.required(context).layout.ghosts)

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        slide = Message("Press G, then Shift Z, to slide it into the hall. Click to let go.")
        paragraph(layout, context, Message("Click a ghost on the trays."), "RESTRICT_SELECT_OFF")
        if keymap.moves_with_g():
            paragraph(layout, context, slide, "EVENT_G")
        else:
            drag = Message("With the Move tool, drag its blue square into the hall.")
            paragraph(layout, context, drag, "OBJECT_ORIGIN")
        paragraph(layout, context, Message("Choose a door, and Look."), "HIDE_OFF")


class PVPP_PT_hall(HallPanel):
    bl_label, bl_order = "Hall", Order.HALL

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        title = layout.row()
        title.enabled = hall_root(scene_of(context)).library is None
        title.prop(context.scene, "pvpp_title", text="", placeholder="Title")
        row = layout.row(align=True)
        row.operator(PVPP_OT_open.bl_idname, text="Open…", icon="FILE_FOLDER")
        row.operator(PVPP_OT_save.bl_idname, text="Save…", icon="FILE_TICK")
        layout.menu(PVPP_MT_presets.__name__, text="Build Hall", icon="HOME")
        row = layout.row(align=True)
        row.operator(PVPP_OT_frame_hall.bl_idname, text="Frame", icon="ZOOM_ALL")
        row.operator(PVPP_OT_select_hall.bl_idname, text="Select", icon="RESTRICT_SELECT_OFF")
