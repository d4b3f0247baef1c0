"""The first shape set."""

import math
from functools import cache

from ..model.keyhole import Keyhole
from ..model.layout import FIRST_SHAPE_SET
from ..model.mesh import Mesh
from ..model.pieces import STOCK_SHAPES, Size
from .shape_set import ShapeSet


def _ghost(height: float, radius: float) -> Mesh:
    n, head = 24, 0.8 * radius
    angles = [math.radians(a) for a in (10, 26, 42, 58, 74)]
    rings = [(radius, 0.0)] + [
        (head * math.cos(a), height - head + head * math.sin(a)) for a in angles
    ]
    turn = [2 * math.pi * i / n for i in range(n)]
    points = [(r * math.cos(t), r * math.sin(t), z) for r, z in rings for t in turn] + [
        (0, 0, height)
    ]
    faces = [
        [k * n + i, k * n + (i + 1) % n, k * n + n + (i + 1) % n, k * n + n + i]
        for k in range(5)
        for i in range(n)
    ]
    faces += [[5 * n + i, 5 * n + (i + 1) % n, 6 * n] for i in range(n)] + [list(range(n))[::-1]]
    return Mesh(points, faces)


def _box(w: float, d: float, h: float, mirror: bool) -> Mesh:
    points = [(x, y, z) for x in (-w, w) for y in (-d, d) for z in (0, h)]
    faces = [(0, 4, 5, 1), (2, 3, 7, 6), (0, 1, 3, 2), (4, 6, 7, 5), (0, 2, 6, 4), (1, 5, 7, 3)]
    return Mesh(points, faces, [0] if mirror else [])


@cache
def hotel() -> ShapeSet:
    hole = tuple(
        (1.2 * math.cos(i * math.pi / 16), 1.2 * math.sin(i * math.pi / 16)) for i in range(32)
    )
    return ShapeSet(
        FIRST_SHAPE_SET,
        {
            s: _box(0.9 if s in ("piano", "desk") else 0.42, 0.35, 1.0, s == "mirror")
            for s in STOCK_SHAPES
        },
        {
            Size.SMALL: _ghost(0.45, 0.16),
            Size.MEDIUM: _ghost(0.7, 0.22),
            Size.LARGE: _ghost(1.05, 0.3),
        },
        Keyhole(0.8, 1.3, 0.05, hole, (hole,)),
    )
