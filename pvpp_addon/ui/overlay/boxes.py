"""Where flags and banners go on screen, in pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...model import WIDTH, Cell, Floats, as_point
from .sketch import Pin

_GAP = 2
_HEAD_SIZE = 14  # So much of what a flag stands on is never covered by another.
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


@dataclass(frozen=True)
class Flag:
    """A pin with its text as it is shown, and the foot of its pole."""

    pin: Pin
    text: str
    x: float
    y: float


def placed_flags(
    flags: Sequence[Flag], measured: Callable[[str], Box], scale: float
) -> list[tuple[str, Box]]:
    """The text and the box of each. One that is pushed off its piece names the cell."""
    head = _HEAD_SIZE * scale
    heads = [Box(flag.x, flag.y - head, head, head) for flag in flags]

    def placed(texts: list[str]) -> list[tuple[str, Box]]:
        wanted = [
            replace(measured(text), x=flag.x, y=flag.y + flag.pin.size * scale)
            for flag, text in zip(flags, texts, strict=True)
        ]
        return list(zip(texts, spread(wanted, heads), strict=True))

    first = zip(flags, placed([flag.text for flag in flags]), strict=True)
    return placed([_named(f) if box.y - f.y > box.height else f.text for f, (_, box) in first])


def _named(flag: Flag) -> str:
    point = flag.pin.point
    is_in_hall = ((point[:2] >= 0) & (point[:2] <= WIDTH)).all()
    return f"{Cell.under(as_point(point)).name} · {flag.text}" if is_in_hall else flag.text


def spread(boxes: Sequence[Box], kept_clear: Sequence[Box] = ()) -> list[Box]:
    """The same boxes, each raised as little as keeps it clear of those below it and the others."""
    placed: dict[int, Box] = {}
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index].y):
        box, others = boxes[index], (*kept_clear, *placed.values())
        while blocker := next(filter(box.overlaps, others), None):
            box = replace(box, y=blocker.y + blocker.height + _GAP)
        placed[index] = box
    return [placed[index] for index in range(len(boxes))]
