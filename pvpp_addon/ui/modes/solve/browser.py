"""The panel in which a player picks a puzzle."""

from typing import Any, Final

from bpy.types import Context, UILayout

from ....formats.packs.pack import Pack
from ...core import watch
from ...core.panel import Order, TabPanel, main_button
from ...core.text import label, paragraph, translated
from . import browsing, choice, words
from .library import Entry, Library, ListedPack, library

_COLUMNS = 5
_ALONE: Final = "SOLO_ON"
_WITH_HINTS: Final = "CHECKMARK"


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
    for line in words.pack_credits(pack):
        paragraph(layout, context, line)


def _draw_pack(layout: UILayout, context: Context, known: Library, listed: ListedPack) -> None:
    levels, browser = listed.levels, choice.browser(context)
    level = int(browser.level) if int(browser.level) in levels else next(iter(levels))
    column = layout.column(align=True)
    tabs, page = column.row(align=True), column.box()
    for other in levels:
        name = words.level(other)
        tabs.prop_enum(browser, "level", str(other), text=translated(name), translate=False)
    entries = levels[level]
    _, current = choice.in_play(context) or (listed, None)
    grid = page.grid_flow(row_major=True, columns=_COLUMNS, even_columns=True, align=True)
    for entry in entries:
        _draw_entry(grid, entry, known, entry == current)
    label(page, words.solved_count(known, entries))
    if any(map(known.is_solved, entries)):
        label(page, words.ALONE, _ALONE)
        label(page, words.WITH_HINTS, _WITH_HINTS)


def _draw_entry(layout: UILayout, entry: Entry, known: Library, is_current: bool) -> None:
    mark: Any = _ALONE if known.is_solved_alone(entry) else _WITH_HINTS
    layout.operator(
        browsing.PVPP_OT_start_puzzle.bl_idname,
        text=str(entry.number),
        icon="ERROR" if entry.read_error else mark if known.is_solved(entry) else "NONE",
        depress=is_current,
        translate=False,
    ).filepath = str(entry.path)
