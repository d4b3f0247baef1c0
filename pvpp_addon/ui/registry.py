"""Registers every Blender class in this package, so that a feature needs no entry in a list.

A module with more to set up, such as a property or a menu item, defines `register(cleanup)`, and
leaves its undoing on that stack. It runs after all classes are registered.
"""

import importlib
import pkgutil
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any

import bpy
from bpy.types import Panel, PropertyGroup, bpy_struct

from .core.text import CONTEXT

_registered = ExitStack()


def register() -> None:
    """Register everything. If any step fails, the earlier ones are taken back."""
    with ExitStack() as steps:
        found = modules()
        for cls in sorted(
            (cls for module in found for cls in classes(module)), key=_registration_order
        ):
            _use_our_words(cls)
            bpy.utils.register_class(cls)
            steps.callback(bpy.utils.unregister_class, cls)
        for module in found:
            if hasattr(module, "register"):
                module.register(steps)
        _registered.push(steps.pop_all())


def unregister() -> None:
    _registered.close()


def modules() -> list[ModuleType]:
    found = pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}.")
    return [importlib.import_module(info.name) for info in found if info.name != __name__]


def classes(module: ModuleType) -> list[type]:
    """The module's classes that are named in Blender's way, such as PVPP_OT_look."""
    return [
        value
        for name, value in vars(module).items()
        if name.startswith("PVPP_") and isinstance(value, type) and issubclass(value, bpy_struct)
        if value.__module__ == module.__name__
    ]


def _use_our_words(cls: Any) -> None:
    """Have its label, and those of its properties, translated in our context."""
    cls.bl_translation_context = CONTEXT
    for base in cls.__mro__:
        for declared in vars(base).get("__annotations__", {}).values():
            if hasattr(declared, "keywords"):
                declared.keywords["translation_context"] = CONTEXT


def _registration_order(cls: type) -> tuple[bool, bool]:
    """Property groups come before their users, and panels before their sub-panels."""
    is_sub_panel = issubclass(cls, Panel) and bool(getattr(cls, "bl_parent_id", ""))
    return not issubclass(cls, PropertyGroup), is_sub_panel
