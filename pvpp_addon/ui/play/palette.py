"""The play view's colours: a hotel lobby at night."""

from ...model import Colour
from ..overlay.sketch import Ink

NIGHT: Ink = (0.03, 0.08, 0.1, 1.0)
SLATE: Ink = (0.1, 0.21, 0.25, 1.0)
TEAL: Ink = (0.17, 0.38, 0.42, 1.0)
MIST: Ink = (0.5, 0.65, 0.67, 1.0)
IVORY: Ink = (0.99, 0.96, 0.88, 1.0)
BRASS: Ink = (0.97, 0.76, 0.3, 1.0)
GLOW: Ink = (1.0, 0.88, 0.5, 1.0)
LEAF: Ink = (0.42, 0.82, 0.48, 1.0)
ROSE: Ink = (0.62, 0.2, 0.22, 1.0)

PLAYERS: dict[Colour, Ink] = {
    Colour.RED: (0.72, 0.14, 0.24, 1.0),
    Colour.ORANGE: (0.98, 0.62, 0.16, 1.0),
    Colour.BLUE: (0.13, 0.4, 0.8, 1.0),
    Colour.GREEN: (0.1, 0.5, 0.27, 1.0),
}


def mixed(ink: Ink, other: Ink, share: float) -> Ink:
    """`ink`, taken a share of the way to the other's colour. Its opacity stays."""
    red, green, blue = (a + (b - a) * share for a, b in zip(ink[:3], other[:3], strict=True))
    return red, green, blue, ink[3]


def legible_on(ground: Ink) -> Ink:
    is_light = 0.3 * ground[0] + 0.6 * ground[1] + 0.1 * ground[2] > 0.55
    return NIGHT if is_light else IVORY
