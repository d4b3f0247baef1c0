"""The Shelf panel."""

from bpy.types import Context, UILayout

from .....blender.pieces.shelf import shelved_models
from .....blender.pointers import scene_of
from .....blender.scene.snapshot import HallSnapshot
from .....model import Message, PvppError
from ....core import watch
from ....core.panel import HallPanel, Order
from ....core.text import button, label, paragraph
from ..own_furniture.adopting import SLOW_TRIANGLES
from .entries import ShelfEntry, Whereabouts, entries
from .kits import PVPP_OT_add_kit, PVPP_OT_save_kit
from .operators import PVPP_OT_add_from_shelf, PVPP_OT_keep_on_shelf, PVPP_OT_remove_from_shelf
from .thumbnails import icons_of

SHELF_OPERATORS = ("add_from_shelf", "keep_on_shelf", "remove_from_shelf", "add_kit", "save_kit")
_THUMBNAIL_ROWS = 3.2


class PVPP_PT_shelf(HallPanel):
    bl_label, bl_order = "Shelf", Order.NOTICES + 2

    @classmethod
    def has_content(cls, context: Context) -> bool:
        """In a plain hall, an empty shelf would only push the keyhole down."""
        snapshot = watch.required(context)
        return bool(
            snapshot.stored.puzzle or snapshot.layout.shapes or shelved_models(scene_of(context))
        )

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        try:
            found = entries(context)
        except PvppError as error:
            paragraph(layout, context, error.message, "ERROR")
            return
        if not found:
            paragraph(layout, context, Message("Your own furniture stays at hand here."))
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True)
        for entry, icon in zip(found, icons_of(found), strict=True):
            _draw_entry(grid.column(align=True), entry, icon)
        row = layout.row(align=True)
        row.operator(PVPP_OT_add_kit.bl_idname, text="Add Kit…", icon="IMPORT")
        row.operator(PVPP_OT_save_kit.bl_idname, text="Save Kit…", icon="EXPORT")


def _draw_entry(column: UILayout, entry: ShelfEntry, icon: int) -> None:
    # A button can't show a large icon, so a blank one lies over a picture that takes no room.
    tile = column.box().column(align=True)
    picture, cover = tile.column(), tile.column()
    picture.ui_units_y, cover.scale_y = 0.01, _THUMBNAIL_ROWS
    picture.template_icon(icon_value=icon, scale=_THUMBNAIL_ROWS)
    cover.operator(PVPP_OT_add_from_shelf.bl_idname, text=" ", emboss=False).model = entry.model
    row, name = column.row(align=True), Message("{name}", name=entry.name)
    button(row, PVPP_OT_add_from_shelf.bl_idname, name).model = entry.model
    if entry.where is Whereabouts.SHELF:
        row.operator(PVPP_OT_remove_from_shelf.bl_idname, text="", icon="X").model = entry.model
    elif entry.where is Whereabouts.VISITING:
        row.operator(PVPP_OT_keep_on_shelf.bl_idname, text="", icon="PINNED").model = entry.model
    if len(entry.shape.mesh.triangles) > SLOW_TRIANGLES:  # It looks just like its simple copy.
        label(column, Message("Heavy"), "ERROR")
