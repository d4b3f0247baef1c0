"""Seating the free ghosts once the furniture stands: they only compete for cells, one to each."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ...model import Cell
from .board import Board

# How many ghosts of each size are still to be seated.
Wanted: TypeAlias = tuple[int, ...]


class GhostSeating:
    """The ways to put the free ghosts on some safe seats."""

    def __init__(self, board: Board, safe: Iterable[int]) -> None:
        sizes = list(board.free_ghosts)
        by_cell: dict[Cell, list[tuple[int, int]]] = {}
        for seat in safe:
            size = sizes.index(board.targets[seat].size)
            by_cell.setdefault(board.seat_cells[seat], []).append((seat, size))
        self._cells = list(by_cell.values())
        self._wanted = tuple(map(len, board.free_ghosts.values()))
        self._counts: dict[tuple[int, Wanted], int] = {}
        self.count = self._count(0, self._wanted)

    @property
    def effort(self) -> int:
        return len(self._counts)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return self._ways(0, self._wanted)

    def _count(self, cell: int, wanted: Wanted) -> int:
        if not any(wanted):
            return 1
        if sum(wanted) > len(self._cells) - cell:
            return 0
        if (cell, wanted) not in self._counts:
            rests = (rest for _, rest in self._choices(cell, wanted))
            self._counts[cell, wanted] = sum(self._count(cell + 1, rest) for rest in rests)
        return self._counts[cell, wanted]

    def _ways(self, cell: int, wanted: Wanted) -> Iterator[tuple[int, ...]]:
        if not any(wanted):
            yield ()
        elif self._count(cell, wanted):
            for seats, rest in self._choices(cell, wanted):
                for others in self._ways(cell + 1, rest):
                    yield seats + others

    def _choices(self, cell: int, wanted: Wanted) -> Iterator[tuple[tuple[int, ...], Wanted]]:
        """Each seat that can be taken on a cell, then none, with the ghosts still wanted after."""
        for seat, size in self._cells[cell]:
            if wanted[size]:
                yield (seat,), (*wanted[:size], wanted[size] - 1, *wanted[size + 1 :])
        yield (), wanted
