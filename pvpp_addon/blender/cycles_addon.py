"""Cycles for a moment, in a Blender whose user has switched it off.

`addon_utils` is not used: its `disable` also tidies up the libraries of the user's extensions.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any

import bpy

from ..model import Message, PvppError

_IS_BUILT_IN: bool = bpy.app.build_options.cycles


@contextmanager
def cycles_on() -> Iterator[None]:
    """Switches Cycles on, then restores the preferences. Never yield to the user from inside."""
    if not _IS_BUILT_IN:
        raise PvppError(Message("This Blender was built without Cycles, which pictures need"))
    preferences: Any = bpy.context.preferences
    with ExitStack() as undo:
        undo.callback(setattr, preferences, "is_dirty", preferences.is_dirty)
        if "cycles" not in preferences.addons:  # Cycles looks for its devices there.
            entry = preferences.addons.new()
            entry.module = "cycles"
            undo.callback(preferences.addons.remove, entry)
        undo.enter_context(_registered("cycles"))
        yield


def set_for_cycles(owner: Any, **settings: object) -> None:
    """Set Cycles' own settings of a material or a light. They last while it is switched off."""
    if _IS_BUILT_IN:
        with _registered("cycles.properties"):
            for name, value in settings.items():
                setattr(owner.cycles, name, value)


@contextmanager
def _registered(name: str) -> Iterator[None]:
    with ExitStack() as undo:
        if not hasattr(bpy.types.Scene, "cycles"):
            module = import_module(name)
            module.register()
            undo.callback(module.unregister)
        yield
