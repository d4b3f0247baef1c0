"""The Share panel."""

from typing import Any

from bpy.types import Context, UILayout

from ...blender.scene.snapshot import HallSnapshot
from ..core import watch
from ..core.mode import allows_sight
from ..core.panel import TALL, HallPanel, Order, TabPanel
from .attaching import PVPP_OT_attach_to_hall
from .codes import PVPP_OT_copy_code, PVPP_OT_paste_code
from .exporting import PVPP_MT_export
from .options import choices
from .shots import PVPP_OT_render_shots


class PVPP_PT_share(TabPanel):
    bl_label, bl_order = "Share", Order.SHARE

    def draw(self, context: Context) -> None:
        layout, snapshot = self.layout, watch.current(context)
        if snapshot and not snapshot.is_being_solved:
            _draw_shots(layout, context, snapshot)
        layout.menu(PVPP_MT_export.__name__, text="Export", icon="EXPORT")
        column = layout.column(align=True)
        if snapshot and snapshot.stored.puzzle:
            column.operator(PVPP_OT_copy_code.bl_idname, icon="COPYDOWN")
        column.operator(PVPP_OT_paste_code.bl_idname, icon="PASTEDOWN")


def shot_button(layout: UILayout, context: Context, doors: str, **options: Any) -> None:
    """Draw a button that renders these doors with the Shot Options."""
    button = layout.operator(PVPP_OT_render_shots.bl_idname, **options)
    choices(context).pass_to(button)
    button.doors = doors


def _draw_shots(layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
    chosen, column = choices(context), layout.column(align=True)
    doors = chosen.doors if allows_sight(snapshot) else "LOOKS"
    row = column.row()
    row.scale_y = TALL
    if doors == "DOOR":
        shot_button(row, context, doors, icon="RENDER_STILL")
    elif doors == "LOOKS":
        shot_button(row, context, doors, text="Render the Looks", icon="RENDERLAYERS")
    else:
        shot_button(row, context, doors, text="Render Shots", icon="RENDERLAYERS")
    if allows_sight(snapshot):
        column.prop(chosen, "doors", text="")
    column.prop(chosen, "framing", text="")
    if snapshot.stored.puzzle:
        layout.prop(chosen, "solution")


class PVPP_PT_shot_options(HallPanel):
    bl_label, bl_order, bl_options = "Shot Options", Order.SHARE, {"DEFAULT_CLOSED"}
    bl_parent_id = PVPP_PT_share.__name__

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return (snapshot := watch.current(context)) is not None and not snapshot.is_being_solved

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        chosen = choices(context)
        ours = layout.column(align=True)
        ours.active = not chosen.use_render_settings
        ours.row(align=True).prop(chosen, "quality", expand=True)
        ours.prop(chosen, "size")
        column = layout.column(align=True)
        for name in ("use_render_settings", "annotate", "plan"):
            column.prop(chosen, name)
        layout.prop(chosen, "directory", text="", placeholder="Save in Folder")
        layout.operator(PVPP_OT_attach_to_hall.bl_idname, icon="LINKED")
