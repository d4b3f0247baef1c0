"""The panels for a draft's doors, pieces and details, and for furniture of one's own."""

from bpy.types import Context, UILayout

from ....blender.pointers import scene_of
from ....blender.scene.snapshot import HallSnapshot
from ....blender.scene.tags import ROLE, Role, hall_root
from ....model import Message, PuzzleKind, name_of
from ....model.pieces import STOCK_SHAPES, Furniture, Piece, Size
from ....puzzle.finishing.pins import Pins
from ...core.panel import HallPanel, Order
from ...core.text import button, label, paragraph
from ...placing.tool import take_button
from ...sight.doors import door_ring
from ..solve.symbols import crossed_cells
from ..solve.words import CROSSED_CELLS, icon_of
from . import editing, pieces
from .advice.pinning import draw_pin
from .own_furniture.adopting import PVPP_OT_use_as_furniture, draw_adopting
from .own_furniture.mirror_faces import PVPP_OT_mark_mirror, edited_furniture
from .own_furniture.simplify import PVPP_OT_simplify_copy, draw_offer_to_simplify
from .safe_floor import mapped_doors
from .settings import OFF, settings

_BELOW_NOTICES = Order.NOTICES + 1


class PVPP_PT_watching_doors(HallPanel):
    bl_label, bl_order = "Watching Doors", _BELOW_NOTICES

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        doors = snapshot.stored.required_puzzle.doors
        count = Message("Watching: {count}", count=len(doors)) if doors else Message("Click a door")
        door_ring(layout, pieces.PVPP_OT_toggle_door.bl_idname, doors, count)
        if (pins := _pins_to_draw(snapshot)) is not None:
            grid = layout.grid_flow(row_major=True, columns=4, even_columns=True, align=True)
            for door in doors:
                draw_pin(grid, pins, door)


class PVPP_PT_pieces(HallPanel):
    bl_label, bl_order = "Pieces", _BELOW_NOTICES + 1

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        _draw_additions(layout.column(align=True), context, snapshot)
        column, free = layout.column(align=True), snapshot.stored.required_puzzle.free
        pins = _pins_to_draw(snapshot)
        for piece in snapshot.layout.pieces:
            name = snapshot.names.get(piece.id) or name_of(snapshot.layout, piece, distinct=True)
            _draw_piece(column, piece, name, piece.id in free, pins)
        if pins is not None and snapshot.layout.pieces:
            paragraph(layout, context, Message("Finish My Puzzle keeps what you pin"), "PINNED")
        if crossed_cells(snapshot.layout, snapshot.stored.required_puzzle):
            paragraph(layout, context, CROSSED_CELLS, "X")


def _pins_to_draw(snapshot: HallSnapshot) -> Pins | None:
    """None in a free-hand puzzle, which can't be finished."""
    is_grid = snapshot.stored.required_puzzle.kind is PuzzleKind.GRID
    return editing.pins_of(snapshot) if is_grid else None


def _draw_additions(column: UILayout, context: Context, snapshot: HallSnapshot) -> None:
    label(column, Message("Add"), "ADD")
    row = column.row(align=True)
    for size in Size.SMALL, Size.MEDIUM, Size.LARGE:
        add = pieces.PVPP_OT_add_ghost.bl_idname
        button(row, add, size.label, icon="GHOST_ENABLED").size = size.value
    grid = column.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
    shapes = {shape: Furniture(shape, shape) for shape in STOCK_SHAPES}
    for piece in snapshot.layout.furniture:
        shapes.setdefault(piece.shape, piece)
    for shape, piece in shapes.items():
        add = pieces.PVPP_OT_add_furniture.bl_idname
        button(grid, add, name_of(snapshot.layout, piece)).shape = shape
    if not PVPP_OT_use_as_furniture.refusal(context):
        column.separator()
        draw_adopting(column, context)
    draw_offer_to_simplify(column, context)


def _draw_piece(
    layout: UILayout, piece: Piece, name: Message, is_free: bool, pins: Pins | None
) -> None:
    split = layout.split(factor=0.52, align=True)
    take_button(split, piece.id, name, icon=icon_of(piece))
    row = split.row(align=True)
    text = Message("Free") if is_free else Message("Locked")
    toggle = button(row, pieces.PVPP_OT_set_free.bl_idname, text, depress=is_free)
    toggle.piece, toggle.free = piece.id, not is_free
    if pins is not None:
        draw_pin(row, pins, piece.id)
    row.operator(pieces.PVPP_OT_remove_piece.bl_idname, text="", icon="X").piece = piece.id


class PVPP_PT_safe_map(HallPanel):
    bl_label, bl_order, bl_options = "Safe Map", _BELOW_NOTICES + 2, {"DEFAULT_CLOSED"}

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        options = settings(context)
        layout.row().prop(options, "map_size", expand=True)
        layout.prop(options, "map_doors", text="")
        if mapped_doors(context, editing.draft_of(snapshot)):
            key = Message("A number counts the doors that would not see the ghost on that cell")
            paragraph(layout, context, key)
        elif options.map_size != OFF:
            paragraph(layout, context, Message("No door watches yet: mark one, or pick a side"))


class PVPP_PT_puzzle_details(HallPanel):
    bl_label, bl_order, bl_options = "Details", _BELOW_NOTICES + 3, {"DEFAULT_CLOSED"}

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        options, details = settings(context), layout.column()
        details.enabled = hall_root(scene_of(context)).library is None and context.mode == "OBJECT"
        details.row().prop(options, "kind", expand=True)
        if snapshot.stored.required_puzzle.kind is PuzzleKind.FREE_HAND:
            details.prop(options, "bars_doors")
        details.prop(context.scene, "pvpp_title")
        for name in ("author", "note", "level"):
            details.prop(options, name)
        layout.prop(options, "live_sight")
        if snapshot.stored.required_puzzle.kind is PuzzleKind.GRID:
            layout.prop(options, "snap")


class PVPP_PT_own_furniture(HallPanel):
    bl_label, bl_order, bl_options = "Your Own Furniture", Order.SIGHT + 1, {"DEFAULT_CLOSED"}

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        paragraph(layout, context, Message("Any model can be furniture. One unit is one cell."))
        draw_adopting(layout, context)
        layout.operator(PVPP_OT_simplify_copy.bl_idname, icon="MOD_DECIM")
        layout.operator("pvpp.add_kit", text="Add Kit…", icon="IMPORT")
        obj = context.active_object
        is_furniture = obj and obj.type == "MESH" and obj.get(ROLE) == Role.FURNITURE
        if is_furniture and context.mode == "OBJECT":
            layout.operator("object.editmode_toggle", text="Choose Mirror Faces", icon="FACESEL")


class PVPP_PT_mirror_faces(HallPanel):
    """It comes first in Edit Mode, where little else can be done."""

    bl_label, bl_order = "Mirror Faces", Order.NEXT_STEP - 1

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return edited_furniture(context) is not None

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        paragraph(layout, context, Message("Select the faces that are to reflect."))
        column, mark = layout.column(align=True), PVPP_OT_mark_mirror.bl_idname
        column.operator(mark, icon="MOD_MIRROR").clear = False
        column.operator(mark, text="Clear Mirror", icon="X").clear = True
        layout.operator("object.editmode_toggle", text="Done", icon="BACK")
