"""The way out of every mode, always at the top of the tab."""

from bpy.types import Context, Event

from ...model import Message
from . import watch
from .command import Command, Outcome
from .mode import WayOut, mode_of
from .panel import Order, TabPanel
from .text import translated


def _way_out(context: Context) -> WayOut | None:
    return mode_of(watch.current(context)).way_out


class PVPP_OT_leave_mode(Command):
    """Stop playing, solving or designing"""

    bl_idname, bl_label = "pvpp.leave_mode", "Leave"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return (
            None if _way_out(context) else Message("This needs a game or a puzzle: start one first")
        )

    def invoke(self, context: Context, event: Event) -> Outcome:
        way_out = _way_out(context)
        if way_out and way_out.replaces_hall:
            return self.confirm_loss(context, event, way_out.label, way_out.label)
        return self.execute(context)

    def run(self, context: Context) -> None:
        if way_out := _way_out(context):
            way_out.leave(context)


class PVPP_PT_way_out(TabPanel):
    bl_label, bl_order, bl_options = "Leave", Order.PROGRESS, {"HIDE_HEADER"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _way_out(context) is not None

    def draw(self, context: Context) -> None:
        if way_out := _way_out(context):
            text = translated(way_out.label)
            self.layout.operator(
                PVPP_OT_leave_mode.bl_idname, text=text, icon="BACK", translate=False
            )
