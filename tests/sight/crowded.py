"""Seeded crowded halls: six pieces, and 28 ghosts close behind them."""

import math
import random

from pvpp_addon.model.hall import WIDTH
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import STOCK_SHAPES, Colour, Furniture, ghosts_of
from pvpp_addon.model.pose import Pose


def crowded_hall(seed, tumbled=False):
    """Some ghosts overlap furniture, as they may. `tumbled` furniture hangs at any angle."""
    chance = random.Random(seed)
    furniture = []
    for shape, (x, y) in zip(STOCK_SHAPES, _spots_apart(chance), strict=True):
        tilt = (chance.uniform(-70, 70), chance.uniform(-70, 70)) if tumbled else (0, 0)
        pose = Pose((x, y, 0.1 if tumbled else 0), (*tilt, chance.uniform(0, 360)))
        furniture.append(Furniture(shape, shape, pose.rounded()))
    ghosts = []
    for ghost in (ghost for colour in Colour for ghost in ghosts_of(colour)):
        x, y, _ = chance.choice(furniture).pose.location
        angle, distance = chance.uniform(0, math.tau), chance.uniform(0.3, 1.0)
        x, y = _inside(x + distance * math.cos(angle)), _inside(y + distance * math.sin(angle))
        ghosts.append(ghost.at(Pose((x, y, 0), (0, 0, chance.uniform(0, 360))).rounded()))
    return Layout(tuple(furniture), tuple(ghosts))


def _spots_apart(chance):
    while True:
        spots = [(chance.uniform(1, WIDTH - 1), chance.uniform(1, WIDTH - 1)) for _ in STOCK_SHAPES]
        if all(math.dist(a, b) > 1.5 for index, a in enumerate(spots) for b in spots[:index]):
            return spots


def _inside(coordinate):
    return min(max(coordinate, 0.35), WIDTH - 0.35)
