"""Where the free pieces of a grid puzzle may stand."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...geometry.body import Body
from ...model import Ghost, Layout, Mesh, Piece, Pose, Puzzle
from ...model.arrays import Floats, as_point
from ...model.hall import CELLS, HEIGHT, WIDTH, Cell
from ...shapes.catalogue import body_of, mesh_of, shape_of
from .footprint import OVERHANG, footprint
from .symmetry import same_shape

TURNS = 4
ON_GRID = 1e-3


@dataclass(frozen=True)
class Spot:
    """One way to stand on the grid, after `turns` quarter turns.

    `corner` is the south-west cell of the block of cells that the piece stands in.
    """

    pose: Pose
    cells: frozenset[Cell]
    corner: Cell
    turns: int = 0


GHOST_SPOTS = tuple(Spot(Pose(cell.centre), frozenset({cell}), cell) for cell in CELLS)


def free_pieces(layout: Layout, puzzle: Puzzle) -> tuple[Piece, ...]:
    """The pieces to place: furniture first, then ghosts, each in the layout's order."""
    return tuple(piece for piece in layout.pieces if piece.id in puzzle.free)


def unsolved(layout: Layout, puzzle: Puzzle) -> Layout:
    """The layout that a player starts from: every free piece waits beside the board."""
    return layout.with_poses(dict.fromkeys(puzzle.free))


def barred_cells(puzzle: Puzzle) -> frozenset[Cell]:
    """The cells closed to free furniture: those before a watching door, if the puzzle says so."""
    return frozenset(door.cell for door in puzzle.doors if puzzle.keeps_doors_clear)


def cells_of(layout: Layout, piece: Piece) -> frozenset[Cell]:
    """The cells that a piece takes where it stands; none while it waits."""
    body = body_of(layout, piece)
    return footprint(body.mesh, body.pose) if body else frozenset()


def cell_names(layout: Layout, piece: Piece) -> tuple[str, ...]:
    return tuple(cell.name for cell in sorted(cells_of(layout, piece)))


def is_solid(layout: Layout, piece: Piece) -> bool:
    return shape_of(layout, piece).traits.solid


def solid_cells(layout: Layout) -> frozenset[Cell]:
    """The cells that solid furniture closes to ghosts, in a grid puzzle."""
    solid = (piece for piece in layout.furniture if is_solid(layout, piece))
    return frozenset(cell for piece in solid for cell in cells_of(layout, piece))


def rivals(layout: Layout, piece: Piece) -> list[Piece]:
    """The pieces that this one may not share a cell with."""
    return [
        other
        for other in layout.pieces
        if other.id != piece.id
        and (type(other) is type(piece) or is_solid(layout, piece) or is_solid(layout, other))
    ]


def turns_of(layout: Layout, piece: Piece) -> int:
    """How many quarter turns are offered for a piece, starting from none."""
    return shape_of(layout, piece).traits.turns


def cell_bits(cells: Iterable[Cell]) -> int:
    """Some distinct cells as one number, with a bit for each."""
    return sum(1 << cell.row * WIDTH + cell.column for cell in cells)


def legal_spots(layout: Layout, puzzle: Puzzle, piece: Piece) -> tuple[Spot, ...]:
    """Where a free piece may stand among the locked ones, each distinct way once."""
    if isinstance(piece, Ghost):
        spots, closed = GHOST_SPOTS, set[Cell]()
    else:
        spots, closed = distinct_spots(mesh_of(layout, piece)), set(barred_cells(puzzle))
    for other in rivals(layout, piece):
        if other.id not in puzzle.free:
            closed |= cells_of(layout, other)
    offered = turns_of(layout, piece)
    return tuple(spot for spot in spots if spot.turns < offered and spot.cells.isdisjoint(closed))


def snap(layout: Layout, piece: Piece, pose: Pose) -> Pose:
    """The nearest pose on the grid, legal or not. A ghost keeps the way that it faces."""
    if isinstance(piece, Ghost):
        return Pose(_nearest(GHOST_SPOTS, pose).pose.location, (0.0, 0.0, pose.rotation[2]))
    spots, turns = all_spots(mesh_of(layout, piece)), quarter_turns(pose)
    if not spots:
        return pose
    near = _nearest(tuple(spot for spot in spots if spot.turns == turns), pose).corner
    # It turns back within its block of cells, since its origin may be far from its middle.
    offered = (spot for spot in spots if spot.turns == turns % turns_of(layout, piece))
    return min(offered, key=lambda spot: math.dist(spot.corner.centre, near.centre)).pose


