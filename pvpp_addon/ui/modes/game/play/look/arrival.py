"""The way to the keyhole: the die tumbles, the plate slides to its door, the view flies down."""

import math
from dataclasses import replace

from bpy.types import Context

from ......model import WIDTH, Message
from .....play.icons import Icon
from .....play.palette import PLAYERS
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.stage import Plate
from .....play.tiles import DieFace, Tile
from .....play.timeline import eased
from .....play.zones import Rect
from ..board import PLATE_AT_REST
from . import flight
from .showing import ShownLook

# In seconds from the roll.
_DIE_RESTS, _SLIDE_STARTS, _FLIGHT_STARTS = 1.0, 1.4, 2.2
SECONDS = _FLIGHT_STARTS + flight.SECONDS

_SLIDE_SECONDS = 0.55
_DIE_SIDE, _BOUNCE = 150.0, 150.0
_FACES_ON_THE_WAY = (2, 5, 1, 4, 3, 1, 5)  # Each is so many more than the roll, round the die.


def show_arrival(screen: Screen, showing: ShownLook, seconds: float) -> None:
    def skip(*_: Context | float) -> None:
        showing.has_arrived = True

    door, player = showing.look.door, showing.before.acting.colour
    slid = eased(min(max((seconds - _SLIDE_STARTS) / _SLIDE_SECONDS, 0), 1))
    plate = Plate(door.side, PLATE_AT_REST + (door.number - PLATE_AT_REST) * slid)
    screen.stage, screen.on_click = replace(screen.stage, plates=(plate,)), skip
    if seconds < _DIE_RESTS:
        screen.caption(Message("{player} rolls the die…", player=player.label), PLAYERS[player])
        screen.sounds[showing, Sound.DIE] = Sound.DIE
    else:
        screen.caption(Message("To door {number}!", number=door.number), PLAYERS[player])
    if _SLIDE_STARTS <= seconds < _FLIGHT_STARTS:
        screen.sounds[showing, Sound.SLIDE] = Sound.SLIDE
    flown = max((seconds - _FLIGHT_STARTS) / flight.SECONDS, 0)
    if flown:
        flight.fly(screen, showing.first_camera(screen.zones), flown)
    screen.main_button(Icon.NEXT, Message("Go On"), skip)
    screen.tiles.append(_die(screen, door.number, min(seconds / _DIE_RESTS, 1), flown))


def die_at_rest(screen: Screen, number: int) -> Tile:
    """The die in its corner, where it stays while the players search."""
    corner = screen.zones.aside.columns(2)[0]
    return Tile(Rect.around(*corner.centre, 0.8 * corner.height), DieFace(number))


def _die(screen: Screen, number: int, tumbled: float, flown: float) -> Tile:
    """It bounces along the footer from the main button, and comes to rest in the far corner."""
    zones, left = screen.zones, 1 - tumbled
    rest = die_at_rest(screen, number)
    (start, _), (end, _) = zones.main.centre, rest.rect.centre
    side = _DIE_SIDE + (rest.rect.width - _DIE_SIDE) * eased(min(2 * flown, 1))
    x = max(end, zones.aside.left + side / 2) + (start - end) * left**2
    y = rest.rect.bottom - side / 2 - _BOUNCE * left * abs(math.sin(4 * math.pi * tumbled**1.3))
    if left:
        more = _FACES_ON_THE_WAY[int(tumbled * len(_FACES_ON_THE_WAY))]
        number = (number - 1 + more) % WIDTH + 1
    return Tile(Rect.around(x, y, side), DieFace(number), turn=-900 * left**2)
