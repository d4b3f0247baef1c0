"""Keeps a sidebar button from being disabled while the mouse may be holding it down.

A pressed button takes all of a window's input until it is released, and a disabled one ignores
its release: Blender would be locked for good. Anything may change between press and release, such
as a bot ending its move. So a button that was drawn enabled stays so until no button is down.
Only its looks lag: the click asks `poll` afresh. A button that vanishes does no harm.
"""

from contextlib import ExitStack

import bpy
from bpy.types import Context, Event

from ...blender.pointers import not_none
from . import viewport
from .handlers import add_drawing
from .session import session

_CHECK_EVERY = 0.1


def begin_drawing(context: Context) -> None:
    """Note the redraw, since Blender doesn't tell a `poll` if it is asked for that or a click."""
    session.sidebar_being_drawn = context.area.as_pointer() if context.area else None


def answer_to_poll(context: Context, operator: str, can_run: bool) -> bool:
    """`can_run`, except for drawing a button that must stay enabled for now."""
    if not (context.area and context.area.as_pointer() == session.sidebar_being_drawn):
        return can_run
    button = (context.area.as_pointer(), operator)
    if can_run:
        session.enabled_buttons.add(button)
    elif button in session.enabled_buttons:
        session.start_timer(_disable_when_released)
    return button in session.enabled_buttons


def note_last_event(context: Context, event: Event) -> None:
    """Let this sidebar's buttons be disabled, unless one of them may be down."""
    is_released = (event.type, event.value) == ("LEFTMOUSE", "RELEASE")
    if is_released or not is_on_a_button():
        sidebar = not_none(context.area).as_pointer()
        session.enabled_buttons.difference_update(
            [button for button in session.enabled_buttons if button[0] == sidebar]
        )


def is_on_a_button() -> bool:
    """Whether the mouse is on an operator's button, or was until the last redraw."""
    return bool(bpy.ops.ui.copy_python_command_button.poll())  # type: ignore[call-arg]


def _disable_when_released() -> float | None:
    """A timer. Blender redraws right after its timers, so no press can come in between."""
    sidebars = viewport.sidebars()
    addresses = {area.as_pointer() for _, area, _ in sidebars}
    session.enabled_buttons.difference_update(
        [button for button in session.enabled_buttons if button[0] not in addresses]
    )
    for window, area, region in sidebars:
        with bpy.context.temp_override(window=window, area=area, region=region):
            bpy.ops.pvpp.refresh_buttons("INVOKE_DEFAULT")  # type: ignore[attr-defined]
        region.tag_redraw()
    return _CHECK_EVERY if session.enabled_buttons else None  # Redrawing fills it again.


def _end_drawing() -> None:
    session.sidebar_being_drawn = None


def register(cleanup: ExitStack) -> None:
    add_drawing(cleanup, _end_drawing, "UI", "POST_PIXEL")
