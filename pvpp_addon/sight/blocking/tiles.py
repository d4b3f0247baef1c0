"""A shape's surface as flat, convex, four-cornered tiles: half as many as its triangles."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from ...model import Floats, Ints, Mesh, int_range
from ..frames import cross, dot
from .slats import slats

# In square cells. Flat sides this large do nearly all the hiding, and are few.
_BROAD_AREA = 0.03
# These bound the time that cutting slats takes. Tiles still hide whatever is left out.
_MOST_SIDES, _MOST_TRIANGLES_IN_A_SIDE, _MOST_TRIANGLES = 200, 250, 8000


class TileSet(Enum):
    """Which tiles to test. Those that face the eye hide most, but only all have the last word.

    A surface may be open, as a cabinet is without its glass, and then its backs hide too.
    """

    SCREENS = auto()  # The broad sides that face the eye, as slats.
    FACING = auto()
    BACKS = auto()
    ALL = auto()


@dataclass(frozen=True, eq=False)
class Tiles:
    """The tiles of one shape, neighbours together. A triangle is a tile that repeats a corner.

    `corners` is (3, 4, n). A column of `boxes` is a box's centre, its half sizes, and a 1; a
    column of `planes` times (x, y, z, 1) is positive in front of the tile.
    """

    corners: Floats
    boxes: Floats
    planes: Floats


@lru_cache(maxsize=512)
def broad_slats_of(mesh: Mesh) -> Tiles:
    """A few large tiles that hide most of what the shape hides, and nothing else."""
    a, b, c = triangles = mesh.vertices.T[:, mesh.triangles.T].transpose(1, 0, 2)
    normals = cross(b - a, c - a)
    areas = np.sqrt(dot(normals, normals)) / 2
    normals /= np.maximum(2 * areas, 1e-30)
    planes = np.ascontiguousarray(np.vstack([normals, dot(normals, a)]).T.round(7) + 0.0)
    side_of = np.unique(planes.view("V32").ravel(), return_inverse=True)[1]
    side_areas, counts = np.bincount(side_of, areas), np.bincount(side_of)
    sides = np.flatnonzero((side_areas >= _BROAD_AREA) & (counts <= _MOST_TRIANGLES_IN_A_SIDE))
    sides = sides[np.argsort(-side_areas[sides], kind="stable")][:_MOST_SIDES]
    quads = [np.empty((0, 4, 3))]
    for side in sides[np.cumsum(counts[sides]) <= _MOST_TRIANGLES]:
        own = np.flatnonzero(side_of == side)
        quads.append(slats(triangles[:, :, own].transpose(2, 0, 1), normals[:, own[0]]))
    return _tiles(np.concatenate(quads).T, least_area=_BROAD_AREA / 2)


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
    index = int_range(len(joins))
    joins &= (index - np.maximum.accumulate(np.where(joins, -1, index))) % 2 == 1
    quads[~joins, 3] = quads[~joins, 2]
    return _tiles(mesh.vertices.T[:, quads[~np.roll(joins, 1)].T])


def boxes_between(low: Floats, high: Floats) -> Floats:
    """Boxes as `Tiles` has them, from their lowest and highest corners (3, n)."""
    return np.vstack([(low + high) / 2, (high - low) / 2, np.ones(low.shape[1])])


def _tiles(corners: Floats, least_area: float = 0.0) -> Tiles:
    a, b, c, d = corners.transpose(1, 0, 2)
    normal = cross(c - a, d - b)
    planes = np.vstack([normal, -dot(normal, a)])
    boxes = boxes_between(corners.min(axis=1), corners.max(axis=1))
    order = _z_order(boxes[:3])
    kept = order[dot(normal, normal)[order] >= (2 * least_area) ** 2]
    return Tiles(*(each.take(kept, axis=-1) for each in (corners, boxes, planes)))


def _z_order(points: Floats) -> Ints:
    """An order of points (3, n) in which most that follow each other are close."""
    spread = points - points.min(axis=1, keepdims=True, initial=np.inf)
    x, y, z = (spread * (255 / spread.max(initial=1e-9))).astype(np.intp)
    spaced = sum((int_range(256) >> bit & 1) << 3 * bit for bit in range(8))
    return np.argsort(
        np.take(spaced, x) | np.take(spaced, y) << 1 | np.take(spaced, z) << 2, kind="stable"
    )
