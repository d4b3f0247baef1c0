"""What the mouse does in the play view. Places are in units, so it needs no window."""

import math
import time

from bpy.types import Context, Event

from ....blender.pointers import not_none, preferences
from ....model import Message
from ...core import viewport, watch
from ...core.session import session
from ..screen import Screen
from ..tiles import Run, Style, Tile
from . import actions, framing, status
from .picking import piece_at
from .state import LastClick

BY_KEY = (-100.0, -100.0)  # Where a key counts as clicking.
_BUTTONS = {Style.MAIN, Style.BUTTON}
_SAME_PLACE = 16  # Units.


def follow_mouse(context: Context, event: Event) -> tuple[float, float]:
    """Note where the mouse was at this event, and give that place.

    Only a move is sure to carry its own. In a window without the focus, Blender gives a button's
    event the place that the mouse has reached by now, which is elsewhere after a slow frame.
    """
    if event.type == "MOUSEMOVE" or not session.play.is_mouse_followed:
        region = viewport.main_region(not_none(viewport.view_area(context)))
        scale, top = framing.zones_of(context).scale, region.y + region.height
        hover((event.mouse_x - region.x) / scale, (top - event.mouse_y) / scale)
        session.play.is_mouse_followed = event.type == "MOUSEMOVE"
    return session.play.mouse


def hover(x: float, y: float) -> None:
    """Note where the mouse is, and redraw only if it has come to something else."""
    before, session.play.mouse = session.play.mouse, (x, y)
    if (last := session.play.last_click) and (last.x, last.y) != BY_KEY and not _is_at(last, x, y):
        forget_click()
    if (screen := session.play.drawn) and (
        screen.tile_at(x, y) is not screen.tile_at(*before)
        or screen.zones.tray.holds(x, y) != screen.zones.tray.holds(*before)
        or screen.pointed_at(x, y) != screen.pointed_at(*before)
    ):
        status.redraw()


def is_on_a_button(screen: Screen) -> bool:
    """Whether the mouse is on one, or in a gap of the tray. A piece in the hand then waits."""
    tile = screen.tile_at(*session.play.mouse)
    is_button = tile and (tile.action or tile.style in _BUTTONS)
    return bool(is_button) or screen.zones.tray.holds(*session.play.mouse)


def is_echo(x: float, y: float) -> bool:
    """Whether this is a double click's second half, which was aimed at what is no longer there."""
    last = session.play.last_click
    if last is None or not _is_at(last, x, y):
        return False
    longest = preferences().inputs.mouse_double_click_time / 1000
    return last.shown_at is None or time.monotonic() - last.shown_at < longest


def expect_echo(x: float, y: float) -> None:
    session.play.last_click = LastClick(x, y)
    status.redraw()


def forget_click() -> None:
    """The player has done something else since, so the next click is meant."""
    session.play.last_click = None


def _is_at(click: LastClick, x: float, y: float) -> bool:
    return math.dist((x, y), (click.x, click.y)) <= _SAME_PLACE


def click_tile(context: Context, tile: Tile) -> None:
    if tile.action:
        if tile.style is Style.MAIN:  # Nobody is handed a view that the last player lost.
            framing.reframe(context)
        earlier = session.held
        actions.perform(context, tile.action)
        if session.held and session.held is not earlier:
            session.held.card = tile.rect
    elif tile.style in _BUTTONS:
        status.cue(actions.PUT_DOWN_FIRST if session.held else tile.tip or Message("Not now"))
    elif tile.style is not Style.SHEET:
        status.skip()


def click_beside_tiles(context: Context, screen: Screen, x: float, y: float) -> None:
    if screen.on_click:
        screen.on_click(context, x, y)
        status.redraw()
        return
    is_moving = bool(screen.timeline.running - {session.play.cue})
    piece_id, point = ("", None) if screen.view else piece_at(screen, watch.required(context), x, y)
    status.skip()
    if piece_id:
        session.play.clicked_point = point
        actions.perform(context, Run(actions.TAKE, {"piece": piece_id}))
        session.play.clicked_point = None
    elif not (is_moving or screen.view):
        status.cue(Message("Click something that glows"))


def main_tile(screen: Screen) -> Tile | None:
    """The main button, unless something lies over it."""
    mains = (tile for tile in screen.tiles[::-1] if tile.style is Style.MAIN)
    return next((tile for tile in mains if screen.tile_at(*tile.rect.centre) is tile), None)
