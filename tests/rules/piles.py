"""Seeded piles of boxes, in which each box bears on others."""

import math
import random
from itertools import product

from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import Furniture
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from tests.rules.halls import block

LENGTH, DEPTH, THICKNESS = 0.3, 0.2, 0.1


def tower(count, seed=0, drift=0.0):
    """One on another, each a little askew. It reaches as high for any count."""
    chance, thickness = random.Random(seed), round(1.5 / count, 4)
    poses = [
        Pose(
            (3 + drift * level / count + chance.uniform(-0.02, 0.02), 3, level * thickness),
            (0, 0, chance.uniform(-20, 20)),
        )
        for level in range(count)
    ]
    return _pile(block(0.6, 0.5, thickness), poses)


def toppling_tower(count, seed=0):
    """Each box would stay on the one below, but together they lean too far."""
    return tower(count, seed, drift=1.0)


def wall(count, seed=0):
    """Brick bond: each box lies on two, and touches its neighbours."""
    width = math.ceil(math.sqrt(count)) + 1
    places = [(x + z % 2 / 2, 0, z) for z in range(count) for x in range(width - z % 2)]
    return _bricks(places[:count], 0.0, seed)


def pyramid(count, seed=0):
    """Square layers, in which each box lies on four."""
    sides = range(1, math.ceil((3 * count) ** (1 / 3)) + 1)
    places = [
        (x + z / 2, y + z / 2, z)
        for side in sides  # Each pyramid is built against the last.
        for z in range(side)
        for x, y in product(range(side - z), repeat=2)
        if max(x, y) == side - z - 1
    ]
    return _bricks(places[:count], 0.02, seed)


def stack(count, seed=0):
    """Columns packed side by side, so that each box touches up to 26."""
    side = math.ceil(count ** (1 / 3))
    places = [(x, y, z) for z in range(side) for x in range(side) for y in range(side)]
    return _bricks(places[:count], 0.0, seed)


def heap(count, seed=0):
    """Jumbled layers: each box is turned any way, and some hang too far over."""
    chance, reach = random.Random(seed), math.hypot(LENGTH, DEPTH)
    side = math.ceil(math.sqrt(count / 4))
    places = [(x, y, z) for z in range(4) for x in range(side) for y in range(side)]
    poses = [
        Pose(
            (1 + reach * (x + z % 2 / 2), 1 + reach * (y + z % 2 / 3), z * THICKNESS),
            (0, 0, chance.uniform(0, 360)),
        )
        for x, y, z in places[:count]
    ]
    return _pile(block(LENGTH, DEPTH, THICKNESS), poses)


def _bricks(places, gap, seed):
    chance = random.Random(seed)
    poses = [
        Pose(
            (
                1 + x * (LENGTH + gap) + chance.uniform(-gap, gap) / 2,
                2 + y * (DEPTH + gap) + chance.uniform(-gap, gap) / 2,
                z * THICKNESS,
            )
        )
        for x, y, z in places
    ]
    return _pile(block(LENGTH, DEPTH, THICKNESS), poses)


def _pile(mesh, poses):
    boxes = (Furniture(f"box-{n}", "box", pose.rounded()) for n, pose in enumerate(poses))
    return Layout(tuple(boxes), (), {"box": Shape(mesh)})


PILES = (tower, wall, pyramid, stack, heap, toppling_tower)
