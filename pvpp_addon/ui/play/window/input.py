"""The play view's mouse and keys. Each event is one short operator, so autosave is never held up.

It is bound to every key, ahead of Blender's own, which would act on objects that are not on show.
"""

from contextlib import ExitStack

import bpy
from bpy.types import Context, Event

from ....blender.pointers import window_manager
from ...core.command import Command, Outcome
from ...core.session import session
from ...placing import keymap
from ...placing.controls import Control
from ...placing.keymap import Meaning
from ..frame import screen_of
from . import clicks, framing, status, workspace

_MAIN_KEYS = {"RET", "NUMPAD_ENTER", "SPACE"}
_VIEW_KEYS = {Control.VIEW_LEFT.value: -1, Control.VIEW_RIGHT.value: 1, "HOME": 0}
_LEFT_TO_BLENDER = {Meaning.NAVIGATE, Meaning.UNDO, Meaning.FILE}
_NOT_KEYS = (
    *("NONE", "TIMER", "NDOF", "XR_", "ACTIONZONE", "INBETWEEN", "WINDOW_", "TEXTINPUT", "MEDIA"),
    *("TRACKPAD", "MOUSE", "PEN", "ERASER", "EVT_", "UNKNOWN", "WHEELIN", "WHEELOUT", "PAUSE"),
)


class PVPP_OT_play_input(Command):
    """Answer the mouse or a key in the play view"""

    bl_idname, bl_label, bl_options = "pvpp.play_input", "Play View Input", {"INTERNAL"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return status.is_on(context)

    def run(self, context: Context) -> None:
        status.redraw()

    def invoke(self, context: Context, event: Event) -> Outcome:
        if event.type == "MOUSEMOVE":
            clicks.follow_mouse(context, event)
            return {"PASS_THROUGH"}
        if not workspace.has_screen(context):
            workspace.tend_soon()
        elif not _answer(context, event) and _is_left_to_blender(event):
            session.play.is_mouse_followed = False  # Blender's own tool may take its moves.
            return {"PASS_THROUGH"}
        return {"CANCELLED"}


def _is_left_to_blender(event: Event) -> bool:
    if event.type.startswith("WHEEL"):  # A child would scroll the doors out of sight.
        return False
    meanings = keymap.meanings(event)
    return bool(meanings & _LEFT_TO_BLENDER) and Meaning.REFRAME not in meanings


def _answer(context: Context, event: Event) -> bool:
    """Act on a press, and say whether it was one of ours."""
    if not keymap.is_plain(event):
        return False
    if event.type == "LEFTMOUSE":
        _click(context, *clicks.follow_mouse(context, event))
    elif event.type in _MAIN_KEYS:
        if not event.is_repeat:
            _press_main_button(context)
    elif event.type in _VIEW_KEYS:
        framing.frame(context, _VIEW_KEYS[event.type])
    elif event.type == "ESC":
        session.play.is_menu_open = False
        status.skip()
    else:
        return False
    return True


def _click(context: Context, x: float, y: float) -> None:
    if clicks.is_echo(x, y):
        return
    clicks.expect_echo(x, y)
    screen = screen_of(context)
    if tile := screen.tile_at(x, y):
        clicks.click_tile(context, tile)
    else:
        clicks.click_beside_tiles(context, screen, x, y)


def _press_main_button(context: Context) -> None:
    if clicks.is_echo(*clicks.BY_KEY):
        return
    clicks.expect_echo(*clicks.BY_KEY)
    if tile := clicks.main_tile(screen_of(context)):
        clicks.click_tile(context, tile)
    else:
        status.skip()


def register(cleanup: ExitStack) -> None:
    if keyconfig := window_manager().keyconfigs.addon:
        items = keyconfig.keymaps.new(name="Object Mode").keymap_items
        kinds = bpy.types.Event.bl_rna.properties["type"].enum_items.keys()  # type: ignore[attr-defined]
        presses = [(kind, "PRESS") for kind in kinds if not kind.startswith(_NOT_KEYS)]
        for kind, value in (("MOUSEMOVE", "ANY"), ("LEFTMOUSE", "DOUBLE_CLICK"), *presses):
            item = items.new(PVPP_OT_play_input.bl_idname, kind, value, any=True, repeat=True)  # type: ignore[arg-type]
            cleanup.callback(items.remove, item)