def spot_of(layout: Layout, piece: Piece) -> Spot | None:
    """The distinct spot that a piece stands on; None if it waits, or is on none that is offered."""
    if piece.pose is None:
        return None
    if isinstance(piece, Ghost):
        spot = _nearest(GHOST_SPOTS, piece.pose)
        return spot if math.dist(spot.pose.location, piece.pose.location) <= ON_GRID else None
    mesh, turns = mesh_of(layout, piece), quarter_turns(piece.pose)
    if turns >= turns_of(layout, piece):
        return None
    for spot in all_spots(mesh):
        if spot.turns == turns and math.dist(spot.pose.location, piece.pose.location) <= ON_GRID:
            if np.abs(spot.pose.matrix - piece.pose.matrix).max() > ON_GRID:
                return None
            like = (spot.corner, turns % _distinct_turns(mesh))
            return next(other for other in all_spots(mesh) if (other.corner, other.turns) == like)
    return None


@lru_cache(maxsize=64)
def all_spots(mesh: Mesh) -> tuple[Spot, ...]:
    """Every way for furniture to stand in an empty hall."""
    block, origin = _block(mesh)
    if block.max() > WIDTH or np.ptp(mesh.vertices[mesh.used_vertices, 2]) > HEIGHT + OVERHANG:
        return ()
    spots = []
    for turns in range(TURNS):
        turn = Pose((0.0, 0.0, 0.0), (0.0, 0.0, 90.0 * turns))
        width, depth, _ = np.abs(turn.to_hall(block))
        location = np.round(turn.to_hall(origin) + np.array([width / 2, depth / 2, 0.0]), 9) + 0.0
        first = Pose(as_point(location), turn.rotation)
        taken = footprint(mesh, first)
        for corner in CELLS:
            x, y = corner.column, corner.row
            if x + width <= WIDTH and y + depth <= WIDTH:
                cells = frozenset(Cell(cell.column + x, cell.row + y) for cell in taken)
                spots.append(Spot(first.shifted(x, y), cells, corner, turns))
    return tuple(spots)


def corner_spots(mesh: Mesh) -> list[Spot]:
    """A shape's spot in the hall's south-west corner, at each turn. None if it is too large."""
    return [spot for spot in all_spots(mesh) if spot.corner == CELLS[0]]


@lru_cache(maxsize=64)
def distinct_spots(mesh: Mesh) -> tuple[Spot, ...]:
    """`all_spots`, without those that only turn the piece onto its own shape."""
    return tuple(spot for spot in all_spots(mesh) if spot.turns < _distinct_turns(mesh))


@lru_cache(maxsize=64)
def _distinct_turns(mesh: Mesh) -> int:
    bodies = [Body(mesh, spot.pose) for spot in corner_spots(mesh)]
    return next((turns for turns in (1, 2) if same_shape(bodies[0], bodies[turns])), TURNS)


def _block(mesh: Mesh) -> tuple[Floats, Floats]:
    """The smallest block of cells that holds a shape, and its origin from the block's centre.

    The origin goes to the centre, as a stock piece's does, unless the shape would then stick out.
    """
    low, high = Body(mesh, Pose((0.0, 0.0, 0.0))).bounds
    block = np.maximum(np.ceil(high - low - OVERHANG), 1.0)
    origin = np.where(np.maximum(-low, high) <= (block + OVERHANG) / 2, 0.0, -(low + high) / 2)
    block[2], origin[2] = 0.0, -low[2]
    return block, origin


def quarter_turns(pose: Pose) -> int:
    """The nearest number of quarter turns to a pose's heading, from 0 to 3."""
    matrix = pose.matrix
    heading = math.atan2(matrix[1, 0] - matrix[0, 1], matrix[0, 0] + matrix[1, 1])
    return round(math.degrees(heading) / 90) % TURNS


def _nearest(spots: tuple[Spot, ...], pose: Pose) -> Spot:
    return min(spots, key=lambda spot: math.dist(spot.pose.location[:2], pose.location[:2]))
