"""A hint over the hall, and in the sidebar."""

from functools import lru_cache

from bpy.types import Context, UILayout

from .....blender.scene.snapshot import HallSnapshot
from .....model import Message, PuzzleKind
from .....model.text.message import Paragraph
from .....present.magnifier import close_up
from .....puzzle.analysis.hint import Hint
from .....puzzle.grid.spots import cells_of
from ....core.text import button, label, paragraph
from ....overlay.sketch import GLASS, GOOD, Inset, Sketch
from ....overlay.steps import sketch_front
from ....overlay.symbols import flag, ink_of
from .. import attempt, symbols
from .glimpses import HintGlimpse, glimpses_of
from .operators import PVPP_OT_follow_hint, PVPP_OT_hint, PVPP_OT_turn_hint
from .pages import HintPage


def draw_in_panel(layout: UILayout, context: Context, page: HintPage | None) -> None:
    if page is None:
        layout.operator(PVPP_OT_hint.bl_idname, icon="LIGHT").gradual = True
        return
    box = layout.box()
    label(box, page.heading, "LIGHT")
    paragraph(box, context, page.text)
    row = box.row(align=True)
    if not page.is_first:
        row.operator(PVPP_OT_turn_hint.bl_idname, text="", icon="TRIA_LEFT").backwards = True
    if page.onward:
        button(row, PVPP_OT_turn_hint.bl_idname, page.onward)
    elif page.hint.piece:
        row.operator(PVPP_OT_follow_hint.bl_idname)


def show_in_overlay(sketch: Sketch, snapshot: HallSnapshot, page: HintPage) -> None:
    """A reason's words stay in the panel: as a banner they would cover the floor."""
    if page.onward is None:
        _show_move(sketch, snapshot, page.hint)
        return
    sketch.banner(page.heading, GLASS, small=True)
    page.sketch_reason(sketch)
    for key in page.pieces:
        symbols.outline(sketch, page.layout, page.layout.piece(key), None, GLASS)
    sketch.insets += map(_inset, glimpses_of(page, snapshot.stored.required_puzzle.free))


@lru_cache(maxsize=8)
def _inset(glimpse: HintGlimpse) -> Inset:
    pixels = close_up(glimpse.layout, glimpse.door, glimpse.ghost, glimpse.sighting).pixels
    door = Message("Through door {door}", door=glimpse.door.name)
    text = Paragraph(door, glimpse.condition) if glimpse.condition else door
    return Inset(pixels, text, ink_of(glimpse.sighting))


def _show_move(sketch: Sketch, snapshot: HallSnapshot, step: Hint) -> None:
    sketch.banner(step.message, GLASS, small=True)
    if step.piece is None:
        return
    layout = snapshot.layout
    piece = layout.piece(step.piece)
    if step.pose is None:
        flag(sketch, layout, piece, Message("Not here"), GLASS)
        return
    wanted = piece.at(step.pose)
    if attempt.is_followed(layout, step):
        symbols.outline(sketch, layout, wanted, Message("Just so"), GOOD)
        return
    is_there = cells_of(layout, piece) == cells_of(layout, wanted)
    must_turn = is_there and snapshot.stored.required_puzzle.kind is PuzzleKind.GRID
    text = Message("Now turn it") if must_turn else Message("Like this")
    symbols.outline(sketch, layout, wanted, text, GLASS)
    if snapshot.stored.required_puzzle.kind is PuzzleKind.GRID:
        sketch_front(sketch, layout, wanted)
    symbols.image(sketch, layout, wanted)
