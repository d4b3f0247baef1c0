"""The panel in which a player picks a puzzle."""

from bpy.types import Context, UILayout

from ....formats.packs.pack import Pack
from ....model import Message
from ...core import watch
from ...core.panel import Order, TabPanel, main_button
from ...core.text import label, paragraph, translated
from . import browsing, choice
from .library import UNRATED, Entry, Library, ListedPack, library

_COLUMNS = 5


class PVPP_PT_puzzles(TabPanel):
    bl_label, bl_order = "Puzzles", Order.PUZZLES

    def draw(self, context: Context) -> None:
        layout, known, listed = self.layout, library(), choice.chosen_pack(context)
        snapshot = watch.current(context)
        if (snapshot is None or snapshot.is_plain_hall) and choice.coming(context):
            main_button(
                layout, browsing.PVPP_OT_next_puzzle.bl_idname, text="Solve a Puzzle", icon="PLAY"
            )
        for read_error in filter(None, (known.read_error, listed.read_error)):
            paragraph(layout.box(), context, read_error, "ERROR")
        if listed.entries:
            _draw_pack(layout, context, known, listed)
        row = layout.row(align=True)
        row.prop(choice.browser(context), "pack", text="", translate=False)
        row.operator(browsing.PVPP_OT_add_pack.bl_idname, text="", icon="ADD")
        row.operator(browsing.PVPP_OT_remove_pack.bl_idname, text="", icon="REMOVE")
        if listed != known.packs[0]:
            draw_credits(layout, context, listed.pack)
        if snapshot and snapshot.is_being_solved:
            layout.operator("pvpp.design_from_hall", text="Edit This Puzzle", icon="GREASEPENCIL")


def draw_credits(layout: UILayout, context: Context, pack: Pack) -> None:
    if pack.author:
        paragraph(layout, context, Message("By {author}", author=pack.author))
    if pack.licence:
        paragraph(layout, context, Message("Licence: {licence}", licence=pack.licence))


def _draw_pack(layout: UILayout, context: Context, known: Library, listed: ListedPack) -> None:
    levels = sorted({entry.level for entry in listed.entries}, key=lambda n: (n == UNRATED, n))
    browser = choice.browser(context)
    level = int(browser.level) if int(browser.level) in levels else levels[0]
    column = layout.column(align=True)
    tabs, page = column.row(align=True), column.box()
    for other in levels:
        name = Message("Unrated") if other == UNRATED else Message("Level {level}", level=other)
        tabs.prop_enum(browser, "level", str(other), text=translated(name), translate=False)
    entries = [entry for entry in listed.entries if entry.level == level]
    _, current = choice.in_play(context) or (listed, None)
    grid = page.grid_flow(row_major=True, columns=_COLUMNS, even_columns=True, align=True)
    for entry in entries:
        _draw_entry(grid, entry, known.is_solved(entry), entry == current)
    count = sum(map(known.is_solved, entries))
    label(page, Message("Solved: {count} of {all}", count=count, all=len(entries)))


def _draw_entry(layout: UILayout, entry: Entry, is_solved: bool, is_current: bool) -> None:
    layout.operator(
        browsing.PVPP_OT_start_puzzle.bl_idname,
        text=str(entry.number),
        icon="ERROR" if entry.read_error else "CHECKMARK" if is_solved else "NONE",
        depress=is_current,
        translate=False,
    ).filepath = str(entry.path)
