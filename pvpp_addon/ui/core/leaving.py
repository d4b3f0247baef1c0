"""The way out of every mode, always at the top of the tab."""

from bpy.types import Context, Event

from ...model import Message
from ..modes.hall import borrowed
from . import watch
from .command import Command, Outcome
from .mode import WayOut, mode_of
from .panel import Order, TabPanel
from .text import button


def _way_out(context: Context) -> WayOut | None:
    return mode_of(watch.current(context)).way_out


class PVPP_OT_leave_mode(Command):
    """Stop playing, solving or designing"""

    bl_idname, bl_label = "pvpp.leave_mode", "Leave"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        mode = mode_of(watch.current(context))
        return None if mode.way_out else mode.refusal

    def invoke(self, context: Context, event: Event) -> Outcome:
        way_out = _way_out(context)
        if way_out and way_out.replaces_hall:
            return self.confirm_loss(event, way_out.label, way_out.label)
        return self.execute(context)

    def run(self, context: Context) -> None:
        mode = mode_of(watch.current(context))
        if way_out := mode.way_out:
            ends_play = self.options.is_invoke and mode.screen and way_out.replaces_hall
            if not (ends_play and borrowed.give_back(context)):
                way_out.leave(context)


class PVPP_PT_way_out(TabPanel):
    bl_label, bl_order, bl_options = "Leave", Order.WAY_OUT, {"HIDE_HEADER"}

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        return _way_out(context) is not None

    def draw(self, context: Context) -> None:
        if way_out := _way_out(context):
            button(self.layout, PVPP_OT_leave_mode.bl_idname, way_out.label, icon="BACK")
