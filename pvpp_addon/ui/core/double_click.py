"""Ignores the second half of a double click on a button of the sidebar.

The first half changes the panels, so the second would land on another button, or end the next
player's turn. Blender makes a press of a double click only if no key binding has taken it.
"""

from contextlib import ExitStack

from bpy.types import Context

from ...blender.pointers import window_manager
from .command import Command, Outcome
from .pressed_button import is_on_a_button
from .session import session
from .sidebar import TAB


class PVPP_OT_ignore_echo(Command):
    """Ignore the second half of a double click"""

    bl_idname, bl_label, bl_options = "pvpp.ignore_echo", "Ignore Double Click", {"INTERNAL"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        region = context.region
        is_in_tab = region and region.type == "UI" and region.active_panel_category == TAB
        return bool(is_in_tab) and not session.last_command_repeats and is_on_a_button()

    def execute(self, context: Context) -> Outcome:
        return {"CANCELLED"}


def register(cleanup: ExitStack) -> None:
    if keyconfig := window_manager().keyconfigs.addon:
        items = keyconfig.keymaps.new(name="User Interface").keymap_items
        item = items.new(PVPP_OT_ignore_echo.bl_idname, "LEFTMOUSE", "DOUBLE_CLICK")
        cleanup.callback(items.remove, item)
