"""The picture on a piece's card: its footprint above, and below its height beside the ghosts."""

import numpy as np

from .....model import Bools, Floats, Mesh, Size, int_range
from .....puzzle.analysis.piece_facts import SMALLEST_FIRST, PieceFacts
from .....puzzle.grid.voxels import PER_CELL
from .....shapes.catalogue import shape_set

SIDE = 256

_PAPER = (0.13, 0.13, 0.15, 1.0)
_LINE = (0.5, 0.5, 0.54, 1.0)
_TAKEN = (0.33, 0.29, 0.22, 1.0)
_PIECE = (0.88, 0.66, 0.33, 1.0)
_CLEAR = (0.36, 0.5, 0.6, 1.0)
_HIDDEN = (0.42, 0.85, 0.5, 1.0)
_SEEN = (0.85, 0.85, 0.88, 1.0)
# In voxels.
_GAP = 12
_STROKE = 2


def card_picture(facts: PieceFacts, stock: str) -> Floats:
    """RGBA pixels (SIDE, SIDE, 4), from the bottom row up.

    A ghost that the piece can hide is filled in, and one that it can't is only outlined.
    """
    ghosts = {size: _outline(shape_set(stock).ghosts[size]) for size in SMALLEST_FIRST}
    width, depth = facts.from_above.shape
    tallest = max(round(facts.height * PER_CELL), ghosts[Size.LARGE].shape[1]) + _STROKE
    across = width + sum(len(ghost) + _GAP for ghost in ghosts.values())
    up = tallest + _GAP + depth
    side = max(across, up) + 2 * _GAP
    canvas = np.full((side, side, 4), _PAPER)
    left, floor = (side - across) // 2, (side - up) // 2

    def paint(mask: Bools, x: int, y: int, colour: tuple[float, ...]) -> None:
        xs, ys = np.nonzero(mask)
        canvas[ys + y, xs + x] = colour

    plan, square = floor + tallest + _GAP, np.ones((PER_CELL, PER_CELL), dtype=np.bool_)
    for cell in facts.cells:
        paint(square, left + cell.column * PER_CELL, plan + cell.row * PER_CELL, _TAKEN)
    paint(facts.from_above, left, plan, _PIECE)
    paint(np.tile(_rim(square), facts.block), left, plan, _LINE)

    paint(np.ones((across, _STROKE), dtype=np.bool_), left, floor - _STROKE, _LINE)
    paint(facts.from_front, left, floor, _CLEAR)
    paint(facts.opaque_from_front, left, floor, _PIECE)
    x = left + width + _GAP
    for size, ghost in ghosts.items():
        if size in facts.hides:
            paint(ghost, x, floor, _HIDDEN)
        else:
            paint(_rim(ghost), x, floor, _SEEN)
        x += len(ghost) + _GAP

    samples = int_range(2 * SIDE) * side // (2 * SIDE)
    pixels: Floats = canvas[samples][:, samples].reshape(SIDE, 2, SIDE, 2, 4).mean(axis=(1, 3))
    return pixels


def _outline(ghost: Mesh) -> Bools:
    """A ghost seen from the side, in voxels, by x and z."""
    x, y, z = ghost.vertices.T * PER_CELL
    rings = np.unique(z)
    radii = [np.hypot(x, y)[z >= ring].max() for ring in rings]
    offsets = int_range(-round(radii[0]), round(radii[0])) + 0.5
    outline: Bools = np.abs(offsets)[:, None] < np.interp(int_range(round(z.max())), rings, radii)
    return outline


def _rim(mask: Bools) -> Bools:
    padded, step = np.pad(mask, _STROKE), 2 * _STROKE
    core = padded[step:, _STROKE:-_STROKE] & padded[:-step, _STROKE:-_STROKE]
    core &= padded[_STROKE:-_STROKE, step:] & padded[_STROKE:-_STROKE, :-step]
    rim: Bools = mask & ~core
    return rim
