"""How one triangle of a texture is cut. All the leaves of a plant share a few such patterns."""

from dataclasses import dataclass

import numpy as np

from ...geometry.delaunay import triangles_along
from ...model import Bools, Floats, Ints
from .mask import Mask

_TESTS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Pattern:
    """Smaller triangles that fill a triangle, and whether each hides.

    A row of `weights` is a point, as a blend of the triangle's corners, which are the first three.
    """

    weights: Floats
    triangles: Ints
    hides: Bools

    @staticmethod
    def whole(hides: bool) -> "Pattern":
        return Pattern(np.eye(3), np.array([[0, 1, 2]], dtype=np.intp), np.array([hides]))


def sampled(mask: Mask, uvs: Floats, steps: int) -> Bools:
    """Whether the texture mostly hides around each node of a grid over the triangle `uvs`."""
    nodes = np.tri(steps + 1, dtype=bool)[::-1]
    # Samples on the rim move inward: beyond a seam of the UVs lies some other part of the image.
    weights = np.maximum(_weights(np.argwhere(nodes) / steps), 0.5 / steps)
    centres = weights @ uvs / weights.sum(axis=1, keepdims=True)
    reach = np.ptp(uvs, axis=0) / (2 * steps)
    low, high = uvs.min(axis=0), uvs.max(axis=0)
    hides = np.zeros_like(nodes)
    cover = mask.cover(np.maximum(centres - reach, low), np.minimum(centres + reach, high))
    hides[nodes] = cover >= 0.5
    return hides


def pattern_of(hides: Bools, segments: Floats) -> Pattern:
    """The pattern that follows the samples of a triangle, given their `outlines`."""
    steps, first_hides = len(hides) - 1, bool(hides[0, 0])
    if not len(segments):
        return Pattern.whole(first_hides)
    points, triangles = triangles_along(np.array([(0.0, 0), (steps, 0), (0, steps)]), segments)
    hiding = _is_across(points[triangles].mean(axis=1), segments) != first_hides
    if hiding.all() or not hiding.any():
        return Pattern.whole(bool(hiding[0]))
    return Pattern(_weights(points / steps), triangles, hiding)


def _weights(points: Floats) -> Floats:
    return np.column_stack([1 - points[:, 0] - points[:, 1], points])


def _is_across(points: Floats, segments: Floats) -> Bools:
    """Whether the way from (0, 0) to each point crosses an odd number of the segments."""
    (start_x, start_y), (end_x, end_y) = segments.transpose(1, 2, 0)
    turn, found = start_x * end_y - start_y * end_x, []
    for some in np.array_split(points, len(points) * len(segments) // _TESTS_AT_ONCE + 1):
        x, y = some.T[:, :, None]
        from_start, to_end = start_x * y - start_y * x, x * end_y - y * end_x
        is_between = (from_start > 0) == (to_end >= 0)
        is_beyond = np.abs(from_start + to_end) > np.abs(turn)
        found.append(np.logical_xor.reduce(is_between & is_beyond, axis=1))
    return np.concatenate(found)
