"""One whole frame of the play view: what the mode shows, and what is common to all modes."""

import time
from dataclasses import replace

from bpy.types import Context

from ...blender.pointers import not_none
from ..core import watch
from ..core.mode import mode_of
from ..core.session import session
from .common_tiles import add_common_tiles, show_held
from .cues import show_cue
from .screen import Screen
from .stage import Stage
from .timeline import Timeline
from .window import framing
from .window.actions import refusal_of
from .zones import Zones

_DIM = 0.45


def screen_of(context: Context, zones: Zones | None = None, now: float | None = None) -> Screen:
    """The next frame, in a mode that has a `screen`. It needs no window."""
    snapshot, zones = watch.required(context), zones or framing.zones_of(context)
    timeline = Timeline(time.monotonic() if now is None else now, session.play.timeline.starts)
    screen = Screen(zones, timeline, Stage(snapshot.layout), framing.board_camera(context, zones))
    not_none(mode_of(snapshot).screen)(screen, context, snapshot)
    if session.held:
        show_held(screen, session.held)
    add_common_tiles(screen, snapshot)
    for index, tile in enumerate(screen.tiles):
        if refusal_of(context, tile.action):
            screen.tiles[index] = replace(tile, opacity=tile.opacity * _DIM, glows=False)
    show_cue(screen, snapshot)
    session.play.timeline = timeline
    return screen
