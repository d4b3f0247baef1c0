"""Where flags and banners go on screen, in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...model import Floats

_GAP = 2
_ARC = np.linspace(0, np.pi / 2, 6)


@dataclass(frozen=True)
class Box:
    """A rectangle on screen. `x` is its middle and `y` its bottom."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        across = abs(self.x - other.x) < (self.width + other.width) / 2 + _GAP
        return across and self.y < other.y + other.height and other.y < self.y + self.height

    def triangles(self, radius: float) -> Floats:
        """The box with rounded corners, as a fan: (n, 3, 2)."""
        centre = np.array([self.x, self.y + self.height / 2])
        reach = np.array([self.width, self.height]) / 2 - radius
        angles = np.concatenate([_ARC + quarter * np.pi / 2 for quarter in range(4)])
        corners = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], len(_ARC), axis=0) * reach
        rim = centre + corners + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return np.stack([np.broadcast_to(centre, rim.shape), rim, np.roll(rim, -1, axis=0)], axis=1)


def spread(boxes: Sequence[Box], kept_clear: Sequence[Box] = ()) -> list[Box]:
    """The same boxes, each raised as little as keeps it clear of those below it and the others."""
    placed: dict[int, Box] = {}
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index].y):
        box, others = boxes[index], (*kept_clear, *placed.values())
        while blocker := next(filter(box.overlaps, others), None):
            box = replace(box, y=blocker.y + blocker.height + _GAP)
        placed[index] = box
    return [placed[index] for index in range(len(boxes))]
