"""The panel for choosing a door and looking, and the list of who was seen."""

from bpy.types import Context, UILayout

from ...blender.scene.snapshot import HallSnapshot
from ...model import Door, Ghost, Message
from ..core import watch
from ..core.mode import allows_sight
from ..core.panel import COLOUR_ICONS, HallPanel, Order, main_button
from ..core.text import button, label, paragraph
from ..share.panels import shot_button
from . import keyhole_view, operators, result, words
from .doors import chosen_door, door_ring
from .result import LookResult


class PVPP_PT_sight(HallPanel):
    bl_label, bl_order = "Keyhole", Order.SIGHT

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return allows_sight(watch.required(context))

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        door = chosen_door(snapshot)
        name = Message("Door {door}", door=door.name)
        door_ring(layout, operators.PVPP_OT_choose_door.bl_idname, {door}, name)
        main_button(layout, operators.PVPP_OT_look.bl_idname, icon="HIDE_OFF")
        column = layout.column(align=True)
        if keyhole_view.is_on(context):
            column.operator(operators.PVPP_OT_leave_keyhole.bl_idname, icon="BACK", depress=True)
        else:
            column.operator(operators.PVPP_OT_view_keyhole.bl_idname, icon="VIEW_CAMERA")
        column.operator(operators.PVPP_OT_look_from_all_doors.bl_idname, icon="PIVOT_INDIVIDUAL")
        shot_button(column, context, "DOOR", icon="RENDER_STILL")
        if look := result.on_show(context, snapshot):
            _draw_look(layout.box(), context, look, door)


def _draw_look(layout: UILayout, context: Context, look: LookResult, door: Door) -> None:
    heading = layout.row()
    label(heading, words.summary(look))
    heading.operator(operators.PVPP_OT_clear_look.bl_idname, text="", icon="X", emboss=False)
    if look.decor:
        paragraph(layout, context, words.decor(look), "INFO")
    column = layout.column(align=True)
    for ghost in sorted(look.ghosts, key=lambda ghost: -len(look.doors_that_see(ghost))):
        if look.is_from_all_doors:
            _ghost_button(column, ghost)
            paragraph(column, context, words.door_list(look, ghost), "BLANK1")
        else:
            sighting = look.sightings[door].get(ghost.id)
            row = column.split(factor=0.6, align=True)
            _ghost_button(row, ghost)
            verdict = row.row()
            verdict.active = sighting is not None
            label(verdict, words.verdict(sighting))


def _ghost_button(layout: UILayout, ghost: Ghost) -> None:
    row = layout.row()
    row.alignment = "LEFT"
    select, icon = operators.PVPP_OT_select_piece.bl_idname, COLOUR_ICONS[ghost.colour]
    name = Message("{ghost}", ghost=ghost.id)
    button(row, select, name, icon=icon, emboss=False).piece = ghost.id
