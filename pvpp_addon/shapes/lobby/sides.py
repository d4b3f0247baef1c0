"""Carries what is drawn for the south side to any side.

A side's frame has its origin at the hall's centre, with x to the right of someone looking in.
"""

from ...model import CENTRE, WIDTH, Door, Keyhole, Shape, Side
from ..kit import moved

EDGE = WIDTH / 2
WALL_HEIGHT = 1.3


def reach_of(keyhole: Keyhole) -> float:
    """The distance from the hall's centre to a wall, which stands behind the eyes."""
    return EDGE + keyhole.eye_setback + 0.3


def offset_of(door: Door) -> float:
    return door.number - 0.5 - EDGE


def on_side(shape: Shape, side: Side) -> Shape:
    return moved(shape, CENTRE, (0, 0, -90 * list(Side).index(side)))


def on_wall(drawing: Shape, side: Side, reach: float, height: float = 0, lean: float = 0) -> Shape:
    """A drawing stood up to face the hall, from which its x runs to the right."""
    return on_side(moved(drawing, (0, -reach, height), (90 + lean, 0, 180)), side)
