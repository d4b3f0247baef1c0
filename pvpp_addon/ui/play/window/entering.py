"""The ways into the play view and out of it."""

import bpy
from bpy.types import Context, Operator

from ....model import Message, PvppError
from ...core import viewport, watch
from ...core.command import Command
from ...core.panel import Order, TabPanel, main_button
from ...placing import hand
from ...sight import keyhole_view
from . import status, workspace


def enter_if_clicked(operator: Operator, context: Context) -> None:
    """Enter the play view, unless it was a script that called this operator."""
    if operator.options.is_invoke and not bpy.app.background and workspace.has_screen(context):
        _enter(context)


def _enter(context: Context) -> None:
    if not status.is_on(context):
        hand.let_go()
        keyhole_view.leave_all()
        snapshot = watch.required(context)
        if not viewport.shows_hall(context, snapshot):  # For coming back to.
            viewport.frame_hall(context, snapshot)
        workspace.enter(context)


class PVPP_OT_enter_play_view(Command):
    """Give the hall the whole window, with large pictures to play by"""

    bl_idname, bl_label, bl_options = "pvpp.enter_play_view", "Play View", set()

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if workspace.has_screen(context) else Message("Start a game or a puzzle first")

    def run(self, context: Context) -> None:
        if bpy.app.background or context.window is None:
            raise PvppError(Message("The play view needs a window"))
        _enter(context)


class PVPP_OT_leave_play_view(Command):
    """Go back to your own workspace, where you can play on in the sidebar"""

    bl_idname, bl_label, bl_options = "pvpp.leave_play_view", "Leave Play View", set()
    needs_hall = needs_object_mode = False

    def run(self, context: Context) -> None:
        workspace.leave()


class PVPP_PT_play_view(TabPanel):
    bl_label, bl_order, bl_options = "Play View", Order.PLAY_VIEW, {"HIDE_HEADER"}

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        return workspace.has_screen(context)

    def draw(self, context: Context) -> None:
        main_button(self.layout, PVPP_OT_enter_play_view.bl_idname, icon="FULLSCREEN_ENTER")
