"""The cells that a piece takes."""

import math
from functools import lru_cache
from itertools import product

import numpy as np

from ...geometry.body import Body
from ...geometry.clipping import clip_to_box
from ...model import WIDTH, Cell, Mesh, Pose

# A piece that only touches a cell's edge, give or take float32 noise, is not on that cell.
OVERHANG = 1e-5


@lru_cache(maxsize=512)
def footprint(mesh: Mesh, pose: Pose) -> frozenset[Cell]:
    """The cells of the hall that the piece overlaps, seen from above."""
    body = Body(mesh, pose)
    columns, rows = (
        range(max(math.floor(low), 0), min(math.ceil(high), WIDTH))
        for low, high in body.bounds.T[:2]
    )
    cells = (Cell(column, row) for column, row in product(columns, rows))
    return frozenset(cell for cell in cells if _overlaps(body, cell))


def _overlaps(body: Body, cell: Cell) -> bool:
    corner = np.array([cell.column, cell.row])
    return len(clip_to_box(body.triangles, corner + OVERHANG, corner - OVERHANG + 1)) > 0
