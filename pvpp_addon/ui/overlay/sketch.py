"""What to draw, in hall coordinates. It needs no window, so tests can read it."""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ...model import Floats, Message

Ink: TypeAlias = tuple[float, float, float, float]

LAMP: Ink = (1.0, 0.8, 0.25, 1.0)  # Sight, and what is seen.
GLASS: Ink = (0.45, 0.9, 1.0, 1.0)  # Sight by the mirror.
CLEAR: Ink = (0.95, 0.5, 0.95, 1.0)  # Faces that hide nothing.
SHADE: Ink = (0.13, 0.16, 0.3, 1.0)  # What is hidden.
GOOD: Ink = (0.3, 0.8, 0.45, 1.0)
BAD: Ink = (0.85, 0.15, 0.15, 1.0)
PLAIN: Ink = (0.08, 0.08, 0.1, 1.0)

_ABOVE_FLOOR = 0.012
_TURN = np.linspace(0, 2 * np.pi, 41)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN), np.zeros_like(_TURN)])


def faded(ink: Ink, alpha: float) -> Ink:
    return (ink[0], ink[1], ink[2], alpha)


@dataclass(frozen=True)
class Polyline:
    points: Floats
    ink: Ink
    width: float
    on_top: bool


@dataclass(frozen=True)
class Patch:
    triangles: Floats
    ink: Ink


@dataclass(frozen=True)
class Pin:
    """A flag with `text`, or else a ring, at a point in the hall but of one size on screen."""

    point: Floats
    ink: Ink
    text: Message | None = None
    size: float = 0.0  # The length of a flag's pole, or a ring's radius.


@dataclass(frozen=True)
class Banner:
    text: Message
    ink: Ink
    small: bool


@dataclass(frozen=True, eq=False)
class Inset:
    """A small square picture: rows of RGBA from the bottom up. A line joins it to its `point`."""

    pixels: Floats
    text: Message
    ink: Ink
    point: Floats | None = None


@dataclass
class Sketch:
    """All that one redraw adds to the view. Sizes are in pixels, at an interface scale of 1."""

    lines: list[Polyline] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    banners: list[Banner] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)

    def line(self, points: ArrayLike, ink: Ink, width: float = 2, *, on_top: bool = False) -> None:
        """A line through the points. It is faint behind things, unless it is `on_top`."""
        self.lines.append(Polyline(np.array(points, dtype=np.float64), ink, width, on_top))

    def ring(self, centre: ArrayLike, radius: float, ink: Ink, width: float = 3) -> None:
        """A level circle, such as round a ghost's foot."""
        self.line(CIRCLE * radius + centre + (0, 0, _ABOVE_FLOOR), ink, width)

    def tint(self, outlines: ArrayLike, ink: Ink) -> None:
        """Colour the floor within a convex outline of (x, y) corners, or many: (n, corners, 2)."""
        corners = np.array(outlines, dtype=np.float64)[..., :2]
        if corners.size:
            corners = corners.reshape(-1, *corners.shape[-2:])
            raised = np.full((*corners.shape[:2], 3), _ABOVE_FLOOR)
            raised[..., :2] = corners
            fan = [at for index in range(1, corners.shape[1] - 1) for at in (0, index, index + 1)]
            self.surface(raised.take(fan, axis=1).reshape(-1, 3, 3), ink)

    def surface(self, triangles: Floats, ink: Ink) -> None:
        """Triangles anywhere in the hall, (n, 3, 3): the image of a piece, say."""
        if len(triangles):
            self.patches.append(Patch(triangles, ink))

    def label(self, point: ArrayLike, text: Message, ink: Ink = PLAIN, pole: float = 7) -> None:
        """A flag above the point. Flags keep clear of each other, unless they have no pole."""
        self.pins.append(Pin(np.array(point, dtype=np.float64), ink, text, pole))

    def screen_ring(self, point: ArrayLike, ink: Ink, radius: float = 12) -> None:
        """A ring that faces the viewer, such as round a sliver."""
        self.pins.append(Pin(np.array(point, dtype=np.float64), ink, size=radius))

    def banner(self, text: Message, ink: Ink = PLAIN, *, small: bool = False) -> None:
        """A text at the top of the viewport, below any earlier banner."""
        self.banners.append(Banner(text, ink, small))
