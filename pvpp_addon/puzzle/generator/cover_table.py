"""Which beams every stock piece cuts, from every spot, to every ghost on the grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import TypeVar

import numpy as np

from ...geometry.body import Body
from ...model import Furniture, Layout, Mesh, Message, Pose, Progress, Size, Work
from ...model.arrays import Bools, Floats, Ints, int_range
from ...model.hall import CELLS, WIDTH, Cell, Side
from ...model.pieces import STOCK_SHAPES
from ...shapes.catalogue import shape_set
from ...sight.hull import hull_of
from ..grid.spots import Spot, cell_bits, distinct_spots, spot_of
from ..solver.beams import Beams, Fan, facing, fan_to, passes_keyhole
from ..solver.voxel_stacks import grid_stacks, slot_of

SEATS = tuple(product(Size, CELLS))
Array = TypeVar("Array", Beams, Bools)

_HALO = 0.05
_cached: list["CoverTable"] = []


@dataclass(frozen=True, eq=False)
class CoverTable:
    """Beams for each candidate (a shape on a spot) and seat (a size on a cell), both by number.

    `beams` is indexed by door and seat; `cut` and `mirrored` by candidate too. Furniture is
    fattened for beams, so it may cut them all and still leave a sliver. If it also cuts the `halo`,
    a ring of beams around the ghost, it most likely hides it with room to spare.
    """

    candidates: tuple[tuple[str, Spot], ...]
    of_shape: dict[str, Ints]
    cells: Beams
    beams: Beams
    cut: Beams
    halo: Beams
    halo_cut: Beams
    mirrored: Bools

    def past(self, doors: Sequence[int], candidates: Sequence[int]) -> tuple[Beams, Beams, Bools]:
        """The beams and the halo that pass some furniture, and the seats that it mirrors."""
        rows = np.array(doors)
        where = (rows[:, None], slice(None), np.array(candidates, dtype=np.intp))
        return (
            self.beams[rows] & ~np.bitwise_or.reduce(self.cut[where], axis=1),
            self.halo[rows] & ~np.bitwise_or.reduce(self.halo_cut[where], axis=1),
            self.mirrored[where].any(axis=(0, 1)),
        )


def cover_table() -> Work[CoverTable]:
    """The table for the stock shapes. It takes seconds to build, so it is kept."""
    if not _cached:
        _cached.append((yield from _build()))
    return _cached[0]


def _build() -> Work[CoverTable]:
    """A new table. Only the south doors are traced: the others see the same, the hall turned."""
    doing = Message("Studying the furniture")
    stock = shape_set()
    meshes = {shape: stock.furniture[shape].mesh for shape in STOCK_SHAPES}
    candidates = tuple((shape, spot) for shape in meshes for spot in distinct_spots(meshes[shape]))
    shapes = np.array([STOCK_SHAPES.index(shape) for shape, _ in candidates])
    slots = np.array([slot_of(spot) for _, spot in candidates])
    stacks = []
    for mesh in meshes.values():
        yield Progress(doing, 0.0)
        stacks.append(grid_stacks(mesh, 0))

    doors = Side.SOUTH.doors
    beams = np.zeros((2, len(doors), len(SEATS)), dtype=np.uint64)
    cut = np.zeros((*beams.shape, len(candidates)), dtype=np.uint64)
    for (row, door), (column, (size, cell)) in product(enumerate(doors), enumerate(SEATS)):
        if column % 12 == 0:
            yield Progress(doing, row / len(doors))
        ring = facing(stock.keyhole.eye(door), cell.centre, _halo(stock.ghosts[size]))
        fans = fan_to(stock.name, door, size, cell.centre), Fan(stock.keyhole, door, ring)
        beams[:, row, column] = [fan.beams for fan in fans]
        cut[:, row, column] = np.array([fan.touched(stacks) for fan in fans])[:, shapes, slots]

    mirrored = np.zeros(cut.shape[1:], dtype=np.bool_)
    for number, (shape, spot) in enumerate(candidates):
        if meshes[shape].mirror_faces:
            yield Progress(doing, 1.0)
            mirrored[:, :, number] = _mirrored_seats(Body(meshes[shape], spot.pose))

    turned_seats = [SEATS.index((size, Cell(WIDTH - 1 - c.row, c.column))) for size, c in SEATS]
    turned = np.array(turned_seats), _turned_candidates(candidates)
    return CoverTable(
        candidates,
        {shape: np.flatnonzero(shapes == number) for number, shape in enumerate(STOCK_SHAPES)},
        cells=np.array([cell_bits(spot.cells) for _, spot in candidates], dtype=np.uint64),
        beams=_all_sides(beams[0], turned),
        cut=_all_sides(cut[0], turned),
        halo=_all_sides(beams[1], turned),
        halo_cut=_all_sides(cut[1], turned),
        mirrored=_all_sides(mirrored, turned),
    )


def _all_sides(south: Array, turned: tuple[Ints, Ints]) -> Array:
    """The array for all doors: each quarter turn anticlockwise gives the side before the last."""
    sides = [south]
    while len(sides) < len(Side):
        table = sides[-1]
        for axis in range(1, table.ndim):
            table = table.take(turned[axis - 1], axis=axis)
        sides.append(table)
    return np.concatenate(sides)


def _turned_candidates(candidates: tuple[tuple[str, Spot], ...]) -> Ints:
    numbers = {candidate: number for number, candidate in enumerate(candidates)}
    turned = []
    for shape, spot in candidates:
        (x, y, z), (_, _, angle) = spot.pose.location, spot.pose.rotation
        piece = Furniture(shape, shape, Pose((WIDTH - y, x, z), (0.0, 0.0, angle + 90)))
        image = spot_of(Layout(), piece)
        assert image
        turned.append(numbers[shape, image])
    return np.array(turned)


@cache
def _halo(ghost: Mesh) -> Floats:
    """Points just outside a ghost's outline, and just before its front, for `facing`."""
    radii, heights = hull_of(ghost).profile[np.argsort(hull_of(ghost).profile[:, 1])].T
    up = heights[-1] * np.interp(int_range(16), (0, 8, 15), (0.04, 0.75, 1.0))
    out = np.interp(up, heights, radii) + _HALO
    up += _HALO * np.clip(5 * up / heights[-1] - 4, 0, 1)
    turns = ((-1.0, 0.0), (1.0, 0.0), (-0.6, 0.8), (0.6, 0.8))
    return np.hstack([[across * out, towards * out, up] for across, towards in turns]).round(4)


