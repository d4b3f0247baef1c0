"""Choosing the side to look from, by a click on it."""

from functools import partial

import numpy as np
from bpy.types import Context

from ......games.common.state import Turn
from ......model import CENTRE, WIDTH, Message, Side
from .....core.session import session
from .....overlay.sketch import faded
from .....placing.pointing import level_point
from .....play.cameras import ray_at
from .....play.icons import Icon
from .....play.palette import BRASS, GLOW, IVORY
from .....play.screen import Screen
from .....play.tiles import Run, Style, Tile
from .....play.window import actions, status
from .floor import band, outside, rect_at

_DEPTH = 1.1  # Of a side's glow, in cells.
_WIDTH, _HEIGHT = 84.0, 62.0


def show_sides(screen: Screen, turn: Turn) -> None:
    """Each side on offer glows, with an eye. Pointing at the eye shows which way it looks."""
    for side in turn.sides:
        rect = rect_at(screen, outside(side, WIDTH / 2, 0.6), _WIDTH, _HEIGHT)
        strip, is_pointed = band(side, 0.04, _DEPTH), rect.holds(*session.play.mouse)
        screen.sketch.tint(strip, faded(GLOW, 0.85 if is_pointed else 0.6))
        screen.sketch.line(np.add([*strip, strip[0]], (0, 0, 0.02)), IVORY, 3)
        for along in np.add(range(WIDTH), 0.5).tolist() if is_pointed else ():
            corners = (along - 0.3, -0.1), (along + 0.3, -0.1), (along, -0.8)
            screen.sketch.tint([outside(side, *corner) for corner in corners], BRASS)
        tip, choose = Message("Look from this side: {side}", side=side.label), _choice(turn, side)
        screen.tiles.append(
            Tile(rect, Icon.EYE, None, Style.BUTTON, choose, tip, BRASS, glows=True)
        )
    if turn.sides:
        screen.on_click = partial(_click, screen, turn)


def _choice(turn: Turn, side: Side) -> Run:
    return Run("choose_move", {"number": turn.number_of(turn.sides[side])})


def _click(screen: Screen, turn: Turn, context: Context, x: float, y: float) -> None:
    point = level_point(ray_at(screen.board_camera, screen.zones.whole, x, y), 0)
    offset = np.subtract(CENTRE if point is None else point, CENTRE)
    for side in turn.sides:
        if -offset @ side.inward > WIDTH / 2 >= abs(offset @ side.rightward):
            actions.perform(context, _choice(turn, side))
            return
    status.cue(Message("Click something that glows"))
