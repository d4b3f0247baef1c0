"""The panel in which a player picks a puzzle."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Final, TypeAlias

from bpy.types import Context, UILayout

from ....formats.packs.pack import Pack
from ....model import Quote
from ...core import watch
from ...core.panel import Order, TabPanel, main_button
from ...core.text import label, paragraph, translated
from . import browsing, choice, words
from .library import Entry, Library, ListedPack, daily_entry, library

_COLUMNS, _TABS_IN_A_ROW = 5, 9
_ALONE: Final = "SOLO_ON"
_WITH_HINTS: Final = "CHECKMARK"
# The box under a row of tabs, and the puzzles to show in it.
_Page: TypeAlias = tuple[UILayout, Sequence[Entry]]


class PVPP_PT_puzzles(TabPanel):
    bl_label, bl_order = "Puzzles", Order.PUZZLES

    def draw(self, context: Context) -> None:
        layout, known, listed = self.layout, library(), choice.chosen_pack(context)
        snapshot = watch.current(context)
        if (snapshot is None or snapshot.is_plain_hall) and choice.coming(context):
            main_button(
                layout, browsing.PVPP_OT_next_puzzle.bl_idname, text="Solve a Puzzle", icon="PLAY"
            )
        today = _mark(known, daily_entry(date.today()))
        layout.operator(browsing.PVPP_OT_daily_puzzle.bl_idname, icon=today or "TIME")
        for read_error in filter(None, (known.read_error, listed.read_error)):
            paragraph(layout.box(), context, read_error, "ERROR")
        if listed.entries:
            _draw_pack(layout, context, known, listed)
        row = layout.row(align=True)
        row.prop(choice.browser(context), "pack", text="", translate=False)
        row.operator(browsing.PVPP_OT_add_pack.bl_idname, text="", icon="ADD")
        row.operator(browsing.PVPP_OT_remove_pack.bl_idname, text="", icon="REMOVE")
        if not listed.is_ours:
            draw_credits(layout, context, listed.pack)
        if snapshot and snapshot.is_being_solved:
            layout.operator("pvpp.design_from_hall", text="Edit This Puzzle", icon="GREASEPENCIL")


def draw_credits(layout: UILayout, context: Context, pack: Pack) -> None:
    for line in words.pack_credits(pack):
        paragraph(layout, context, line)


def _draw_pack(layout: UILayout, context: Context, known: Library, listed: ListedPack) -> None:
    column = layout.column(align=True)
    page, entries = (_draw_chapters if listed.chapters else _draw_levels)(column, context, listed)
    _, current = choice.in_play(context) or (listed, None)
    grid = page.grid_flow(row_major=True, columns=_COLUMNS, even_columns=True, align=True)
    for entry in entries:
        _draw_entry(grid, entry, known, entry == current)
    label(page, words.solved_count(known, entries))
    if any(map(known.is_solved, entries)):
        label(page, words.ALONE, _ALONE)
        label(page, words.WITH_HINTS, _WITH_HINTS)


def _draw_levels(layout: UILayout, context: Context, listed: ListedPack) -> _Page:
    levels, browser, tabs = listed.levels, choice.browser(context), layout.row(align=True)
    for level in levels:
        name = words.level(level)
        tabs.prop_enum(browser, "level", str(level), text=translated(name), translate=False)
    return layout.box(), levels.get(int(browser.level)) or next(iter(levels.values()))


def _draw_chapters(layout: UILayout, context: Context, listed: ListedPack) -> _Page:
    chapters, browser = listed.chapters, choice.browser(context)
    for number in range(len(chapters)):
        if number % _TABS_IN_A_ROW == 0:
            tabs = layout.row(align=True)
        tabs.prop_enum(browser, "chapter", str(number), text=str(number + 1), translate=False)
    page, (title, entries) = layout.box(), chapters[int(browser.chapter or 0)]
    paragraph(page, context, Quote(title), "BOOKMARKS")
    return page, entries


def _mark(known: Library, entry: Entry) -> Any:
    """The icon of a solved puzzle, or else None."""
    if not known.is_solved(entry):
        return None
    return _ALONE if known.is_solved_alone(entry) else _WITH_HINTS


def _draw_entry(layout: UILayout, entry: Entry, known: Library, is_current: bool) -> None:
    layout.operator(
        browsing.PVPP_OT_start_puzzle.bl_idname,
        text=str(entry.number),
        icon="ERROR" if entry.read_error else _mark(known, entry) or "NONE",
        depress=is_current,
        translate=False,
    ).filepath = str(entry.path)
