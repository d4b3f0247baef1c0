"""A shape's surface as flat, convex, four-cornered tiles: half as many as its triangles."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from ..model.arrays import Floats
from ..model.mesh import Mesh
from .frames import cross, dot

# In square cells. Tiles this large do nearly all the hiding, and are few.
_BROAD_AREA = 0.005


class Choice(Enum):
    """Of a solid, the tiles that face the eye hide all that it hides."""

    BROAD_AND_FACING = auto()
    FACING = auto()
    ALL = auto()


@dataclass(frozen=True, eq=False)
class Tiles:
    """The broad ones come first. A triangle is a tile that repeats its last corner.

    `corners` is (3, 4, n). A column of `boxes` is a box's centre, its half sizes, and a 1; a
    column of `planes` times (x, y, z, 1) is positive in front of the tile.
    """

    corners: Floats
    boxes: Floats
    whole_box: Floats
    planes: Floats
    broad_count: int


@lru_cache(maxsize=512)
def tiles_of(mesh: Mesh) -> Tiles:
    triangles = mesh.triangles
    following = np.roll(triangles, -1, axis=0)
    quads = np.column_stack([triangles, following[:, 2]])
    a, b, c, d = mesh.vertices.T[:, quads.T].transpose(1, 0, 2)
    normal = cross(b - a, c - a)
    size = np.sqrt(dot(normal, normal))

    # Two triangles join if they follow each other in a fan and make a flat, convex tile.
    joins = (triangles[:, [0, 2]] == following[:, :2]).all(axis=1)
    joins &= np.abs(dot(normal, d - a)) <= 1e-9 * size
    for before, corner, after in ((b, c, d), (c, d, a), (d, a, b)):
        joins &= dot(cross(corner - before, after - corner), normal) > 1e-6 * size * size
    joins[-1:] = False
    index = np.arange(len(joins))
    joins &= (index - np.maximum.accumulate(np.where(joins, -1, index))) % 2 == 1
    quads[~joins, 3] = quads[~joins, 2]
    areas = (size + np.where(joins, np.roll(size, -1), 0)) / 2

    kept = np.flatnonzero(~np.roll(joins, 1))
    kept = kept[np.argsort(areas[kept] < _BROAD_AREA, kind="stable")]
    corners = np.ascontiguousarray(mesh.vertices.T[:, quads[kept].T])
    return Tiles(
        corners,
        _boxes(corners),
        _boxes(corners.reshape(3, -1, 1)),
        np.vstack([normal, -dot(normal, a)])[:, kept],
        int((areas[kept] >= _BROAD_AREA).sum()),
    )


def _boxes(corners: Floats) -> Floats:
    low, high = corners.min(axis=1), corners.max(axis=1)
    return np.vstack([(low + high) / 2, (high - low) / 2, np.ones(low.shape[1])])
