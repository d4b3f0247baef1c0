"""The ghosts that were seen, one by one: each is pointed out, and flees or is spared."""

import math
from dataclasses import replace

import numpy as np
from bpy.types import Context

from ......model import Ghost, Message, as_point, name_of
from ......shapes.catalogue import body_of
from .....overlay.sketch import Ink
from .....overlay.symbols import ink_of
from .....play.cameras import between, project
from .....play.icons import Icon
from .....play.palette import GLOW, LEAF, PLAYERS
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.stage import Camera, Peek
from .....play.tiles import Portrait, Ring, Style, Tile
from .....play.timeline import eased
from .....play.zones import Rect
from .showing import ShownLook

# In seconds.
ZOOM, _STAY, _STAY_CLOSE, _FLEE = 0.7, 1.4, 2.0, 0.8

_RING, _LARGEST_RING = 120.0, 440.0
_FLEEING_SIZE, _LEAP = 170.0, 160.0
_CARD_WIDTH = 380.0


def show_next_catch(screen: Screen, showing: ShownLook) -> bool:
    """Show the ghost whose moment it is, if one is left. With motion off, it waits for a click."""
    timeline = screen.timeline
    for number, ghost in enumerate(showing.seen[showing.shown :], showing.shown):
        seconds = _FLEE + (ZOOM + _STAY_CLOSE if showing.needs_close_up(ghost) else _STAY)
        share = timeline.progress((showing, "catch", number), seconds)
        if share < 1 or not timeline.is_motion_on:
            left = seconds * (1 - share) if timeline.is_motion_on else _FLEE
            _show_catch(screen, showing, number, seconds - left, max(1 - left / _FLEE, 0))
            return True
        showing.shown = number + 1
    return False


def _show_catch(
    screen: Screen, showing: ShownLook, number: int, seconds: float, gone: float
) -> None:
    def skip(*_: Context | float) -> None:
        showing.shown = number + 1

    look, ghost = showing.look, showing.seen[number]
    is_caught = ghost.id in look.caught
    fled = [each.id for each in showing.seen[:number] if each.id in look.caught]
    camera = camera_on(screen, showing, ghost, min(seconds / ZOOM, 1 - gone))
    effect = replace(showing.effect_on(ghost), opacity=max(1 - 3 * gone, 0) if is_caught else 1)
    screen.view = Peek(showing.stage(fled, {ghost.id: effect}), look.door, camera)
    screen.on_click = skip
    screen.sounds[showing, "catch", number] = Sound.CAUGHT if is_caught else Sound.SAFE
    ring = ring_round(screen, showing, ghost, camera)
    screen.tiles.append(replace(ring, opacity=max(1 - 3 * gone, 0)))
    screen.caption(verdict(showing, ghost), PLAYERS[ghost.colour])
    name, portrait = (
        name_of(showing.layout, ghost, distinct=True),
        Portrait(showing.layout, ghost.id),
    )
    card = screen.zones.tray.columns(1, _CARD_WIDTH)[0]
    screen.tiles.append(Tile(card, portrait, name, Style.CARD, text_size=24))
    screen.tiles += badges(showing, ghost, card)
    refuge = box_tile(screen, showing, len(set(fled) & set(showing.after.boxed)))
    if is_caught and ghost.id not in showing.after.boxed:
        refuge = Tile(refuge.rect, Icon.PERSON, style=Style.CARD, ink=PLAYERS[ghost.colour])
    if is_caught:
        screen.tiles.append(replace(refuge, glows=gone > 0))
    if is_caught and gone:
        screen.tiles.append(_fleeing(portrait, ring.rect, refuge.rect, gone))
    screen.main_button(Icon.NEXT, Message("Go On"), skip)


def verdict(showing: ShownLook, ghost: Ghost) -> Message:
    if ghost.id in showing.look.spared:
        return Message("Only a little of it shows, so it is spared!")
    if showing.look.is_by_mirror(ghost.id):
        return Message("Caught in the mirror!")
    if showing.needs_close_up(ghost):
        return Message("Look closely: it peeks out. Caught!")
    return Message("Caught!")


def camera_on(screen: Screen, showing: ShownLook, ghost: Ghost, closeness: float) -> Camera:
    """The keyhole's camera, that share of the way to a close-up if the ghost needs one."""
    wide = showing.camera(screen.zones)
    if not showing.needs_close_up(ghost):
        return wide
    close = showing.close_ups[ghost.id]
    slope = wide.slope * min(close.slope / wide.slope, 1) ** eased(closeness)
    # Turning in step with the zoom keeps the ghost in the picture all the way.
    turned = (wide.slope - slope) / (wide.slope - close.slope) if close.slope < wide.slope else 0
    aim = np.subtract(close.target, close.eye)
    aim *= math.dist(wide.target, wide.eye) / np.linalg.norm(aim)
    close = replace(close, target=as_point(aim + close.eye))
    return between(wide, close, turned)


def ring_round(screen: Screen, showing: ShownLook, ghost: Ghost, camera: Camera) -> Tile:
    """A ring round a ghost that is plain to see, or else round what gave it away."""
    whole, sighting = screen.zones.whole, showing.look.sightings.get(ghost.id)
    body = body_of(showing.layout, ghost)
    if sighting and (body is None or showing.needs_close_up(ghost)):
        points = [sighting.ray[1]]
    else:
        points = [(*body.bounds.mean(axis=0)[:2], z) for z in body.bounds[:, 2]] if body else []
    places = [place for p in points if (place := project(camera, whole, p))] or [whole.centre]
    x, y = np.mean(places, axis=0).tolist()
    least = _RING * math.sqrt(showing.camera(screen.zones).slope / camera.slope)
    size = min(max(1.35 * math.dist(places[0], places[-1]), least), _LARGEST_RING)
    return Tile(Rect.around(x, y, size), Ring(), ink=ink_for(showing, ghost))


def ink_for(showing: ShownLook, ghost: Ghost) -> Ink:
    sighting = showing.look.sightings.get(ghost.id)
    return LEAF if ghost.id in showing.look.spared else ink_of(sighting) if sighting else GLOW


def badges(showing: ShownLook, ghost: Ghost, card: Rect) -> list[Tile]:
    """Small icons down a card's edge: spared, seen in the mirror, and spotted by the players."""
    earned = {
        Icon.TICK: ghost.id in showing.look.spared,
        Icon.MIRROR: showing.look.is_by_mirror(ghost.id),
        Icon.MAGNIFIER: ghost.id in showing.spotted,
    }
    icons, ink = [icon for icon, has in earned.items() if has], ink_for(showing, ghost)
    return [
        Tile(Rect.around(card.right - 18, card.top + 18 + 28 * n, 28), icon, ink=ink)
        for n, icon in enumerate(icons)
    ]


def box_tile(screen: Screen, showing: ShownLook, newcomers: int) -> Tile:
    count = Message("{count}", count=len(showing.before.boxed) + newcomers)
    rect = screen.zones.aside.columns(2)[1]
    return Tile(rect, Icon.BOX, count, Style.CARD, tip=Message("The box"))


def _fleeing(portrait: Portrait, start: Rect, end: Rect, share: float) -> Tile:
    x, y = np.add(start.centre, np.subtract(end.centre, start.centre) * eased(share)).tolist()
    rect = Rect.around(x, y - _LEAP * math.sin(math.pi * share), _FLEEING_SIZE * (1 - 0.65 * share))
    return Tile(rect, portrait, opacity=min(6 * share, 1), turn=35 * math.sin(math.pi * share))
