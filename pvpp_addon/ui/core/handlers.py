"""Hooks into Blender that are taken out again when the add-on is disabled."""

from collections.abc import Callable
from contextlib import ExitStack
from inspect import signature
from typing import Any

import bpy
from bpy.types import SpaceView3D


def add_handler(cleanup: ExitStack, function: Callable[..., None], *events: Any) -> None:
    """Call a function at these events, with as many of their arguments as it takes."""
    count = len(signature(function).parameters)
    handler = bpy.app.handlers.persistent(lambda *arguments: function(*arguments[:count]))
    for event in events:
        event.append(handler)
        cleanup.callback(event.remove, handler)


def add_drawing(cleanup: ExitStack, function: Callable[[], None], region: str, when: str) -> None:
    handle = SpaceView3D.draw_handler_add(function, (), region, when)
    cleanup.callback(SpaceView3D.draw_handler_remove, handle, region)


def add_menu_item(cleanup: ExitStack, menu: Any, draw: Callable[[Any, Any], None]) -> None:
    menu.append(draw)
    cleanup.callback(menu.remove, draw)


def add_property(cleanup: ExitStack, owner: type, name: str, definition: Any) -> None:
    setattr(owner, name, definition)
    cleanup.callback(delattr, owner, name)
