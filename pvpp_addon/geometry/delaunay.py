"""Filling a flat outline with triangles whose edges follow given segments."""

from typing import Any

import numpy as np

from ..model import Floats, Ints, int_range
from .blender_math import delaunay_2d_cdt

_WHOLE_HULL = 0
_SAME_POINT = 1e-5


def triangles_along(corners: Floats, segments: Floats) -> tuple[Floats, Ints]:
    """Points and anticlockwise triangles that fill a convex outline, and cross no segment.

    The outline's `corners` stay the first points. The (n, 2, 2) segments may cross each other.
    """
    given, numbers = np.unique(
        np.concatenate([corners, segments.reshape(-1, 2)]), axis=0, return_inverse=True
    )
    edges = numbers.ravel()[len(corners) :].reshape(-1, 2).tolist()
    fill: Any = delaunay_2d_cdt  # The stubs say that it returns None.
    found = fill(given.tolist(), edges, [], _WHOLE_HULL, _SAME_POINT, False)
    points = np.array(found[0], dtype=np.float64)

    # Blender promises no order, so give them one.
    is_corner = (points[:, None] == corners).all(axis=2)
    ranks = np.where(is_corner.any(axis=1), is_corner.argmax(axis=1), len(corners))
    order = np.lexsort((*points.T, ranks))
    triangles = np.argsort(order)[np.array(found[2], dtype=np.intp)]
    turns = (triangles.argmin(axis=1)[:, None] + int_range(3)) % 3
    triangles = np.take_along_axis(triangles, turns, axis=1)
    return points[order], triangles[np.lexsort(triangles.T)]
