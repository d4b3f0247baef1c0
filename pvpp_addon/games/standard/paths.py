"""Steps across the floor. A ghost's `home` is its player's side, and in reserve it has no cell."""

from functools import cache

from ...model import CELLS, WIDTH, Cell, Ghost, Side
from ..common.walking import Path


def cell_of(ghost: Ghost) -> Cell | None:
    return Cell.under(ghost.pose.location) if ghost.pose else None


@cache
def steps_out(cell: Cell | None, home: Side) -> int:
    """The fewest steps that leave by the far side: 1 from the last row, 7 from the reserve."""
    if cell is None:
        return WIDTH + 1
    return WIDTH - min(_distance(cell, door.cell) for door in home.doors)


def is_step(start: Cell | None, end: Cell, home: Side) -> bool:
    return steps_out(end, home) == WIDTH if start is None else _distance(start, end) == 1


@cache
def shortest_paths(start: Cell | None, home: Side) -> dict[Cell, Path]:
    """A shortest path to each cell. To stand elsewhere in its own, a ghost steps out and back."""
    paths: dict[Cell, Path] = {}
    ends: list[tuple[Cell | None, Path]] = [(start, ())]
    for end, path in ends:
        for cell in CELLS:
            if cell not in paths and is_step(end, cell, home):
                paths[cell] = (*path, cell)
                ends.append((cell, paths[cell]))
    return paths


def path_out(start: Cell, home: Side) -> Path:
    """The cells straight ahead, up to the last row."""
    across, up = map(int, home.inward[:2])
    ahead = range(1, steps_out(start, home))
    return tuple(Cell(start.column + across * n, start.row + up * n) for n in ahead)


def _distance(first: Cell, second: Cell) -> int:
    return abs(first.column - second.column) + abs(first.row - second.row)
