"""The panel in which a player picks a puzzle."""

from bpy.types import Context, UILayout

from ...files.pack import Pack
from ...model.message import Message
from .. import watch
from ..panel import Order, TabPanel, main_button
from ..text import label, paragraph, shown
from . import choice
from .browsing import (
    PVPP_OT_add_pack,
    PVPP_OT_next_puzzle,
    PVPP_OT_remove_pack,
    PVPP_OT_start_puzzle,
)
from .library import UNRATED, Entry, Library, Shelf, library

_COLUMNS = 5


class PVPP_PT_puzzles(TabPanel):
    bl_label, bl_order = "Puzzles", Order.PUZZLES

    def draw(self, context: Context) -> None:
        layout, known, shelf = self.layout, library(), choice.chosen_shelf(context)
        reading = watch.current(context)
        if (reading is None or reading.is_plain_hall) and choice.coming(context):
            main_button(layout, PVPP_OT_next_puzzle.bl_idname, text="Solve a Puzzle", icon="PLAY")
        for trouble in filter(None, (known.trouble, shelf.trouble)):
            paragraph(layout.box(), context, trouble, "ERROR")
        if shelf.entries:
            _draw_shelf(layout, context, known, shelf)
        row = layout.row(align=True)
        row.prop(choice.browser(context), "pack", text="", translate=False)
        row.operator(PVPP_OT_add_pack.bl_idname, text="", icon="ADD")
        row.operator(PVPP_OT_remove_pack.bl_idname, text="", icon="REMOVE")
        if shelf != known.shelves[0]:
            draw_credits(layout, context, shelf.pack)
        if reading and reading.is_being_solved:
            layout.operator("pvpp.design_from_hall", text="Edit This Puzzle", icon="GREASEPENCIL")


def draw_credits(layout: UILayout, context: Context, pack: Pack) -> None:
    if pack.author:
        paragraph(layout, context, Message("By {author}", author=pack.author))
    if pack.licence:
        paragraph(layout, context, Message("Licence: {licence}", licence=pack.licence))


def _draw_shelf(layout: UILayout, context: Context, known: Library, shelf: Shelf) -> None:
    levels = sorted({entry.level for entry in shelf.entries}, key=lambda n: (n == UNRATED, n))
    level = int(choice.browser(context).level)
    level = level if level in levels else levels[0]
    column = layout.column(align=True)
    tabs, page = column.row(align=True), column.box()
    for other in levels:
        name = Message("Unrated") if other == UNRATED else Message("Level {level}", level=other)
        tabs.prop_enum(
            choice.browser(context), "level", str(other), text=shown(name), translate=False
        )
    entries = [entry for entry in shelf.entries if entry.level == level]
    _, current = choice.in_play(context) or (shelf, None)
    grid = page.grid_flow(row_major=True, columns=_COLUMNS, even_columns=True, align=True)
    for entry in entries:
        _draw_entry(grid, entry, known.is_solved(entry), entry == current)
    count = sum(map(known.is_solved, entries))
    label(page, Message("Solved: {count} of {all}", count=count, all=len(entries)))


def _draw_entry(layout: UILayout, entry: Entry, is_solved: bool, is_current: bool) -> None:
    layout.operator(
        PVPP_OT_start_puzzle.bl_idname,
        text=str(entry.number),
        icon="ERROR" if entry.trouble else "CHECKMARK" if is_solved else "NONE",
        depress=is_current,
        translate=False,
    ).filepath = str(entry.path)
