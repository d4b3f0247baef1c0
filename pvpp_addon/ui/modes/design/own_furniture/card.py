"""The card of the active piece of one's own furniture."""

from contextlib import ExitStack

import bpy.utils.previews
from bpy.types import Context, UILayout

from .....blender.scene.snapshot import HallSnapshot
from .....model import Floats, Mesh, Message, Shape, Work
from .....puzzle.analysis.piece_facts import PieceFacts, piece_facts
from ....core.panel import HallPanel, Order
from ....core.text import label, paragraph
from ..background import answer
from .card_fields import active_piece, card_fields, is_linked
from .card_picture import SIDE, card_picture

_PICTURE_ROWS = 7.0


class _Icon:
    """The one preview through which a panel can show pixels. It is not saved with the file."""

    def __init__(self) -> None:
        self._previews = bpy.utils.previews.new()
        self._shown: Floats | None = None

    def showing(self, pixels: Floats) -> int:
        if pixels is not self._shown:
            self._previews.clear()  # Blender keeps drawing a preview's first pixels.
            preview, self._shown = self._previews.new("card"), pixels
            preview.image_size = SIDE, SIDE
            preview.image_pixels_float = pixels.ravel().tolist()
        return int(self._previews["card"].icon_id)

    def close(self) -> None:
        bpy.utils.previews.remove(self._previews)


class PVPP_PT_piece_card(HallPanel):
    # Below the list of pieces, which must not move when a click in it selects one.
    bl_label, bl_order = "This Piece", Order.NOTICES + 3

    icon: _Icon

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return context.mode == "OBJECT" and active_piece(context) is not None

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        if piece := active_piece(context):
            if is_linked(context, snapshot, piece):
                linked = Message("“{piece}” is linked: make it local first", piece=piece.id)
                paragraph(layout, context, linked, "LINKED")
            else:
                _draw_fields(layout.column(), context)
            _draw_facts(
                layout,
                context,
                snapshot.layout.shapes[piece.shape],
                piece.id,
                snapshot.layout.shape_set,
            )


def _draw_fields(column: UILayout, context: Context) -> None:
    fields = card_fields(context)
    column.prop(fields, "shape_name")
    column.prop(fields, "credit")
    row = column.row(align=True)
    label(row, Message("Turns"))
    row.prop(fields, "turns", expand=True)
    column.prop(fields, "solid")


def _draw_facts(
    layout: UILayout, context: Context, shape: Shape, piece_id: str, stock: str
) -> None:
    question = shape.mesh, shape.traits.solid, stock
    found = answer(("card", piece_id), question, lambda: _study(*question))
    if found is None:
        label(layout, Message("Studying the furniture"), "TIME")
    elif isinstance(found, Message):
        paragraph(layout, context, found, "ERROR")
    else:
        facts, pixels = found
        layout.template_icon(PVPP_PT_piece_card.icon.showing(pixels), scale=_PICTURE_ROWS)
        for message in _words(facts):
            paragraph(layout, context, message)


def _study(mesh: Mesh, solid: bool, stock: str) -> Work[tuple[PieceFacts, Floats] | Message]:
    facts = yield from piece_facts(mesh, solid, stock)
    if facts is None:
        return Message("It is too large for the grid: scale it down")
    return facts, card_picture(facts, stock)


def _words(facts: PieceFacts) -> tuple[Message, Message]:
    size = Message(
        "Cells: {count}. Height: {height}", count=len(facts.cells), height=f"{facts.height:.2f}"
    )
    if not facts.hides:
        return size, Message("It can hide no ghost by itself")
    return size, Message("Ghosts it can hide: {sizes}", sizes=tuple(s.label for s in facts.hides))


def register(cleanup: ExitStack) -> None:
    PVPP_PT_piece_card.icon = _Icon()
    cleanup.callback(PVPP_PT_piece_card.icon.close)
