"""What is painted on a ghost. Each colour has a face and a hem of its own, to tell it apart.

Later decals lie on top.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..model import Colour, Outline
from .drawing import ribbon
from .kit import Profile, Span, arc, circle

INK, WHITE, TONGUE = "ghost ink", "ghost white", "ghost tongue"


@dataclass(frozen=True)
class Decal:
    """A painted outline, in ghost radii to the right of and above the middle of the face."""

    outline: Profile
    paint: str


def face(colour: Colour) -> list[Decal]:
    features = {
        Colour.RED: _laughing,
        Colour.ORANGE: _winking,
        Colour.BLUE: _startled,
        Colour.GREEN: _bespectacled,
    }[colour]
    paint = f"{colour} hem"
    cheeks = [Decal(circle((x, -0.2), 0.11, 10, 0.65), paint) for x in (-0.56, 0.56)]
    arms = [Decal(ribbon([(side * x, y) for x, y in _ARM], 0.07), paint) for side in (-1, 1)]
    return [*cheeks, *arms, *features()]


_ARM = [(0.9, -0.52), *arc((0.56, -0.86), 0.16, 130, 300, 6), (1.05, -0.78)]


def hem(colour: Colour) -> list[Span]:
    """The hem's upper edge once round, as angles in radians and heights in ghost radii."""
    waves: dict[Colour, tuple[int, int, Callable[[float], float]]] = {
        Colour.RED: (7, 8, lambda t: 0.5 + 0.5 * math.cos(math.tau * t)),
        Colour.ORANGE: (11, 6, lambda t: abs(2 * t - 1)),
        Colour.BLUE: (8, 8, lambda t: math.sqrt(1 - (2 * t - 1) ** 2)),
        Colour.GREEN: (7, 12, lambda t: float(t < 0.5)),
    }
    count, steps, wave = waves[colour]
    return [
        (math.tau * (step + 0.3) / (count * steps), 0.1 + 0.32 * wave(step % steps / steps))
        for step in range(count * steps)
    ]


def emblem(colour: Colour) -> Outline:
    """A sign to wear on the crown, where it shows from above. It is in ghost radii."""
    tips, dips = arc((0, 0), 0.56, 90, 378, 4), arc((0, 0), 0.28, 126, 414, 4)
    heart = [
        (0, -0.46),
        *arc((0.23, 0.16), 0.25, -40, 150, 7),
        *arc((-0.23, 0.16), 0.25, 30, 220, 7),
    ]
    outlines = {
        Colour.RED: heart,
        Colour.ORANGE: [point for pair in zip(tips, dips, strict=True) for point in pair],
        Colour.BLUE: circle((0, 0), 0.44, 4, 1.2),
        Colour.GREEN: arc((0, 0), 0.54, 90, 330, 2),
    }
    return tuple(outlines[colour])


def _eye(x: float, size: float = 0.135) -> list[Decal]:
    return [
        Decal(circle((x, 0.12), size, 14, 1.35), INK),
        Decal(circle((x + 0.3 * size, 0.12 + 0.5 * size), 0.38 * size, 8), WHITE),
    ]


def _smile(radius: float) -> Decal:
    return Decal(ribbon(arc((0, -0.12), radius, 205, 335, 8), 0.065), INK)


def _laughing() -> list[Decal]:
    mouth = Decal(arc((0, -0.19), 0.27, 180, 360, 10, 1.1), INK)
    return [*_eye(-0.31), *_eye(0.31), mouth, Decal(circle((0, -0.385), 0.12, 10, 0.6), TONGUE)]


def _winking() -> list[Decal]:
    wink = Decal(ribbon(arc((0.31, 0.04), 0.14, 10, 170, 6), 0.07), INK)
    return [*_eye(-0.31), wink, Decal(circle((0.07, -0.42), 0.09, 10, 1.3), TONGUE), _smile(0.25)]


def _startled() -> list[Decal]:
    whites = [Decal(circle((x, 0.13), 0.205, 14, 1.2), WHITE) for x in (-0.29, 0.29)]
    mouth = Decal(circle((0, -0.35), 0.115, 12, 1.3), INK)
    return [*whites, *_eye(-0.27, 0.11), *_eye(0.27, 0.11), mouth]


def _bespectacled() -> list[Decal]:
    lenses = [
        Decal(circle((x, 0.12), radius, 16), paint)
        for x in (-0.31, 0.31)
        for radius, paint in ((0.26, INK), (0.21, WHITE))
    ]
    bridge = Decal(ribbon([(-0.1, 0.16), (0.1, 0.16)], 0.05), INK)
    return [bridge, *lenses, *_eye(-0.3, 0.09), *_eye(0.3, 0.09), _smile(0.27)]
