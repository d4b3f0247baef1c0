"""The players search the hall through the keyhole, and click the ghosts that they spot."""

from functools import partial

import numpy as np
from bpy.types import Context

from ......model import Message, Point, as_point
from ......present.magnifier import ways_to
from .....core.session import session
from .....play.cameras import between, project, ray_at
from .....play.icons import Icon
from .....play.palette import BRASS, LEAF, TEAL
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.stage import Camera, Effect, Peek
from .....play.tiles import Ring, Style, Tile
from .....play.timeline import eased
from .....play.zones import Rect
from .arrival import die_at_rest
from .catches import ring_round
from .showing import ShownLook

REACH = 44.0  # How far a click may be from what shows of a ghost.

_LEANING_IN, _POP, _RIPPLE = 1.1, 0.35, 1.0  # Seconds.
_RING = 96.0
_MAGNIFIER, _OFF_CENTRE = 110.0, 12.0


def show_search(screen: Screen, showing: ShownLook) -> None:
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
        place, opacity = showing.miss[1:], min(2.6 - 2 * spread, 1)
        screen.tiles += [
            Tile(Rect.around(*place, _RING * (0.7 + 0.7 * spread)), Ring(), opacity=opacity),
            Tile(Rect.around(*place, 0.4 * _RING), Icon.CROSS, opacity=opacity),
        ]
    has_tried = bool(showing.spotted or showing.miss)
    _invite(screen, glows=not has_tried)
    screen.tiles.append(die_at_rest(screen, showing.look.door.number))
    text, ink = Message("Who Is Caught?"), None if has_tried else TEAL  # Calm: it ends the search.
    screen.tiles.append(Tile(zones.main, Icon.NEXT, text, Style.MAIN, reveal, ink=ink))
    _show_magnifier(screen)


def _invite(screen: Screen, *, glows: bool) -> None:
    """The caption, with a hand that points at a ghost for those who can't read."""
    zone, text = screen.zones.caption, Message("Can you see any ghosts? Click those that you spot")
    screen.tiles += [
        Tile(zone, style=Style.CARD, glows=glows),
        Tile(zone.part(96, 6, zone.width - 108, zone.height - 12), text=text, text_size=22),
        Tile(zone.part(12, 4, 50, 50), Icon.GHOST),
        Tile(zone.part(40, 20, 52, 52), Icon.HAND, ink=BRASS, turn=35),
    ]


def _show_magnifier(screen: Screen) -> None:
    """Its glass lies round the mouse, wherever a click would search."""
    x, y = session.play.mouse
    screen.pointed_at = lambda *place: place
    if screen.zones.whole.holds(x, y) and not screen.tile_at(x, y):
        rect = Rect.around(x + _OFF_CENTRE, y + _OFF_CENTRE, _MAGNIFIER)
        screen.tiles.append(Tile(rect, Icon.MAGNIFIER, ink=BRASS))


def _spot(
    showing: ShownLook, camera: Camera, whole: Rect, context: Context, x: float, y: float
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
