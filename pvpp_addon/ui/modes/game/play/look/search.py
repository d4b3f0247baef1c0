"""The players search the hall through the keyhole, and click the ghosts that they spot."""

from functools import partial

import numpy as np
from bpy.types import Context

from ......model import Message, Point, as_point
from .....play.cameras import between, project, ray_at
from .....play.icons import Icon
from .....play.palette import IVORY, LEAF
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.stage import Camera, Effect, Peek
from .....play.tiles import Ring, Tile
from .....play.timeline import eased
from .....play.zones import Rect
from ...magnifier import ways_to
from .arrival import die_at_rest
from .catches import ring_round
from .showing import Showing

REACH = 44.0  # How far a click may be from what shows of a ghost.

_LEANING_IN, _POP, _RIPPLE = 1.1, 0.35, 0.6  # Seconds.
_RING = 96.0


def show_search(screen: Screen, showing: Showing) -> None:
    def reveal(context: Context) -> None:
        showing.is_revealed = True

    timeline, zones, whole = screen.timeline, screen.zones, screen.zones.whole
    leaned = timeline.progress((showing, "leaning in"), _LEANING_IN)
    camera = between(showing.first_camera(zones), showing.camera(zones), eased(leaned**1.5))
    appeared = min(3 * leaned, 1)
    ghosts = showing.before.hidden if appeared < 1 else ()
    stage = showing.stage(effects={ghost.id: Effect(opacity=appeared) for ghost in ghosts})
    screen.view = Peek(stage, showing.look.door, camera)
    if not timeline.is_motion_on:  # There was no arrival to hear it in.
        screen.sounds[showing, Sound.DIE] = Sound.DIE
    screen.on_click = partial(_spot, showing, camera, whole)
    for ghost in (ghost for ghost in showing.before.hidden if ghost.id in showing.spotted):
        screen.sounds[showing, "spotted", ghost.id] = Sound.SPOTTED
        popped = eased(timeline.progress((showing, "spotted", ghost.id), _POP))
        if place := project(camera, whole, showing.spotted[ghost.id]):
            rect = ring_round(screen, showing, ghost, camera).rect
            rect = rect if rect.holds(*place) else Rect.around(*place, _RING)  # A second image.
            screen.tiles.append(Tile(rect.inset(-_RING / 2 * (1 - popped)), Ring(), ink=LEAF))
    if showing.miss and timeline.lasts(key := (showing, showing.miss), _RIPPLE):
        spread = timeline.progress(key, _RIPPLE)
        ripple = Rect.around(*showing.miss[1:], _RING * (0.3 + 0.5 * spread))
        screen.tiles.append(Tile(ripple, Ring(), ink=IVORY, opacity=0.7 - 0.5 * spread))
    screen.caption(Message("Can you see any ghosts? Click those that you spot"))
    screen.tiles.append(die_at_rest(screen, showing.look.door.number))
    screen.main_button(Icon.MAGNIFIER, Message("Who Is Caught?"), reveal)


def _spot(
    showing: Showing, camera: Camera, whole: Rect, context: Context, x: float, y: float
) -> None:
    """Ring the nearest ghost that shows near a click. Only those that the look saw are tried."""
    look, (eye, way) = showing.look, ray_at(camera, whole, x, y)
    reach = REACH * 2 * camera.slope / whole.height
    found: list[tuple[bool, float, str, Point]] = []
    for ghost in showing.seen:
        if sighting := look.sightings.get(ghost.id):
            ways = ways_to(showing.layout, look.door, ghost, sighting, way, reach)
            if len(ways):
                nearest = ways[np.argmax(ways @ way)]
                is_old, point = ghost.id in showing.spotted, as_point(eye + nearest)
                found.append((is_old, -float(nearest @ way), ghost.id, point))
    if found:
        *_, ghost_id, point = min(found)
        showing.spotted.setdefault(ghost_id, point)
    else:
        showing.miss = showing.miss[0] + 1 if showing.miss else 1, x, y
