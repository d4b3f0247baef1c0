"""A hint over the hall, and in the sidebar."""

from functools import lru_cache

import numpy as np
from bpy.types import Context, UILayout

from .....blender.scene.snapshot import HallSnapshot
from .....geometry.body import Body
from .....model import Floats, Message, PuzzleKind
from .....model.text.message import Paragraph
from .....present.magnifier import close_up
from .....puzzle.analysis.hint import Hint
from .....puzzle.grid.spots import cells_of
from .....shapes.catalogue import mesh_of
from ....core.text import button, label, paragraph
from ....overlay.sketch import GLASS, GOOD, Inset, Sketch, faded
from ....overlay.steps import sketch_front
from ....overlay.symbols import flag, ink_of
from .. import attempt, symbols
from .glimpses import Glimpse, glimpses_of
from .operators import PVPP_OT_follow_hint, PVPP_OT_hint, PVPP_OT_turn_hint
from .pages import Page

_MOST_TRIANGLES_IN_AN_IMAGE = 20_000
_IMAGE_INKS = ((0.05, 0.25, 0.55, 0.4), (0.1, 0.45, 0.8, 0.4), faded(GLASS, 0.4))


def draw_in_panel(layout: UILayout, context: Context, page: Page | None) -> None:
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


def show_in_overlay(sketch: Sketch, snapshot: HallSnapshot, page: Page) -> None:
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
def _inset(glimpse: Glimpse) -> Inset:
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
    image = Body(mesh_of(layout, piece), step.pose)
    if len(image.mesh.triangles) <= _MOST_TRIANGLES_IN_AN_IMAGE:
        _show_image(sketch, image.triangles)


def _show_image(sketch: Sketch, triangles: Floats) -> None:
    """Sketch a see-through piece, shaded by its faces' directions to show how it stands."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    axes = np.abs(normals).argmax(axis=1)
    for axis, ink in enumerate(_IMAGE_INKS):
        sketch.surface(triangles[axes == axis], ink)
