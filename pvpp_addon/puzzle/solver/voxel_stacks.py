"""A shape's voxels, cut into cells and stacked, so that one walk along a beam tries every spot."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...geometry.body import Body
from ...model import CELLS, WIDTH, Bools, Floats, Ints, Mesh, Pose, int_range
from ..grid.spots import TURNS, Spot, corner_spots
from ..grid.voxels import CLEARANCE, PER_CELL, SURROUND, voxelize

# Every point of a beam this wide is within the voxels' clearance of one of the steps along it.
BEAM_RADIUS = 0.0055
_STEP = 2 * (CLEARANCE**2 - BEAM_RADIUS**2) ** 0.5 * 0.99

SLOTS = TURNS * len(CELLS)
_SPAN = WIDTH + 2 * SURROUND
_CHUNKS_IN_A_STACK = 32
_FRACTION_BITS = 20
_VOXEL_BITS = PER_CELL.bit_length() - 1


def slot_of(spot: Spot) -> int:
    return spot.turns * len(CELLS) + spot.corner.row * WIDTH + spot.corner.column


class BeamSteps:
    """Short steps along some segments, grouped into runs: one beam's steps in one cell."""

    def __init__(self, starts: Floats, ends: Floats) -> None:
        self.beams = len(ends)
        x, y, z = (ends - starts).T
        count = int(np.sqrt((x * x + y * y + z * z).max()) / _STEP) + 2
        # Whole numbers are quick, and the same on every machine.
        scale = PER_CELL << _FRACTION_BITS
        first = np.rint((starts + np.array([SURROUND, SURROUND, 0])) * scale).astype(np.int32)
        stride = np.rint((ends - starts) * (scale / (count - 1))).astype(np.int32)
        steps = stride.T[:, :, None] * np.arange(count, dtype=np.int32)
        steps += first.T[:, :, None]
        steps >>= _FRACTION_BITS
        x, y, z = steps.reshape(3, -1)

        cells = (x >> _VOXEL_BITS) * _SPAN + (y >> _VOXEL_BITS)
        is_first = np.empty(len(cells), dtype=np.bool_)
        np.not_equal(cells[1:], cells[:-1], out=is_first[1:])
        is_first[::count] = True
        self.run_starts = np.flatnonzero(is_first)
        self.run_cells, self.run_beams = cells[self.run_starts], self.run_starts // count
        within = PER_CELL - 1
        self.voxels = ((z * PER_CELL + (x & within)) * PER_CELL + (y & within)).astype(np.intp)


class VoxelStacks:
    """A piece's voxels as chunks, one above each cell. Each chunk is one bit of a stack.

    A beam that meets a chunk in some cell meets the piece in just one slot: a turn and a corner.
    """

    def __init__(self, chunks: Sequence[tuple[Bools, Ints]]) -> None:
        self._stacks: list[tuple[NDArray[np.uint32], Ints]] = []
        for start in range(0, len(chunks), _CHUNKS_IN_A_STACK):
            voxels, slots = zip(*chunks[start : start + _CHUNKS_IN_A_STACK], strict=True)
            stack = np.zeros(voxels[0].shape, dtype=np.uint32)
            for bit, chunk in enumerate(voxels):
                stack |= chunk * np.uint32(1 << bit)
            self._stacks.append((stack.ravel(), np.array(slots)))

    def touched(self, steps: BeamSteps, copies: int = 1) -> Bools:
        """By copy, slot and beam: whether the piece may touch it. Each copy is a cell more east."""
        touched = np.zeros((copies, SLOTS + 1, steps.beams), dtype=np.bool_)
        copy = int_range(copies)[:, None]
        for stack, slots in self._stacks:
            # Above the piece, a step is clipped to the last voxel, which is empty.
            met = np.bitwise_or.reduceat(stack.take(steps.voxels, mode="clip"), steps.run_starts)
            chunk, run = np.nonzero(met >> np.arange(len(slots), dtype=np.uint32)[:, None] & 1)
            cells = steps.run_cells[run] + copy * _SPAN
            touched[copy, slots[chunk, cells], steps.run_beams[run]] = True
        return touched[:, :SLOTS]


@lru_cache(maxsize=32)
def grid_stacks(mesh: Mesh, padding: int) -> VoxelStacks:
    """The stacks for a shape on any of its spots."""
    firsts = corner_spots(mesh)
    corners = np.array([(cell.column, cell.row) for cell in CELLS])
    chunks = []
    for centre, voxels in _cut(Body(mesh, firsts[0].pose), padding):
        for spot in firsts:
            turned = spot.pose.to_hall(firsts[0].pose.to_piece(centre))
            cells = corners + np.floor(turned[:2]).astype(np.intp)
            slots = _slot_table(cells, slot_of(spot) + int_range(len(CELLS)))
            chunks.append((np.rot90(voxels, spot.turns, axes=(1, 2)), slots))
    return VoxelStacks(chunks)


@lru_cache(maxsize=32)
def fixed_stacks(mesh: Mesh, pose: Pose, padding: int) -> VoxelStacks:
    """The stacks for a piece that stays where it is, in any pose. It has only slot 0."""
    chunks = []
    for centre, voxels in _cut(Body(mesh, pose), padding):
        cell = np.floor(centre[None, :2]).astype(np.intp)
        chunks.append((voxels, _slot_table(cell, np.array([0]))))
    return VoxelStacks(chunks)


def _cut(body: Body, padding: int) -> Iterator[tuple[Floats, Bools]]:
    """The centre of each cell that has voxels, and those voxels, indexed by z, x and y."""
    if body.opaque is None:  # Clear faces cut no beam.
        return
    filled, (x, y, z) = voxelize(body.opaque.triangles, padding)
    (column, x), (row, y) = divmod(x, PER_CELL), divmod(y, PER_CELL)
    filled, z = filled[:, :, max(-z, 0) :], max(z, 0)
    width, depth, height = filled.shape
    columns, rows = -(-(x + width) // PER_CELL), -(-(y + depth) // PER_CELL)
    whole = np.zeros((z + height + 1, columns * PER_CELL, rows * PER_CELL), dtype=np.bool_)
    whole[z : z + height, x : x + width, y : y + depth] = filled.transpose(2, 0, 1)
    cells = whole.reshape(len(whole), columns, PER_CELL, rows, PER_CELL)
    for i, j in product(range(columns), range(rows)):
        if cells[:, i, :, j].any():
            yield np.array([column + i + 0.5, row + j + 0.5, 0.0]), cells[:, i, :, j]


def _slot_table(cells: Ints, slots: Ints) -> Ints:
    """For each cell that a beam can cross, the slot that puts a chunk there, or `SLOTS`."""
    table = np.full(_SPAN * _SPAN, SLOTS)
    shifted = cells + SURROUND
    inside = ((shifted >= 0) & (shifted < _SPAN)).all(axis=1)
    table[shifted[inside, 0] * _SPAN + shifted[inside, 1]] = slots[inside]
    return table
