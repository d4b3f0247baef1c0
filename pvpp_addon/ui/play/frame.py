"""One whole frame of the play view: what the mode shows, and what is common to all modes."""

import time

from bpy.types import Context

from ...blender.pointers import not_none
from .. import preferences
from ..core import watch
from ..core.mode import mode_of
from ..core.session import session
from ..placing.hand import with_held
from .common_tiles import add_common_tiles, show_held
from .cues import show_cue
from .gliding import glide
from .screen import Screen
from .stage import Stage
from .timeline import Timeline
from .window import framing
from .zones import Zones


def screen_of(context: Context, zones: Zones | None = None, now: float | None = None) -> Screen:
    """The next frame, in a mode that has a `screen`. It needs no window."""
    snapshot, zones = with_held(watch.required(context)), zones or framing.zones_of(context)
    now = time.monotonic() if now is None else now
    timeline = Timeline(now, session.play.timeline.starts, preferences.get().motion)
    screen = Screen(zones, timeline, Stage(snapshot.layout), framing.board_camera(context, zones))
    not_none(mode_of(snapshot).screen)(screen, context, snapshot)
    if session.held:
        show_held(screen, session.held)
    glide(screen)
    add_common_tiles(screen, snapshot)
    show_cue(screen, snapshot)
    session.play.timeline = timeline
    return screen
