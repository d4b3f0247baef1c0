"""The sidebar tab. Panels only read."""

from enum import IntEnum
from typing import Any

from bpy.types import Context, Event, OperatorProperties, Panel, UILayout

from ...blender.scene.snapshot import HallSnapshot
from ...model import Colour, Message
from . import pressed_button, watch, work
from .command import Command, Outcome
from .mode import mode_of
from .session import session
from .sidebar import TAB, is_roll_call, unless_roll_call
from .text import button, translated

TALL = 1.6
COLOUR_ICONS: dict[Colour, Any] = {
    Colour.RED: "COLORSET_01_VEC",
    Colour.ORANGE: "COLORSET_02_VEC",
    Colour.GREEN: "COLORSET_03_VEC",
    Colour.BLUE: "COLORSET_04_VEC",
}


class Order(IntEnum):
    """Values for `bl_order`, from the top down: the next thing to do comes first."""

    PROGRESS = 0
    WAY_OUT = 1
    PLAY_VIEW = 2
    NEXT_STEP = 10  # The turn in a game, the puzzle being solved or designed, or Build Hall.
    NOTICES = 20
    MORE = 29
    SIGHT = 30
    PLAY = 40  # Starting a game.
    PUZZLES = 50  # Choosing a puzzle, or starting a design.
    SHARE = 60
    HALL = 70


class TabPanel(Panel):
    """A panel of the tab. It shows in the modes that list it, while it `has_content`."""

    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", TAB
    layout: UILayout

    def __init_subclass__(cls) -> None:
        if "draw" in vars(cls):
            cls.draw = unless_roll_call(vars(cls)["draw"])  # type: ignore[method-assign, assignment]

    @classmethod
    def poll(cls, context: Context) -> bool:
        pressed_button.begin_drawing(context)  # Every panel is polled before any is drawn.
        return is_roll_call() or cls.is_on_show(context)

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        name = (getattr(cls, "bl_parent_id", "") or cls.__name__).removeprefix("PVPP_PT_")
        mode = mode_of(watch.current(context))
        is_folded = name in mode.folded and not session.shows_more
        return name in mode.panels and not is_folded and cls.has_content(context)

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return True


class HallPanel(TabPanel):
    """A panel that only modes with a hall list. A subclass writes `draw_hall`."""

    def draw(self, context: Context) -> None:
        self.draw_hall(self.layout, context, watch.required(context))

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        raise NotImplementedError


def main_button(layout: UILayout, operator: str, **options: Any) -> OperatorProperties:
    """The tall button for the next thing to do."""
    row = layout.row()
    row.scale_y = TALL
    return row.operator(operator, **options)


class PVPP_PT_progress(TabPanel):
    bl_label, bl_order, bl_options = "Progress", Order.PROGRESS, {"HIDE_HEADER"}

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        return work.progress() is not None

    def draw(self, context: Context) -> None:
        if progress := work.progress():
            row = self.layout.row(align=True)
            row.progress(text=translated(progress.doing), factor=progress.fraction, translate=False)
            row.operator("pvpp.stop", text="", icon="X")


class PVPP_OT_more_tools(Command):
    """Show the other panels, or fold them away"""

    bl_idname, bl_label, bl_options = "pvpp.more_tools", "More Tools", {"INTERNAL"}
    needs_hall = needs_object_mode = False

    def run(self, context: Context) -> None:
        session.shows_more = not session.shows_more


class PVPP_PT_more_tools(TabPanel):
    bl_label, bl_order = "More Tools", Order.MORE

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        return bool(mode_of(watch.current(context)).folded)

    def draw(self, context: Context) -> None:
        text = Message("Fold Them Away") if session.shows_more else Message("Show Them")
        button(self.layout, PVPP_OT_more_tools.bl_idname, text)


class PVPP_OT_refresh_buttons(Command):
    """Grey out the buttons that can no longer be used, unless one is being pressed"""

    bl_idname, bl_label, bl_options = "pvpp.refresh_buttons", "Refresh Buttons", {"INTERNAL"}
    needs_hall = needs_object_mode = False

    def invoke(self, context: Context, event: Event) -> Outcome:
        """Only an operator is told of the window's last event."""
        pressed_button.note_last_event(context, event)
        return {"CANCELLED"}

    def run(self, context: Context) -> None:
        watch.redraw()
