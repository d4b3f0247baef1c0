"""Cutting triangles with a plane."""

import numpy as np

from ..model import Floats, Ints, int_range


def clip(triangles: Floats, normal: Floats, offset: float) -> Floats:
    """What is left of (n, 3, 3) triangles where `point @ normal >= offset`, as triangles."""
    heights = (triangles.reshape(-1, 3) @ normal).reshape(-1, 3) - offset
    return triangles if (heights >= 0).all() else clip_by_height(triangles, heights)[0]


def clip_to_box(triangles: Floats, low: Floats, high: Floats) -> Floats:
    """What is left of triangles in a box. Corners with only x and y leave its height open."""
    for axis, start, end in zip(np.eye(3), low, high, strict=False):
        triangles = clip(clip(triangles, axis, start), -axis, -end)
    return triangles


def clip_by_height(triangles: Floats, heights: Floats) -> tuple[Floats, Ints]:
    """The parts of triangles above height 0, given each corner's height, and each one's source."""
    kept = heights >= 0
    counts = kept[:, 0].astype(np.int8) + kept[:, 1] + kept[:, 2]
    whole, cut = np.flatnonzero(counts == 3), np.flatnonzero((counts == 1) | (counts == 2))
    tip_kept = counts[cut] == 1

    # Start each cut triangle at its tip: the corner that is alone on its side of the plane.
    order = ((kept[cut] == tip_kept[:, None]).argmax(axis=1)[:, None] + int_range(3)) % 3
    corners, heights = triangles[cut[:, None], order], heights[cut[:, None], order]
    reach = heights[:, :1] / (heights[:, :1] - heights[:, 1:])
    crossings = corners[:, :1] + reach[:, :, None] * (corners[:, 1:] - corners[:, :1])
    points = np.concatenate([corners, crossings], axis=1)
    tips, bases = points[tip_kept], points[~tip_kept]
    parts = [triangles[whole], tips[:, [0, 3, 4]], bases[:, [3, 1, 2]], bases[:, [3, 2, 4]]]
    sources = [whole, cut[tip_kept], cut[~tip_kept], cut[~tip_kept]]
    return np.concatenate(parts), np.concatenate(sources)
