"""The standard lamps in the gallery's corners, where they stand in no eye's way."""

from ...model import CENTRE, Point, Shape
from ..kit import join, lathe, moved


def lamp_lights(reach: float) -> list[Point]:
    """The lights' places: above and inside the shades, since near a wall they would glare."""
    return _corners(reach - 1.0, 2.5)


def lamp_places(reach: float) -> list[Point]:
    return _corners(reach - 0.42, 0)


def standard_lamps(reach: float) -> Shape:
    lamp = standard_lamp()
    return join(*(moved(lamp, place) for place in lamp_places(reach)))


def standard_lamp() -> Shape:
    foot = [(0.2, -0.01), (0.19, 0.04), (0.06, 0.09), (0.03, 0.2), (0.055, 0.27), (0.02, 0.35)]
    stem = [(0.02, 0.8), (0.045, 0.85), (0.02, 0.9), (0.02, 1.15)]
    return join(
        lathe([*foot, *stem], "brass", 12),
        lathe([(0.29, 1.1), (0.285, 1.14)], "lamp trim", 16),
        lathe([(0.28, 1.14), (0.2, 1.29), (0.15, 1.48)], "lampshade", 16),
        lathe([(0.155, 1.48), (0.15, 1.5)], "lamp trim", 16),
        lathe([(0.13, 1.5), (0, 1.51)], "lamp", 16),
    )


def _corners(out: float, height: float) -> list[Point]:
    return [(CENTRE[0] + x, CENTRE[1] + y, height) for x in (-out, out) for y in (-out, out)]
