"""The panel from which puzzles and packs are made."""

from bpy.types import Context, UILayout

from ....model import Message
from ...core import watch
from ...core.panel import Order, TabPanel
from ...core.session import session
from ...core.text import label, paragraph
from ..solve.browser import draw_credits
from ..solve.library import Entry, listed_pack
from . import packs
from .generating import PVPP_OT_generate_puzzle
from .settings import SHELF, settings
from .start import PVPP_OT_design_from_hall, PVPP_OT_new_puzzle

_ORDER = Order.PUZZLES + 1


class PVPP_PT_workshop(TabPanel):
    bl_label, bl_order = "Make Puzzles", _ORDER

    def draw(self, context: Context) -> None:
        column, snapshot = self.layout.column(align=True), watch.current(context)
        column.operator(PVPP_OT_new_puzzle.bl_idname, icon="FILE_NEW")
        if snapshot and snapshot.is_plain_hall:
            column.operator(PVPP_OT_design_from_hall.bl_idname, icon="GREASEPENCIL")


class PVPP_PT_generator(TabPanel):
    bl_label, bl_order, bl_options = "Generator", _ORDER, {"DEFAULT_CLOSED"}
    bl_parent_id = "PVPP_PT_workshop"

    def draw(self, context: Context) -> None:
        layout, options = self.layout, settings(context)
        row = layout.row(align=True)
        label(row, Message("Level"))
        row.prop(options, "generator_level", expand=True)
        layout.row().prop(options, "generator_furniture", expand=True)
        layout.prop(options, "generator_seed")
        column, generate = layout.column(align=True), PVPP_OT_generate_puzzle.bl_idname
        to_solve = column.operator(generate, text="Generate and Solve", icon="PLAY")
        to_edit = column.operator(generate, text="Generate and Edit", icon="GREASEPENCIL")
        for button in (to_solve, to_edit):
            button.level, button.seed = int(options.generator_level), options.generator_seed
            button.use_shelf = options.generator_furniture == SHELF
        to_edit.show_solution = True


class PVPP_PT_packs(TabPanel):
    bl_label, bl_order, bl_options = "Packs", _ORDER, {"DEFAULT_CLOSED"}
    bl_parent_id = "PVPP_PT_workshop"

    def draw(self, context: Context) -> None:
        layout, checked = self.layout, session.checked_pack
        column = layout.column(align=True)
        column.operator(packs.PVPP_OT_make_pack.bl_idname, text="Make Pack…", icon="NEWFOLDER")
        column.operator(packs.PVPP_OT_check_pack.bl_idname, text="Check Pack…", icon="VIEWZOOM")
        if checked is None:
            paragraph(layout, context, Message("Save your puzzles in one folder, then choose it."))
            return
        listed = listed_pack(checked.folder)
        heading = listed.read_error or Message("{title}", title=listed.title)
        paragraph(layout, context, heading, "PACKAGE")
        draw_credits(layout, context, listed.pack)
        column = layout.column(align=True)
        for entry in listed.entries:
            found = checked.findings.get(entry.path)
            _draw_entry(column, context, entry, found, len(listed.entries))


def _draw_entry(
    layout: UILayout, context: Context, entry: Entry, found: packs.Finding | None, count: int
) -> None:
    """Draw a puzzle's row, with its finding unless the puzzle has been changed since."""
    is_checked = found is not None and found.fingerprint == entry.fingerprint
    failure = found.failure if found and is_checked else entry.read_error
    row = layout.row(align=True)
    edit = row.operator(
        "pvpp.open",
        text=f"{entry.number}. {entry.title}",
        icon="ERROR" if failure else "CHECKMARK" if is_checked else "DOT",
        translate=False,
    )
    edit.filepath, edit.show_solution = str(entry.path), True
    move = packs.PVPP_OT_move_in_pack.bl_idname
    up = row.operator(move, text="", icon="TRIA_UP")
    up.filepath, up.number = str(entry.path), max(entry.number - 1, 1)
    down = row.operator(move, text="", icon="TRIA_DOWN")
    down.filepath, down.number = str(entry.path), min(entry.number + 1, count)
    if failure:
        paragraph(layout, context, failure, "BLANK1")
    elif found and is_checked and found.advice:
        paragraph(layout, context, found.advice, "INFO")