def _mirrored_seats(mirror: Body) -> Bools:
    """Whether each south door sees the middle of each seat in a flat mirror, with nothing between.

    This is only a guess, which steers the generator.
    """
    stock = shape_set()
    glass = mirror.triangles[mirror.mesh.glass]
    low, high = glass.min(axis=(0, 1)), glass.max(axis=(0, 1))
    axis = int((high - low).argmin())
    front = np.sign(np.cross(glass[0, 1] - glass[0, 0], glass[0, 2] - glass[0, 0])[axis])
    heights = {size: mesh.vertices[:, 2].max() for size, mesh in stock.ghosts.items()}
    middles: Floats = np.array([(*cell.centre[:2], heights[size] / 2) for size, cell in SEATS])
    before = (middles[:, axis] - low[axis]) * front
    images = middles - np.outer(2 * before * front, np.eye(3)[axis])

    mirrored = np.zeros((WIDTH, len(SEATS)), dtype=np.bool_)
    for row, door in zip(mirrored, Side.SOUTH.doors, strict=True):
        eye = stock.keyhole.eye(door)
        if (away := (eye[axis] - low[axis]) * front) > 0:
            points = eye + (images - eye) * (away / (away + np.abs(before)))[:, None]
            on_glass = ((points > low - 1e-6) & (points < high + 1e-6)).all(axis=1)
            row[:] = (before > 0) & on_glass & passes_keyhole(stock.keyhole, door, points)
    return mirrored
