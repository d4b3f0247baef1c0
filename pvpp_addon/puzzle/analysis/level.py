"""How much reasoning a puzzle takes.

Follow the solution as a person finds it, always placing next the piece that has the fewest
tempting spots. A piece costs one point, and one more for each halving that brings those spots down
to one. Each watching door costs a point too, and so does each ghost that ends up in the open: cover
from a distance is harder to think of than a hiding place.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from ...model import Bools, Furniture, Ghost, Layout, Piece, Puzzle, Work
from ..grid.likeness import likeness_of
from ..grid.spots import cells_of, free_pieces, spot_of
from ..solver.beams import Beams, count
from ..solver.board import Board, Cover, cover_of
from ..solver.solutions import board_of

# The most points for levels 1, 2 and 3.
LEVEL_LIMITS = (8, 13, 18)


@dataclass(frozen=True)
class Step:
    piece: str
    tempting: int

    @property
    def points(self) -> int:
        return 1 + (self.tempting - 1).bit_length()


@dataclass(frozen=True)
class Reasoning:
    steps: tuple[Step, ...]
    doors: int
    in_the_open: int = 0

    @property
    def points(self) -> int:
        return self.doors + self.in_the_open + sum(step.points for step in self.steps)

    @property
    def level(self) -> int:
        return 1 + bisect_left(LEVEL_LIMITS, self.points)


def reasoning(solved: Layout, puzzle: Puzzle) -> Work[Reasoning]:
    """The steps to solve a grid puzzle. `solved` has the free pieces where a solution puts them."""
    board = board_of(solved, puzzle)
    cover = yield from cover_of(board)
    partial = _PartialSolution(board, cover, solved, list(free_pieces(solved, puzzle)))
    steps = []
    while partial.waiting:
        piece = min(partial.waiting, key=partial.tempting)
        steps.append(Step(piece.id, partial.tempting(piece)))
        partial.place(piece)
    furnished = {cell for piece in solved.furniture for cell in cells_of(solved, piece)}
    under = (cells_of(solved, ghost) for ghost in solved.ghosts)
    in_the_open = sum(cells.isdisjoint(furnished) for cells in under if cells)
    return Reasoning(tuple(steps), len(board.doors), in_the_open)


class _PartialSolution:
    """The puzzle with part of its solution in place."""

    def __init__(self, board: Board, cover: Cover, solved: Layout, waiting: list[Piece]) -> None:
        self.waiting = waiting
        self._board, self._cover, self._solved = board, cover, solved
        self._clear = cover.clear.copy()
        self._open_candidates = np.ones(len(board.candidates), dtype=np.bool_)
        self._ghosts = list(range(board.locked_ghosts))
        self._seats = dict(board.seat_cells)

    def tempting(self, piece: Piece) -> int:
        return max(self._cells(piece) if isinstance(piece, Ghost) else self._spots(piece), 1)

    def place(self, piece: Piece) -> None:
        board, spot = self._board, spot_of(self._solved, piece)
        assert spot
        self.waiting.remove(piece)
        if isinstance(piece, Ghost):
            taken = [seat for seat in self._seats_for(piece) if self._seats[seat] == spot.corner]
            self._ghosts += taken
            self._open_candidates &= board.leaves_room[:, taken].all(axis=1)
            self._seats = {seat: cell for seat, cell in self._seats.items() if cell != spot.corner}
        else:
            candidates = self._candidates_for(piece)
            candidate = next(n for n in candidates if board.candidates[n].spot == spot)
            self._clear &= ~self._cover.cut[candidate]
            self._open_candidates &= board.candidate_cells & board.candidate_cells[candidate] == 0
            room = board.leaves_room[candidate]
            self._seats = {seat: cell for seat, cell in self._seats.items() if room[seat]}

    def _cells(self, ghost: Ghost) -> int:
        """The number of mostly sheltered cells; of all cells, while furniture is to come."""
        seats = self._seats_for(ghost)
        if any(isinstance(piece, Furniture) for piece in self.waiting):
            return len(seats)
        whole = self._cover.whole[seats]
        return int(_is_most(whole & ~self._clear[seats], whole).sum())

    def _spots(self, piece: Furniture) -> int:
        """How many spots hide most of what still shows of a ghost, or else of a free seat.

        A spot for the last piece tempts only if it does that for all the ghosts together.
        """
        some_show = self._clear[self._ghosts].any()
        targets = self._ghosts if some_show else list(self._seats)
        clear = self._clear[targets]
        candidates = self._candidates_for(piece)
        cut = self._cover.cut[candidates][:, targets] & clear
        cut[~self._board.leaves_room[candidates][:, targets]] = 0
        if some_show and sum(isinstance(other, Furniture) for other in self.waiting) == 1:
            return int(_is_most(cut.reshape(len(cut), -1), clear.ravel()).sum())
        return int((_is_most(cut, clear) & clear.any(axis=1)).any(axis=1).sum())

    def _seats_for(self, ghost: Ghost) -> list[int]:
        return [seat for seat in self._seats if self._board.targets[seat].size is ghost.size]

    def _candidates_for(self, piece: Furniture) -> list[int]:
        board = self._board
        group = [group.likeness for group in board.groups].index(likeness_of(self._solved, piece))
        open_candidates = np.flatnonzero(self._open_candidates).tolist()
        return [number for number in open_candidates if board.candidates[number].group == group]


def _is_most(part: Beams, whole: Beams) -> Bools:
    """Whether `part` has two thirds or more of the beams of `whole`, over all the doors."""
    most: Bools = 3 * count(part).sum(axis=-1) >= 2 * count(whole).sum(axis=-1)
    return most
