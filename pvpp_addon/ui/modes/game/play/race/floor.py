"""Places on the floor and round it, in the hall and on the screen."""

import numpy as np
from numpy.typing import ArrayLike

from ......model import WIDTH, Floats, Side
from .....play.cameras import project
from .....play.screen import Screen
from .....play.zones import GAP, Rect

#: How far the board's own rim reaches from the hall, in cells.
RIM = 0.3


def outside(side: Side, along: float, out: float) -> Floats:
    """The point so many cells from a side's left end, and so many outside the hall."""
    right, inward = np.array(side.rightward), np.array(side.inward)
    return np.asarray(side.doors[0].threshold + right * (along - 0.5) - inward * out)


def band(side: Side, near: float, far: float, left: float = 0, right: float = WIDTH) -> Floats:
    """The corners of a strip that runs along a side."""
    corners = (left, near), (right, near), (right, far), (left, far)
    return np.array([outside(side, *corner) for corner in corners])


def rect_at(screen: Screen, point: ArrayLike, width: float, height: float) -> Rect:
    """A rectangle round a point of the hall, kept clear of the cards and the tray."""
    room = screen.zones.board.inset(-GAP / 2)
    x, y = project(screen.board_camera, screen.zones.whole, point) or room.centre
    left = min(max(x - width / 2, room.left), room.right - width)
    return Rect(left, min(max(y - height / 2, room.top), room.bottom - height), width, height)
