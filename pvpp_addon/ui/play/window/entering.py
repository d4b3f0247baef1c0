"""The ways into the play view and out of it."""

from functools import partial

import bpy
from bpy.types import Context, Operator

from ....blender.pointers import not_none, window_manager
from ....model import Message, PvppError
from ...core.command import Command
from ...core.panel import Order, TabPanel, main_button
from ...core.session import session
from ...modes.hall import borrowed
from ...placing import hand
from ...sight import keyhole_view
from . import status, workspace


def enter_if_clicked(operator: Operator, context: Context) -> None:
    """Enter the play view, unless it was a script that called this operator."""
    if operator.options.is_invoke and not bpy.app.background and workspace.has_screen(context):
        borrowed.borrow_if_new(context)
        _enter(context)


def _enter(context: Context) -> None:
    if not status.is_on(context):
        hand.let_go()
        keyhole_view.leave_all()
        workspace.enter(context)


def _show_hall(index: int) -> float | None:
    """A timer: once this window is back in the user's workspace, show the hall there."""
    for window in window_manager().windows[index : index + 1]:
        with bpy.context.temp_override(window=window):
            if not workspace.is_ours(window.workspace):
                borrowed.show_hall(bpy.context)
            elif not status.is_on(bpy.context):
                return workspace.SOON
    return None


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
        if status.is_on(context):
            index = list(window_manager().windows).index(not_none(context.window))
            session.start_timer(partial(_show_hall, index))
        workspace.leave()


class PVPP_PT_play_view(TabPanel):
    bl_label, bl_order, bl_options = "Play View", Order.PLAY_VIEW, {"HIDE_HEADER"}

    @classmethod
    def is_on_show(cls, context: Context) -> bool:
        return workspace.has_screen(context)

    def draw(self, context: Context) -> None:
        main_button(self.layout, PVPP_OT_enter_play_view.bl_idname, icon="FULLSCREEN_ENTER")
