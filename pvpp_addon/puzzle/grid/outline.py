"""A standing shape in voxels, and its outline from the side: rough, but sure for any mesh."""

import math

import numpy as np

from ...model import Bools, Floats, Ints
from .spots import Spot
from .voxels import PER_CELL, voxelize

#: Empty voxels beside and above the block of cells.
MARGIN = 8
#: The side of a pixel of a depth map, in voxels. With smaller ones, a slanting view has holes.
PIXEL = 2
_WELDS_PER_CELL = 2 * PER_CELL


def block_of(spot: Spot) -> tuple[int, int]:
    """The width and depth in cells of a spot in the hall's south-west corner."""
    columns, rows = [cell.column for cell in spot.cells], [cell.row for cell in spot.cells]
    return max(columns, default=0) + 1, max(rows, default=0) + 1


def block_voxels(triangles: Floats, spot: Spot) -> Bools:
    """The voxels of triangles that stand on such a spot, by x, y and z, from the floor up."""
    filled, first = voxelize(_welded(triangles), 0)
    places = np.argwhere(filled) + first + (MARGIN, MARGIN, 0)
    sides = [cells * PER_CELL + 2 * MARGIN for cells in block_of(spot)]
    shape = (*sides, max(int(places[:, 2].max(initial=0)), PER_CELL) + MARGIN)
    voxels = np.zeros(shape, dtype=np.bool_)
    voxels[tuple(places[((places >= 0) & (places < shape)).all(axis=1)].T)] = True
    return voxels


def depth_maps(voxels: Bools, count: int) -> Floats:
    """By view, pixel across and pixel up: how far off the nearest voxel is, or infinity.

    The views go evenly round the block's centre, and depths are in cells from there.
    """
    x, y, z = np.nonzero(voxels)
    width, depth, height = voxels.shape
    east, north = x - (width - 1) / 2, y - (depth - 1) / 2
    reach = math.ceil(math.hypot(width, depth) / 2 / PIXEL)
    maps = np.full((count, 2 * reach + 1, height // PIXEL + 1), np.inf)
    for view, angle in zip(maps, np.linspace(0, math.tau, count, endpoint=False), strict=True):
        cos, sin = round(math.cos(angle), 9), round(math.sin(angle), 9)
        across = np.rint((east * cos + north * sin) / PIXEL).astype(np.intp) + reach
        pixels = across * view.shape[1] + z // PIXEL
        np.minimum.at(view.reshape(-1), pixels, (north * cos - east * sin) / PER_CELL)
    return maps


def _welded(triangles: Floats) -> Floats:
    """The triangles with their corners on a fine lattice, each once: few, however dense."""
    corners: Ints = np.floor(triangles * _WELDS_PER_CELL).astype(np.int64)
    codes = corners @ np.array([1 << 40, 1 << 20, 1], dtype=np.int64)
    codes.sort(axis=1)
    order = np.lexsort(codes.T)
    is_new = np.ones(len(order), dtype=np.bool_)
    is_new[1:] = np.diff(codes[order], axis=0).any(axis=1)
    # No corner is left on the border of two voxels, which would make a round shape lopsided.
    welded: Floats = (corners[order[is_new]] + 0.5) / _WELDS_PER_CELL
    return welded
