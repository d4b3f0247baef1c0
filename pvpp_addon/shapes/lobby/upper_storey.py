"""What fills the top of a keyhole shot: tall windows, a glass roof, the stars and a chandelier."""

import math
from functools import cache
from itertools import pairwise

from ...model import CENTRE, HEIGHT, Shape, Side
from ..cutting import flattened
from ..drawing import arch, disc, line, panel, patch, star
from ..kit import Span, arc, join, lathe, moved, paired, rod
from .sides import WALL_HEIGHT, on_wall

EAVES = 4.3
ROOF_LEAN = 58
CHANDELIER_HEIGHT = HEIGHT + 0.75


@cache
def upper_storey(reach: float) -> Shape:
    wall = flattened(_high_wall(reach))
    return join(
        *(on_wall(wall, side, reach) for side in Side),
        *(on_wall(flattened(_roof(reach, side)), side, reach, EAVES, ROOF_LEAN) for side in Side),
    )


@cache
def chandelier(reach: float) -> Shape:
    apex = EAVES + reach / math.tan(math.radians(ROOF_LEAN)) - CHANDELIER_HEIGHT
    bowl = [(0, -0.52), (0.05, -0.46), (0.02, -0.4), (0.13, -0.3), (0.15, -0.2), (0.04, -0.1)]
    stem = [(0.03, 0.2), (0.08, 0.3), (0.015, 0.42), (0.015, apex)]
    bends = [(x, 0.0, z) for x, z in arc((0.42, -0.1), 0.34, 200, 360, 6, squash=0.8)]
    arm = join(
        *(rod(start, end, 0.016, "high gilt") for start, end in pairwise(bends)),
        lathe([(0.02, -0.11), (0.09, -0.05)], "high gilt", 10, (0.76, 0)),
        lathe(arc((0, 0.06), 0.125, -80, 80, 8), "lamp", 14, (0.76, 0)),
    )
    arms = (moved(arm, (0, 0, 0), (0, 0, 22.5 + 45 * turn)) for turn in range(8))
    whole = join(lathe([*bowl, *stem], "high gilt", 12), *arms)
    return moved(whole, (CENTRE[0], CENTRE[1], CHANDELIER_HEIGHT))


def _high_wall(reach: float) -> Shape:
    span, window, bay = (-reach, reach), _window(), reach * 0.62
    pillars = [bay * place for place in (-1.5, -0.5, 0.5, 1.5)]
    return join(
        panel(span, (WALL_HEIGHT, EAVES), 0, "high wall"),
        *(panel((x - 0.17, x + 0.17), (WALL_HEIGHT, EAVES), 1, "high pillar") for x in pillars),
        *(panel((x - 0.23, x + 0.23), (3.85, 3.95), 2, "high gilt") for x in pillars),
        panel(span, (EAVES - 0.22, EAVES), 2, "high pillar"),
        panel(span, (EAVES - 0.06, EAVES), 3, "high gilt"),
        *(moved(window, (bay * place, 0, 0)) for place in (-1, 0, 1)),
    )


def _window() -> Shape:
    def drape(inner: float, layer: int, paint: str) -> Shape:
        sweep = arc((1, 3.85), inner, 180, 255, 6, squash=1.45 / inner)
        return patch([(1.02, 1.6), (1.02, 3.85), *sweep, (0.98 - 0.36 * inner, 1.6)], layer, paint)

    half = join(
        drape(0.8, 6, "high curtain"),
        drape(0.55, 7, "high fold"),
        drape(0.35, 8, "high curtain"),
        panel((0.76, 1.04), (2.39, 2.46), 9, "high gilt"),
    )
    stars = ((-0.4, 2.7), (0.25, 3.3), (0.42, 2.1), (-0.2, 2.0))
    return join(
        arch(0, 0.86, (1.65, 3.8), 1, "high gilt"),
        arch(0, 0.8, (1.71, 3.74), 2, "dusk"),
        *(star(at, 0.06, 3, "moon") for at in stars),
        panel((-0.018, 0.018), (1.7, 3.75), 4, "rib"),
        *(panel((-0.8, 0.8), (z - 0.018, z + 0.018), 5, "rib") for z in (2.35, 2.95)),
        paired(half),
        panel((-1.12, 1.12), (3.83, 3.89), 10, "high gilt"),
    )


def _roof(reach: float, side: Side) -> Shape:
    slope = reach / math.sin(math.radians(ROOF_LEAN))
    ribs = [[(reach * place / 2, 0.0), (0.0, slope)] for place in range(-2, 3)]
    purlins = [[(-reach * (1 - t), slope * t), (reach * (1 - t), slope * t)] for t in (0.3, 0.6)]
    stars = _scatter(26, start=26 * list(Side).index(side))
    moon = [disc((-2.3, 1.1), 0.45, 2, "moon", 1.5), disc((-2.1, 1.25), 0.4, 3, "night", 1.5)]
    return join(
        patch([(-reach, 0), (reach, 0), (0, slope)], 0, "night"),
        *(
            star((reach * (2 * u - 1) * (1 - v), slope * v), 0.03 + 0.02 * (n % 3), 1, "moon")
            for n, (u, v) in enumerate(stars)
        ),
        *(moon if side is Side.NORTH else ()),
        *(line(path, 0.04, 4, "rib") for path in ribs + purlins),
    )


def _scatter(count: int, start: int) -> list[Span]:
    """Points spread evenly over a triangle, as shares of its width and height, with no pattern."""
    steps = range(start + 1, start + count + 1)
    return [(n * 0.7548777 % 1, 1 - math.sqrt(n * 0.5698403 % 1)) for n in steps]
