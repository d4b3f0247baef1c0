"""Keeps the tab's panels in their order, and its top in view when the mode changes.

Blender places a panel for good when it first draws it, next to the last one drawn, whatever its
`bl_order`. So a sidebar's first drawing of the tab is a roll call: every panel shows, empty.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import bpy
from bpy.types import Context

from . import viewport, watch
from .handlers import add_drawing
from .mode import mode_of
from .session import session

TAB = "Pas vu pas pris"
_MOST_PAGES = 8


def is_roll_call() -> bool:
    drawn = session.sidebar_being_drawn
    return drawn is not None and drawn not in session.sidebar_modes


def unless_roll_call(draw: Callable[[Any, Context], None]) -> Callable[[Any, Context], None]:
    return lambda panel, context: None if is_roll_call() else draw(panel, context)


def show_the_top() -> None:
    """Scroll the tab up at its next drawing, as if the mode had changed."""
    session.sidebar_modes = dict.fromkeys(session.sidebar_modes, "")


def _after_drawing() -> None:
    area, region = viewport.being_drawn(bpy.context)
    if region.active_panel_category == TAB:
        key, mode = area.as_pointer(), mode_of(watch.current(bpy.context)).name
        if session.sidebar_modes.get(key) != mode:
            session.sidebar_modes[key] = mode
            session.start_timer(_scroll_up)


def _scroll_up() -> None:
    for window, area, region in viewport.sidebars():
        with bpy.context.temp_override(window=window, area=area, region=region):
            for _ in range(_MOST_PAGES if region.active_panel_category == TAB else 0):
                bpy.ops.view2d.scroll_up(page=True)
        region.tag_redraw()


def register(cleanup: ExitStack) -> None:
    add_drawing(cleanup, _after_drawing, "UI", "POST_PIXEL")
