"""The panel for the puzzle being solved."""

from bpy.types import Context, UILayout

from ....blender.pointers import not_none
from ....blender.scene.snapshot import HallSnapshot
from ....model import Quote, name_of
from ....present.own_shapes import credit_lines
from ....puzzle.grid.spots import free_pieces
from ...core.panel import HallPanel, Order, main_button
from ...core.text import label, paragraph
from ...placing.tool import take_button
from ...placing.turning_view import view_buttons
from . import attempt, choice, operators, showing, words
from .browsing import PVPP_OT_next_puzzle
from .hints import pages
from .hints.overlay import draw_in_panel
from .symbols import crossed_cells


class PVPP_PT_solve(HallPanel):
    bl_label, bl_order = "Puzzle", Order.NEXT_STEP

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        _draw_heading(layout, context, snapshot)
        if tampering := attempt.tampering(snapshot):
            paragraph(layout.box(), context, tampering, "ERROR")
            main_button(layout, operators.PVPP_OT_restore_puzzle.bl_idname, icon="LOOP_BACK")
        elif attempt.is_solved(snapshot):
            _draw_solved(layout, context, snapshot)
        else:
            _draw_task(layout, context, snapshot)
        row = layout.row(align=True)
        row.operator(operators.PVPP_OT_restart_puzzle.bl_idname, icon="LOOP_BACK")
        if not (attempt.is_test_play(snapshot) or attempt.is_solved(snapshot)):
            row.operator(PVPP_OT_next_puzzle.bl_idname, text="Skip", icon="FORWARD")
        view_buttons(layout)
        dim = layout.column()
        dim.active = False
        for line in credit_lines([snapshot.stored.layout]):
            paragraph(dim, context, line)


class PVPP_PT_puzzle_rules(HallPanel):
    bl_label, bl_order, bl_options = "Rules", Order.NEXT_STEP, {"DEFAULT_CLOSED"}
    bl_parent_id = "PVPP_PT_solve"

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        for rule in words.rules(snapshot.stored):
            paragraph(layout, context, rule, "DOT")


def _draw_heading(layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
    document, column = snapshot.stored, layout.column(align=True)
    paragraph(column, context, words.title(document), "BOOKMARKS")
    _, entry = choice.in_play(context) or (None, None)
    if facts := words.facts(document, entry, attempt.is_test_play(snapshot)):
        dim = column.column()
        dim.active = False
        paragraph(dim, context, facts, "BLANK1")


def _draw_task(layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
    puzzle, waiting = snapshot.stored.required_puzzle, attempt.waiting(snapshot)
    paragraph(layout, context, words.task(snapshot.stored))
    if puzzle.note:
        paragraph(layout.box(), context, Quote(puzzle.note), "INFO")
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    grid.scale_y = 1.4
    for piece in free_pieces(snapshot.layout, puzzle):
        icon = words.icon_of(piece) if piece in waiting else "CHECKMARK"
        take_button(grid, piece.id, name_of(snapshot.layout, piece), icon=icon)
    if crossed_cells(snapshot.layout, puzzle):
        label(layout, words.CROSSED_CELLS, "X")
    main_button(layout, operators.PVPP_OT_am_i_hidden.bl_idname, icon="HIDE_OFF")
    if verdict := attempt.verdict(snapshot):
        box = layout.box()
        paragraph(box, context, words.outcome(verdict), "ERROR")
        if catch := showing.catch(snapshot):
            paragraph(box, context, catch.message(snapshot.layout), "HIDE_OFF")
            _draw_steps(box, catch)
    draw_in_panel(layout, context, pages.on_show(snapshot))


def _draw_steps(layout: UILayout, catch: showing.Catch) -> None:
    if catch.count > 1:
        row, step = layout.row(align=True), operators.PVPP_OT_next_catch.bl_idname
        label(row, catch.place)
        row.operator(step, text="", icon="TRIA_LEFT").backwards = True
        row.operator(step, text="", icon="TRIA_RIGHT")


def _draw_solved(layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
    verdict = not_none(attempt.verdict(snapshot))
    paragraph(layout.box(), context, words.outcome(verdict), "CHECKMARK")
    if attempt.is_test_play(snapshot):
        main_button(layout, "pvpp.end_test_play", icon="BACK")
    elif choice.coming(context):
        main_button(layout, PVPP_OT_next_puzzle.bl_idname, icon="FORWARD")
    else:
        paragraph(layout, context, words.WHOLE_PACK, "SOLO_ON")
