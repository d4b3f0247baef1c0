"""A coarse copy of a piece that is never too thin: a beam that misses it misses the piece."""

from collections.abc import Iterator

import numpy as np

from ...geometry.clipping import clip_to_box
from ...model import HEIGHT, WIDTH, Bools, Floats, Ints, int_range

PER_CELL = 64
# The copy reaches this many cells past the hall on each side, which takes in every eye.
SURROUND = 3
LOW = np.array([-SURROUND, -SURROUND, 0])
HIGH = np.array([WIDTH + SURROUND, WIDTH + SURROUND, HEIGHT + 1])

# A point in an empty voxel is further than this from the piece.
CLEARANCE = 0.0098
_SAMPLING_ERROR = 1 / PER_CELL - CLEARANCE
_SAMPLES_AT_ONCE = 200_000
_MOST_SAMPLES = 30_000_000


def voxelize(triangles: Floats, padding: int) -> tuple[Bools, Ints]:
    """The voxels on or beside some triangles, indexed by x, y and z, and where the first one is.

    `padding` adds so many more on every side, which shuts the narrow gaps.
    """
    triangles = clip_to_box(triangles, LOW, HIGH)
    if len(triangles) == 0:
        return np.zeros((0, 0, 0), dtype=np.bool_), np.zeros(3, dtype=np.intp)
    points = triangles.reshape(-1, 3)
    first = np.floor(points.min(axis=0) * PER_CELL).astype(np.intp) - 2 - padding
    last = np.floor(points.max(axis=0) * PER_CELL).astype(np.intp) + 2 + padding
    filled = np.zeros(last - first + 1, dtype=np.bool_)

    corners, sides, counts = _lattices(triangles)
    if counts.prod(axis=1).sum() > _MOST_SAMPLES:  # Too fat only costs the solver time.
        return ~filled, first
    for samples in _samples(corners, sides, counts):
        x, y, z = np.floor(samples * PER_CELL).astype(np.intp) - first[:, None]
        filled[x, y, z] = True
    return grown(filled, 1 + padding), first


def grown(voxels: Bools, steps: int) -> Bools:
    """The voxels with so many more on every side, within the same box."""
    voxels = voxels.copy()
    for dimension in (0, 1, 2) * steps:
        layers = np.moveaxis(voxels, dimension, 0)
        layers[1:] |= layers[:-1].copy(order="K")
        layers[:-1] |= layers[1:].copy(order="K")
    return voxels


def _lattices(triangles: Floats) -> tuple[Floats, Floats, Ints]:
    """Each triangle's widest corner, its two sides from there, and how many samples each needs."""
    opposite = np.roll(triangles, 1, axis=1) - np.roll(triangles, 2, axis=1)
    x, y, z = np.moveaxis(opposite, 2, 0)
    order = ((x * x + y * y + z * z).argmax(axis=1)[:, None] + int_range(3)) % 3
    turned = np.take_along_axis(triangles, order[:, :, None], axis=1)
    sides = turned[:, 1:] - turned[:, :1]
    lengths = np.maximum(np.abs(sides).max(axis=2), 1e-12)
    # Where both sides run along one axis, their errors add up.
    slant = (np.abs(sides) / lengths[:, :, None]).sum(axis=1).max(axis=1, keepdims=True)
    counts = np.floor(lengths * slant / (2 * _SAMPLING_ERROR)).astype(np.intp) + 1
    return turned[:, 0], sides, counts


def _samples(corners: Floats, sides: Floats, counts: Ints) -> Iterator[Floats]:
    """Batches of (3, n) points. On each axis, all of the surface is within the error of one."""
    sizes = counts.prod(axis=1)
    starts = np.cumsum(sizes) - sizes
    total = int(sizes.sum())
    for start in range(0, total, _SAMPLES_AT_ONCE):
        index = int_range(start, min(start + _SAMPLES_AT_ONCE, total))
        triangle = np.searchsorted(starts, index, side="right") - 1
        across, along = counts[:, 0].take(triangle), counts[:, 1].take(triangle)
        i, j = np.divmod(index - starts.take(triangle), along)
        inside = np.flatnonzero(i * along + j * across < across * along)
        triangle = triangle.take(inside)
        u, v = ((i + 0.5) / across).take(inside), ((j + 0.5) / along).take(inside)
        yield (
            corners.T.take(triangle, axis=1)
            + u * sides[:, 0].T.take(triangle, axis=1)
            + v * sides[:, 1].T.take(triangle, axis=1)
        )
