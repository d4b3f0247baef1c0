"""Which beams every piece of a kit cuts, from every spot, to every ghost on the grid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import TypeVar

import numpy as np

from ...model import Layout, Mesh, Message, Progress, Size, Work
from ...model.arrays import Bools, Floats, Ints, int_range
from ...model.hall import CELLS, WIDTH, Cell, Side
from ...shapes.catalogue import mesh_of, shape_set
from ...shapes.shape_set import ShapeSet
from ...sight.hull import hull_of
from ..grid.likeness import Likeness, likeness_of
from ..grid.spots import Spot, cell_bits, distinct_spots
from ..solver.beams import BEAMS, Beams, Fan, count, facing, fan_to, passes_keyhole
from ..solver.voxel_stacks import grid_stacks, slot_of

SEATS = tuple(product(Size, CELLS))
SEAT_CELLS = np.array([cell_bits([cell]) for _, cell in SEATS], dtype=np.uint64)
Array = TypeVar("Array", Beams, Bools)

# A ghost with no more clear beams than this, out of 64, may well look hidden.
FEW_BEAMS = 9

_HALO = 0.05
# The padding that takes back the voxels' own margin, so that narrow gaps stay open.
_BARE = -1
_kept: dict[tuple[str, tuple[Likeness, ...]], "CoverTable"] = {}


@dataclass(frozen=True, eq=False)
class CoverTable:
    """Beams for each candidate (a piece on a spot) and seat (a size on a cell), both by number.

    `beams` is indexed by door and seat; `cut` and `spoilt` by candidate too. Furniture is
    fattened for beams, so it may cut them all and still leave a sliver. If it also cuts the `halo`,
    a ring of beams around the ghost, it most likely hides it with room to spare. A candidate
    spoils a seat by showing it in a mirror, or by being solid and taking its cell.
    """

    kit: Layout
    candidates: tuple[tuple[int, Spot], ...]
    #: The candidates that are offered for each piece of the kit.
    of_piece: list[Ints]
    #: The pieces that can hide a ghost by themselves.
    screens: list[int]
    #: For each candidate, the one on its spot of the first piece that is just like its own.
    alike: Ints
    cells: Beams
    beams: Beams
    cut: Beams
    halo: Beams
    halo_cut: Beams
    spoilt: Bools
    #: By door, size and candidate, a bit for each cell: where it alone leaves few beams, or spoils.
    sheltered: Beams
    spoilt_cells: Beams

    @property
    def mirrors(self) -> list[int]:
        return [n for n in self.screens if mesh_of(self.kit, self.kit.furniture[n]).mirror_faces]

    def past(self, doors: Sequence[int], candidates: Sequence[int]) -> tuple[Beams, Beams, Bools]:
        """The beams and the halo that pass some furniture, and the seats that it spoils."""
        rows = np.array(doors)
        where = (rows[:, None], slice(None), np.array(candidates, dtype=np.intp))
        return (
            self.beams[rows] & ~np.bitwise_or.reduce(self.cut[where], axis=1),
            self.halo[rows] & ~np.bitwise_or.reduce(self.halo_cut[where], axis=1),
            self.spoilt[where].any(axis=(0, 1)),
        )


def cover_table(kit: Layout) -> Work[CoverTable]:
    """The table for a layout's furniture. It takes seconds to build, so the last two are kept."""
    key = kit.shape_set, tuple(likeness_of(kit, piece) for piece in kit.furniture)
    table = _kept.pop(key, None) or (yield from _build(kit))
    _kept[key] = table
    for old in list(_kept)[:-2]:
        del _kept[old]
    return replace(table, kit=kit)


