"""What every stock piece does, from every spot, to every ghost on the grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import TypeVar

import numpy as np

from ...geometry.body import Body
from ...model import Furniture, Layout, Mesh, Message, Pose, Size
from ...model.arrays import Bools, Floats, Ints, int_range
from ...model.hall import CELLS, WIDTH, Cell, Side
from ...model.pieces import STOCK_SHAPES
from ...model.progress import Progress, Work
from ...shapes.catalogue import shape_set
from ...sight.hull import hull_of
from ..grid.spots import Spot, cell_bits, distinct_spots, spot_of
from ..solver.beams import Beams, Fan, facing, fan_to, reach
from ..solver.voxel_stacks import grid_stacks, slot_of

SEATS = tuple(product(Size, CELLS))
Table = TypeVar("Table", Beams, Bools)

_HALO = 0.05
_kept: list["CoverTable"] = []


@dataclass(frozen=True, eq=False)
class CoverTable:
    """A candidate is a shape on a spot, and a seat a ghost's size on a cell; both go by number.

    `beams` is indexed by door and seat; `cut` and `glints` by candidate too. Furniture is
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
    glints: Bools

    def past(self, doors: Sequence[int], candidates: Sequence[int]) -> tuple[Beams, Beams, Bools]:
        """The beams and the halo that pass some furniture, and the seats that glint in it."""
        rows = np.array(doors)
        where = (rows[:, None], slice(None), np.array(candidates, dtype=np.intp))
        return (
            self.beams[rows] & ~np.bitwise_or.reduce(self.cut[where], axis=1),
            self.halo[rows] & ~np.bitwise_or.reduce(self.halo_cut[where], axis=1),
            self.glints[where].any(axis=(0, 1)),
        )


def cover_table() -> Work[CoverTable]:
    """It takes seconds, so it is made once."""
    if not _kept:
        _kept.append((yield from _survey()))
    return _kept[0]


def _survey() -> Work[CoverTable]:
    """Only the south doors are surveyed: the others see the same, with the hall turned."""
    doing = Message("Studying the furniture")
    stock = shape_set()
    candidates = tuple(
        (s, spot) for s in STOCK_SHAPES for spot in distinct_spots(stock.furniture[s].mesh)
    )
    shapes = np.array([STOCK_SHAPES.index(shape) for shape, _ in candidates])
    slots = np.array([slot_of(spot) for _, spot in candidates])
    stacks = []
    for shape in STOCK_SHAPES:
        yield Progress(doing, 0.0)
        stacks.append(grid_stacks(stock.furniture[shape].mesh, 0))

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

    glints = np.zeros(cut.shape[1:], dtype=np.bool_)
    for number, (shape, spot) in enumerate(candidates):
        if stock.furniture[shape].mesh.mirror_faces:
            yield Progress(doing, 1.0)
            glints[:, :, number] = _glints(Body(stock.furniture[shape].mesh, spot.pose))

    turned = _turned_seats(), _turned_candidates(candidates)
    return CoverTable(
        candidates,
        {shape: np.flatnonzero(shapes == number) for number, shape in enumerate(STOCK_SHAPES)},
        cells=np.array([cell_bits(spot.cells) for _, spot in candidates], dtype=np.uint64),
        beams=_all_sides(beams[0], turned),
        cut=_all_sides(cut[0], turned),
        halo=_all_sides(beams[1], turned),
        halo_cut=_all_sides(cut[1], turned),
        glints=_all_sides(glints, turned),
    )


def _all_sides(south: Table, turned: tuple[Ints, Ints]) -> Table:
    """A quarter turn anticlockwise takes each side's doors to those of the side before it."""
    sides = [south]
    while len(sides) < len(Side):
        table = sides[-1]
        for axis in range(1, table.ndim):
            table = table.take(turned[axis - 1], axis=axis)
        sides.append(table)
    return np.concatenate(sides)


def _turned_seats() -> Ints:
    return np.array([SEATS.index((size, Cell(WIDTH - 1 - c.row, c.column))) for size, c in SEATS])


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


def _glints(mirror: Body) -> Bools:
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

    glints = np.zeros((WIDTH, len(SEATS)), dtype=np.bool_)
    for row, door in zip(glints, Side.SOUTH.doors, strict=True):
        eye = stock.keyhole.eye(door)
        if (away := (eye[axis] - low[axis]) * front) > 0:
            points = eye + (images - eye) * (away / (away + np.abs(before)))[:, None]
            on_glass = ((points > low - 1e-6) & (points < high + 1e-6)).all(axis=1)
            row[:] = (before > 0) & on_glass & reach(stock.keyhole, door, points)
    return glints
