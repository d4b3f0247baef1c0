"""Where on the floor a ghost would be hidden, and from how many doors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...model import WIDTH, Cell, Colour, Door, Ghost, Layout, Message, Pose, PvppError, Size
from ...model.arrays import Ints, Point
from ...model.progress import Progress, Work
from ...sight.sight import sight_of

_SPOTS_AT_ONCE = 48


@dataclass(frozen=True, eq=False)
class SafeMap:
    """A grid of spots: `hidden_from[row, column]` counts the doors that would not see a ghost.

    Rows run north and columns east, `per_cell` of each to a cell. Every spot is judged by sight.
    """

    size: Size
    doors: tuple[Door, ...]
    per_cell: int
    hidden_from: Ints

    def centre(self, row: int, column: int) -> Point:
        return ((column + 0.5) / self.per_cell, (row + 0.5) / self.per_cell, 0.0)

    def at(self, cell: Cell) -> int:
        """The count at the centre of a cell."""
        row, column = (n * self.per_cell + self.per_cell // 2 for n in (cell.row, cell.column))
        return int(self.hidden_from[row, column])


def safe_map(
    layout: Layout,
    size: Size,
    doors: Sequence[Door],
    per_cell: int = 1,
    closed: Collection[Cell] = (),
) -> Work[SafeMap]:
    """The map for one size of ghost. `per_cell` is odd, so that each cell's centre is a spot.

    No ghost may stand on the `closed` cells, so they count no door.
    """
    if per_cell < 1 or per_cell % 2 == 0:
        raise ValueError("per_cell must be odd and positive")
    if not doors:
        raise PvppError(Message("The safe map needs at least one door: mark one, or pick a side"))
    side = WIDTH * per_cell
    result = SafeMap(size, tuple(dict.fromkeys(doors)), per_cell, np.zeros((side, side), np.intp))
    ghosts = [
        Ghost(str(number), Colour.RED, size, Pose(result.centre(*divmod(number, side))))
        for number in range(side * side)
    ]
    sight = sight_of(layout)
    batches = list(product(result.doors, range(0, len(ghosts), _SPOTS_AT_ONCE)))
    for done, (door, start) in enumerate(batches):
        yield Progress(Message("Mapping the safe spots"), done / len(batches))
        batch = ghosts[start : start + _SPOTS_AT_ONCE]
        seen = sight.look(door, batch)
        hidden = [ghost.id not in seen for ghost in batch]
        result.hidden_from.reshape(-1)[start : start + len(batch)] += hidden
    for cell in closed:
        result.hidden_from.reshape(WIDTH, per_cell, WIDTH, per_cell)[cell.row, :, cell.column] = 0
    return result
