"""What an event means in the user's own keymap, whichever that is."""

from collections.abc import Iterator
from enum import Enum, auto

from bpy.types import Event, KeyMapItem

from ...blender.pointers import not_none, window_manager


class Meaning(Enum):
    NAVIGATE = auto()
    UNDO = auto()
    OTHER_TOOL = auto()
    FILE = auto()  # Saving, opening and quitting.
    REFRAME = auto()  # Navigation that goes by the scene's objects, or leaves perspective.


_KEYMAPS = ("Object Mode", "Object Non-modal", "3D View", "Screen", "Window")
_OPERATORS = {  # How their names start.
    Meaning.NAVIGATE: tuple(
        f"view3d.{name}" for name in ("rotate", "move", "zoom", "dolly", "view_", "ndof_")
    ),
    Meaning.UNDO: ("ed.undo", "ed.redo"),
    Meaning.OTHER_TOOL: (
        *(f"transform.{name}" for name in ("translate", "rotate", "resize")),
        *(f"object.{name}" for name in ("mode_set", "editmode_toggle")),
        "wm.tool_set_by_id",
    ),
    Meaning.FILE: ("wm.save_", "wm.open_mainfile", "wm.quit_blender"),
    Meaning.REFRAME: tuple(
        f"view3d.view_{name}" for name in ("all", "selected", "camera", "center", "lock", "persp")
    ),
}
_MODIFIERS = ("shift", "ctrl", "alt", "oskey")  # The last is Cmd on macOS.


def meanings(event: Event) -> set[Meaning]:
    """What the key is bound to. Press and drag are alike: Blender needs one to see the other."""
    bound = [item.idname for item in _items() if _matches(item, event)]
    return {
        meaning
        for meaning, starts in _OPERATORS.items()
        if any(name.startswith(starts) for name in bound)
    }


def moves_with_g() -> bool:
    """Whether G moves what is selected, which it doesn't in the Industry Compatible keymap."""
    return any(i.active and (i.type, i.idname) == ("G", "transform.translate") for i in _items())


def is_plain(event: Event) -> bool:
    """Whether no modifier is down but Shift."""
    return not (event.ctrl or event.alt or event.oskey)


def _items() -> Iterator[KeyMapItem]:
    keymaps = not_none(window_manager().keyconfigs.user).keymaps
    return (item for name in _KEYMAPS if name in keymaps for item in keymaps[name].keymap_items)


def _matches(item: KeyMapItem, event: Event) -> bool:
    if item.type != event.type or not item.active or item.key_modifier != "NONE":
        return False
    return all(getattr(item, key) in (-1, getattr(event, key)) for key in _MODIFIERS)  # -1: any.
