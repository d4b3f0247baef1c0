"""The safe map, on the floor."""

from dataclasses import replace
from functools import partial

import numpy as np
from bpy.types import Context

from ....model import CELLS, Cell, Door, Layout, Message, PuzzleKind, Side, Size
from ....puzzle.analysis.safe_map import SafeMap, safe_map
from ....puzzle.grid.draft import Draft
from ....puzzle.grid.spots import solid_cells
from ...overlay.sketch import GOOD, SHADE, Sketch, faded
from ..solve.symbols import SQUARE
from .background import answer
from .settings import OFF, WATCHING, settings

# Spots along a cell's edge: the centres come first, and the finer map when there is time.
_SPOTS_PER_CELL = (1, 3)


def mapped_doors(context: Context, draft: Draft) -> tuple[Door, ...]:
    """The doors that the safe map counts: none while it is off."""
    options = settings(context)
    if options.map_size == OFF:
        return ()
    return draft.puzzle.doors if options.map_doors == WATCHING else Side(options.map_doors).doors


def show_safe_map(sketch: Sketch, draft: Draft, size: Size, doors: tuple[Door, ...]) -> None:
    closed = solid_cells(draft.layout) if draft.puzzle.kind is PuzzleKind.GRID else frozenset()
    found = _finest_map(replace(draft.layout, ghosts=()), size, doors, closed)
    if found is None:
        return
    for count in range(1, len(doors) + 1):
        spots = [found.centre(*at) for at in np.argwhere(found.hidden_from == count).tolist()]
        squares = np.reshape(spots, (-1, 1, 3)) + SQUARE / found.per_cell
        sketch.tint(squares, faded(GOOD, 0.9 if count == len(doors) else 0.55 * count / len(doors)))
    for cell in CELLS:
        if (count := found.at(cell)) == len(doors):
            sketch.label(cell.centre, Message("Safe"), GOOD, pole=0)
        elif count:
            sketch.label(cell.centre, Message("{count}", count=count), faded(SHADE, 0.6), pole=0)


def _finest_map(
    furniture: Layout, size: Size, doors: tuple[Door, ...], closed: frozenset[Cell]
) -> SafeMap | None:
    finest = None
    for per_cell in _SPOTS_PER_CELL:
        start = partial(safe_map, furniture, size, doors, per_cell, closed)
        found = answer(("safe map", per_cell), (furniture, size, doors, closed), start)
        if found is None:
            break
        finest = found
    return finest