def _build(kit: Layout) -> Work[CoverTable]:
    """A new table. Only the south doors are traced: the others see the same, the hall turned."""
    doing, stock = Message("Studying the furniture"), shape_set(kit.shape_set)
    likenesses = [likeness_of(kit, piece) for piece in kit.furniture]
    meshes = [likeness.mesh for likeness in likenesses]
    # Turns that are not offered are traced too, since they are offered ones to another side.
    candidates = tuple((n, spot) for n, mesh in enumerate(meshes) for spot in distinct_spots(mesh))
    pieces = np.array([piece for piece, _ in candidates])
    slots = np.array([slot_of(spot) for _, spot in candidates])
    cells = np.array([cell_bits(spot.cells) for _, spot in candidates], dtype=np.uint64)
    fat, lean = [], []
    stock_meshes = [shape.mesh for shape in stock.furniture.values()]
    for mesh in meshes:
        yield Progress(doing, 0.0)
        fat.append(grid_stacks(mesh, 0))
        # A home-made shape may be a single skin, whose bare voxels have holes.
        lean.append(grid_stacks(mesh, _BARE if mesh in stock_meshes else 0))

    doors = Side.SOUTH.doors
    beams = np.zeros((2, len(doors), len(SEATS)), dtype=np.uint64)
    cut = np.zeros((*beams.shape, len(candidates)), dtype=np.uint64)
    for (seat, (size, cell)), (row, door) in product(enumerate(SEATS), enumerate(doors)):
        if row and cell.column:
            continue  # This line is a copy of one further west.
        yield Progress(doing, seat / len(SEATS))
        east = int_range(WIDTH - max(row, cell.column))
        ring = facing(stock.keyhole.eye(door), cell.centre, _halo(stock.ghosts[size]))
        fans = fan_to(stock.name, door, size, cell.centre), Fan(stock.keyhole, door, ring)
        for kind, (fan, stacks) in enumerate(zip(fans, (fat, lean), strict=True)):
            lines = kind, row + east, seat + east
            beams[lines], cut[lines] = fan.beams, fan.traced(stacks, len(east))[pieces, :, slots].T

    spoilt = np.zeros(cut.shape[1:], dtype=np.bool_)
    for piece, mesh in enumerate(meshes):
        own = pieces == piece
        if mesh.mirror_faces:
            yield Progress(doing, 1.0)
            spoilt[:, :, own] = _mirrored_seats(stock, mesh)
        if likenesses[piece].solid:
            spoilt[:, :, own] |= SEAT_CELLS[:, None] & cells[own] != 0

    door_cells = np.array([cell_bits([door.cell]) for door in doors], dtype=np.uint64)
    hides = ~(beams[..., None] & ~cut).any(axis=0) & ~spoilt
    hides &= (count(beams[0]) > BEAMS // 2)[..., None] & (door_cells[:, None, None] & cells == 0)
    offered = np.array([spot.turns < likenesses[piece].turns for piece, spot in candidates])
    turned_seats = [SEATS.index((size, Cell(WIDTH - 1 - c.row, c.column))) for size, c in SEATS]
    turned = np.array(turned_seats), _turned_candidates(meshes, candidates)
    starts = pieces.searchsorted([likenesses.index(likeness) for likeness in likenesses])
    sheltered = count(beams[0, ..., None] & ~cut[0]) <= FEW_BEAMS
    return CoverTable(
        kit,
        candidates,
        of_piece=[np.flatnonzero(offered & (pieces == number)) for number in range(len(meshes))],
        screens=sorted(set(pieces[hides.any(axis=(0, 1))].tolist())),
        alike=int_range(len(pieces)) - pieces.searchsorted(pieces) + starts[pieces],
        cells=cells,
        beams=_all_sides(beams[0], turned),
        cut=_all_sides(cut[0], turned),
        halo=_all_sides(beams[1], turned),
        halo_cut=_all_sides(cut[1], turned),
        spoilt=_all_sides(spoilt, turned),
        sheltered=_as_cells(_all_sides(sheltered, turned)),
        spoilt_cells=_as_cells(_all_sides(spoilt, turned)),
    )


def _as_cells(flags: Bools) -> Beams:
    """Flags by door, seat and candidate, as a word of cells for each size."""
    bits = (flags * SEAT_CELLS[:, None]).reshape(len(flags), len(Size), len(CELLS), -1)
    cells: Beams = bits.sum(axis=2)
    return cells


def _all_sides(south: Array, turned: tuple[Ints, Ints]) -> Array:
    """The array for all doors: each quarter turn anticlockwise gives the side before the last."""
    sides = [south]
    while len(sides) < len(Side):
        table = sides[-1]
        for axis in range(1, table.ndim):
            table = table.take(turned[axis - 1], axis=axis)
        sides.append(table)
    return np.concatenate(sides)


def _turned_candidates(meshes: Sequence[Mesh], candidates: Sequence[tuple[int, Spot]]) -> Ints:
    """For each candidate, the one that it becomes as the hall makes a quarter turn."""
    numbers = {(piece, spot.turns, spot.corner): n for n, (piece, spot) in enumerate(candidates)}
    turns = [1 + distinct_spots(mesh)[-1].turns for mesh in meshes]
    last_rows = {(piece, spot.turns): spot.corner.row for piece, spot in candidates}
    turned = []
    for piece, spot in candidates:
        corner = Cell(last_rows[piece, spot.turns] - spot.corner.row, spot.corner.column)
        turned.append(numbers[piece, (spot.turns + 1) % turns[piece], corner])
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


def _mirrored_seats(stock: ShapeSet, mirror: Mesh) -> Bools:
    """By south door, seat and spot: whether the seat's middle shows in a flat mirror by itself.

    This is only a guess, which steers the generator.
    """
    heights = {size: mesh.vertices[:, 2].max() for size, mesh in stock.ghosts.items()}
    middles: Floats = np.array([(*cell.centre[:2], heights[size] / 2) for size, cell in SEATS])
    doors, spots = Side.SOUTH.doors, distinct_spots(mirror)
    eyes = np.array([stock.keyhole.eye(door) for door in doors])[:, None]
    points = np.zeros((len(doors), len(SEATS), len(spots), 3))
    mirrored = np.zeros(points.shape[:-1], dtype=np.bool_)
    for number, spot in enumerate(spots):
        glass = spot.pose.to_hall(mirror.vertices[mirror.triangles[mirror.glass]])
        points[:, :, number], mirrored[:, :, number] = _reflections(glass, eyes, middles)
    for door, own, shown in zip(doors, points, mirrored, strict=True):
        shown[shown.copy()] = passes_keyhole(stock.keyhole, door, own[shown])
    return mirrored


def _reflections(glass: Floats, eyes: Floats, things: Floats) -> tuple[Floats, Bools]:
    """Where each eye sees each thing in the plane of some glass, and if that is in its box."""
    low, high = glass.min(axis=(0, 1)), glass.max(axis=(0, 1))
    axis = int((high - low).argmin())
    front = np.sign(np.cross(glass[0, 1] - glass[0, 0], glass[0, 2] - glass[0, 0])[axis])
    before, away = ((each[..., axis] - low[axis]) * front for each in (things, eyes))
    images = things - np.outer(2 * before * front, np.eye(3)[axis])
    in_front = (before > 0) & (away > 0)
    points = eyes + (images - eyes) * (away / np.where(in_front, away + before, 1.0))[..., None]
    return points, in_front & ((points > low - 1e-6) & (points < high + 1e-6)).all(axis=-1)
