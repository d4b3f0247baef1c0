"""A first guess at how a designer's model should behave in a grid puzzle."""

from functools import cache
from itertools import product

import numpy as np

from ...geometry.body import Body
from ...model import Bools, Cell, Floats, Mesh, Size, Traits, int_range
from ...shapes.catalogue import shape_set
from .outline import MARGIN, block_voxels, depth_maps
from .spots import TURNS, Spot, corner_spots
from .voxels import PER_CELL, grown

_VIEWS = 2 * TURNS
# A turn that changes no more than this share of any view makes no difference.
_NEARLY = 0.12
# In cells: a hollow that is no deeper than this shelters no ghost.
_SHALLOW = 0.2

# In voxels. A gap of up to twice `_SEAL`, half a small ghost's width, is no way in.
_SEAL = 4
_RUG = 4
_VOXEL_ERROR = 2
_STANDS = (0, -10, 10, -21, 21)


def guessed_traits(mesh: Mesh) -> Traits:
    """The `turns` and `solid` that suit a mesh, which stands upright."""
    spots = corner_spots(mesh) if len(mesh.triangles) else []
    if not spots or not spots[0].cells:
        return Traits()
    triangles = Body(mesh, spots[0].pose).triangles
    surface = block_voxels(triangles, spots[0])
    inside = _inside(surface)
    taken = surface | inside
    cells = spots[0].cells
    shelters = any(not _met(taken, cell).any() for cell in cells)
    buries = any(_met(inside, cell).mean() >= 0.5 for cell in cells)
    solid = not shelters and (buries or not any(_has_room(taken, cell) for cell in cells))
    if mesh.opaque.mirror_faces:  # However small, a mirror matters by the way that it faces.
        return Traits(solid=solid)
    opaque = block_voxels(triangles[~mesh.clear], spots[0]) if mesh.clear_faces else surface
    return Traits(turns=_turns(depth_maps(opaque, _VIEWS), spots, shelters), solid=solid)


def _turns(views: Floats, spots: list[Spot], shelters: bool) -> int:
    """The fewest quarter turns after which a piece takes the same cells, and hides as much."""
    for turns in (1, 2):
        later = range(turns, TURNS, turns)
        same_cells = all(spots[turn].cells == spots[0].cells for turn in later)
        turned = (np.roll(views, turn * _VIEWS // TURNS, axis=0) for turn in later)
        if same_cells and all(_change(views, other, shelters) <= _NEARLY for other in turned):
            return turns
    return TURNS


def _change(views: Floats, others: Floats, shelters: bool) -> float:
    """The largest share of a view that differs. Hollows count only if it `shelters` a ghost."""
    ours, theirs = np.isfinite(views), np.isfinite(others)
    differs = ~np.isclose(views, others, rtol=0, atol=_SHALLOW) if shelters else ours != theirs
    areas = np.maximum((ours | theirs).sum(axis=(1, 2)), 1)
    return float((differs.sum(axis=(1, 2)) / areas).max())


def _inside(surface: Bools) -> Bools:
    """The voxels that the surface and the floor shut in. The mesh need not be closed."""
    air = ~grown(surface, _SEAL)
    outside = np.zeros_like(air)
    outside[:, :, -1] = True
    reached = 0
    while reached < (reached := int(np.count_nonzero(outside))):
        for axis, step in product(range(3), (1, -1)):
            layers, passable = (np.moveaxis(each, axis, 0)[::step] for each in (outside, air))
            for index in range(1, len(layers)):
                layers[index] |= layers[index - 1] & passable[index]
    return ~grown(outside, _SEAL + 1)


def _has_room(taken: Bools, cell: Cell) -> bool:
    """Whether a small ghost fits anywhere on a cell."""
    return any(not _met(taken, cell, *stand).any() for stand in product(_STANDS, repeat=2))


def _met(voxels: Bools, cell: Cell, east: int = 0, north: int = 0) -> Bools:
    """The voxels within a small ghost that stands so far from a cell's centre."""
    ghost = _small_ghost()
    side, _, height = ghost.shape
    x, y = (MARGIN + n * PER_CELL + (PER_CELL - side) // 2 for n in (cell.column, cell.row))
    within: Bools = voxels[x + east :, y + north :, _RUG:][:side, :side, :height][ghost]
    return within


@cache
def _small_ghost() -> Bools:
    """Its voxels above a rug's height, less what voxels add to a piece."""
    x, y, z = shape_set().ghosts[Size.SMALL].vertices.T * PER_CELL
    heights = int_range(_RUG, int(z.max()) - _VOXEL_ERROR)
    radii = (np.hypot(x, y) * (z >= heights[:, None])).max(axis=1) - _VOXEL_ERROR
    reach = int(radii.max()) + 1
    offsets = int_range(-reach, reach) + 0.5
    ghost: Bools = np.hypot(offsets[:, None], offsets)[:, :, None] <= radii
    return ghost
