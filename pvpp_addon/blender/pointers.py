"""Pointers that Blender's type stubs call optional, but that are always set where we run."""

from typing import TypeVar

import bpy
from bpy.types import Context, Preferences, Scene, ViewLayer, WindowManager

Value = TypeVar("Value")


def not_none(value: Value | None) -> Value:
    assert value is not None
    return value


def scene_of(context: Context) -> Scene:
    return not_none(context.scene)


def view_layer_of(context: Context) -> ViewLayer:
    return not_none(context.view_layer)


def window_manager() -> WindowManager:
    return not_none(bpy.context.window_manager)


def preferences() -> Preferences:
    return not_none(bpy.context.preferences)
