"""Drawing a frame of the play view, and asking for another only while something changes."""

import time
from contextlib import ExitStack

import bpy
from bpy.types import Context

from ....blender.pointers import not_none
from ...core import viewport
from ...core.handlers import add_drawing
from ...core.session import session
from .. import cues, sounds
from ..drawing.draw_screen import draw_curtain, draw_screen
from ..frame import screen_of
from ..zones import Zones
from . import status, workspace
from .state import PlayState

_FRAME = 1 / 60


def _draw() -> None:
    context, state = bpy.context, session.play
    if not state.workspaces:
        return
    if not workspace.has_screen(context):
        workspace.tend_soon()
    elif status.is_on(context):
        area, region = viewport.being_drawn(context)
        if not workspace.is_in_order(not_none(context.window), area):
            workspace.tend_soon()
        if area.as_pointer() in state.framed_sizes:
            _draw_frame(context, state, (region.width, region.height))
        else:
            draw_curtain(Zones.of(region.width, region.height))


def _draw_frame(context: Context, state: PlayState, size: tuple[int, int]) -> None:
    screen = state.drawn = screen_of(context)
    draw_screen(screen, size, screen.tile_at(*state.mouse))
    sounds.play(screen)
    if state.last_click and state.last_click.shown_at is None:
        state.last_click.shown_at = time.monotonic()
    if screen.timeline.running:
        session.start_timer(status.redraw, _FRAME)
    elif state.cue:
        session.start_timer(_end_cue, cues.seconds_left(screen.timeline, state.cue))


def _end_cue() -> None:
    """A timer of its own, since a motion may start while it waits."""
    status.redraw()


def register(cleanup: ExitStack) -> None:
    add_drawing(cleanup, _draw, "WINDOW", "POST_PIXEL")
