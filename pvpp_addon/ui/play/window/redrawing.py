"""Drawing a frame of the play view, and asking for another only while something changes."""

import time
from contextlib import ExitStack

import bpy

from ...core import viewport
from ...core.handlers import add_drawing
from ...core.session import session
from .. import cues, sounds
from ..drawing.draw_tiles import draw_tiles
from ..frame import screen_of
from . import framing, status, workspace

_FRAME = 1 / 60


def _draw() -> None:
    context, state = bpy.context, session.play
    if not status.is_on(context):
        return
    has_screen, (area, _) = workspace.has_screen(context), viewport.being_drawn(context)
    if not has_screen or framing.needs_mending(area):
        workspace.tend_soon()
    if not has_screen or area.as_pointer() not in state.framed_sizes:
        return
    screen = state.drawn = screen_of(context)
    draw_tiles(screen, screen.tile_at(*state.mouse))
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
