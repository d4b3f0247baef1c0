"""The eye behind a door, and the opening that it looks through."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .arrays import Floats
from .hall import Door

Outline: TypeAlias = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Keyhole:
    """The eye and its opening. The eye looks level, along the door's centre line.

    The opening is given in picture coordinates (u, v): how far a ray goes right and up for each
    unit that it goes inward. `outline` is the hole in the plate, anticlockwise. `parts` are convex,
    anticlockwise outlines that overlap one another and together fill exactly that hole.
    """

    eye_height: float
    eye_setback: float
    plate_distance: float
    outline: Outline
    parts: tuple[Outline, ...]

    def eye(self, door: Door) -> Floats:
        (x, y, _), (inward_x, inward_y, _) = door.threshold, door.side.inward
        back = self.eye_setback
        return np.array([x - back * inward_x, y - back * inward_y, self.eye_height])

    @staticmethod
    def axes(door: Door) -> Floats:
        """Right, up and inward, as rows: the ray through (u, v) runs along `[u, v, 1] @ axes`."""
        return np.array([door.side.rightward, (0, 0, 1), door.side.inward], dtype=np.float64)
