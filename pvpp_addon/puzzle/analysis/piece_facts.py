"""What one piece is good for in a grid puzzle: its cells, its height and the ghosts it can hide."""

from dataclasses import dataclass

import numpy as np

from ...geometry.body import Body
from ...model import (
    CELLS,
    DOORS,
    WIDTH,
    Bools,
    Cell,
    Colour,
    Furniture,
    Ghost,
    Layout,
    Mesh,
    Message,
    Pose,
    Progress,
    Shape,
    Size,
    Work,
)
from ...sight.sight import sight_of
from ..grid.outline import MARGIN, block_of, block_voxels
from ..grid.spots import Spot, all_spots, corner_spots

SMALLEST_FIRST = (Size.SMALL, Size.MEDIUM, Size.LARGE)

_DOING = Message("Studying the furniture")


@dataclass(frozen=True, eq=False)
class PieceFacts:
    """A piece, unturned, in its `block` of cells.

    `from_above` and `from_front` are its outlines in voxels, by x and then y or z.
    `opaque_from_front` leaves out its clear faces.
    """

    block: tuple[int, int]
    cells: frozenset[Cell]
    height: float
    hides: tuple[Size, ...]
    from_above: Bools
    from_front: Bools
    opaque_from_front: Bools


def piece_facts(mesh: Mesh, solid: bool, stock: str) -> Work[PieceFacts | None]:
    """The facts of a mesh, or None if it is too large to stand on the grid."""
    yield Progress(_DOING, 0.0)
    spot = next(iter(corner_spots(mesh)), None)
    if spot is None:
        return None
    body = Body(mesh, spot.pose)
    yield Progress(_DOING, 0.0)
    voxels = block_voxels(body.triangles, spot)
    opaque = block_voxels(body.triangles[~mesh.clear], spot) if mesh.clear_faces else voxels
    hides = yield from _hidden_sizes(mesh, solid, stock, _in_the_middle(mesh, spot))
    sides = slice(MARGIN, -MARGIN)
    return PieceFacts(
        block_of(spot),
        spot.cells,
        float(body.bounds[1, 2]),
        hides,
        np.any(voxels[sides, sides], axis=2),
        np.any(voxels[sides], axis=1),
        np.any(opaque[sides], axis=1),
    )


def _in_the_middle(mesh: Mesh, first: Spot) -> Spot:
    column, row = ((WIDTH - side) // 2 for side in block_of(first))
    unturned = (spot for spot in all_spots(mesh) if spot.turns == 0)
    return min(unturned, key=lambda s: abs(s.corner.column - column) + abs(s.corner.row - row))


def _hidden_sizes(mesh: Mesh, solid: bool, stock: str, spot: Spot) -> Work[tuple[Size, ...]]:
    """The sizes that the piece alone hides from some door, on one of its cells or next to them."""
    furnished = Layout((Furniture("", "", spot.pose),), (), {"": Shape(mesh)}, stock)
    with_it, without = sight_of(furnished), sight_of(Layout(shape_set=stock))
    near = [
        cell
        for cell in CELLS
        if any(max(abs(cell.column - c.column), abs(cell.row - c.row)) <= 1 for c in spot.cells)
        and not (solid and cell in spot.cells)
    ]
    hidden: set[Size] = set()
    for done, door in enumerate(door for door in DOORS if door.cell not in spot.cells):
        yield Progress(_DOING, done / len(DOORS))
        ghosts = [
            Ghost(f"{size} {cell.name}", Colour.RED, size, Pose(cell.centre))
            for size in Size
            if size not in hidden
            for cell in near
        ]
        sheltered = without.look(door, ghosts).keys() - with_it.look(door, ghosts).keys()
        hidden |= {ghost.size for ghost in ghosts if ghost.id in sheltered}
    return tuple(size for size in SMALLEST_FIRST if size in hidden)
