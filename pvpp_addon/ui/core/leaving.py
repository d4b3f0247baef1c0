"""The way out of every mode, always at the top of the tab."""

from bpy.types import Context, Event

from ...model import Message
from ..modes.hall import borrowed
from . import watch
from .command import Command, Outcome
from .mode import LeaveButton, mode_of
from .panel import Order, TabPanel
from .text import button


def _leave_button(context: Context) -> LeaveButton | None:
    return mode_of(watch.current(context)).leave_button


class PVPP_OT_leave_mode(Command):
    """Stop playing, solving or designing"""

    bl_idname, bl_label = "pvpp.leave_mode", "Leave"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        mode = mode_of(watch.current(context))
        return None if mode.leave_button else mode.refusal

    def invoke(self, context: Context, event: Event) -> Outcome:
        leave_button = _leave_button(context)
        if leave_button and leave_button.replaces_hall:
            return self.confirm_loss(event, leave_button.label, leave_button.label)
        return self.execute(context)

    def run(self, context: Context) -> None:
        mode = mode_of(watch.current(context))
        if leave_button := mode.leave_button:
            ends_play = self.options.is_invoke and mode.screen and leave_button.replaces_hall
            if not (ends_play and borrowed.give_back(context)):
                leave_button.leave(context)


class PVPP_PT_way_out(TabPanel):
    bl_label, bl_order, bl_options = "Leave", Order.WAY_OUT, {"HIDE_HEADER"}

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        return _leave_button(context) is not None

    def draw(self, context: Context) -> None:
        if leave_button := _leave_button(context):
            button(self.layout, PVPP_OT_leave_mode.bl_idname, leave_button.label, icon="BACK")
