"""What anybody can see on the board: which spot cuts which line of sight. Answers are kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from ...model import Ghost, Layout, Piece, Puzzle, Work
from ...shapes.catalogue import body_of
from ...sight.sight import sight_of
from ...sight.sighting import Sighting, Via
from ..grid.spots import GHOST_SPOTS, Spot, cell_bits, is_solid
from ..solver.beams import BEAMS, fan_to
from ..solver.board import Board, Cover, cover_of
from ..solver.solutions import board_of
from .screens import Screens, widest

# The numbers of some candidates for furniture, or of some seats for a ghost.
Options: TypeAlias = frozenset[int]


class Line(NamedTuple):
    """The line of sight from a door to a target, both by number."""

    target: int
    door: int


Lines: TypeAlias = tuple[Line, ...]


@dataclass(frozen=True)
class KnownRay:
    """A ray that sight found, and the candidates that stand near enough to cut it."""

    line: Line
    sighting: Sighting
    near: Options


class Facts:
    """A board and its beams. The free `pieces` go by number, the furniture first.

    The beams of several lines are one number, with 64 bits for each line.
    """

    def __init__(self, board: Board, cover: Cover) -> None:
        self.board, self._cover = board, cover
        self.pieces: list[Piece] = []
        self.options: list[Options] = []
        for number, group in enumerate(board.groups):
            own = frozenset(n for n, each in enumerate(board.candidates) if each.group == number)
            self.pieces += (piece.at(None) for piece in group.pieces)
            self.options += [own] * len(group.pieces)
        for size, ghosts in board.free_ghosts.items():
            own = frozenset(seat for seat in board.seat_cells if board.targets[seat].size is size)
            self.pieces += (ghost.at(None) for ghost in ghosts)
            self.options += [own] * len(ghosts)
        self.locked_ghosts = [
            ghost for ghost in board.layout.ghosts if body_of(board.layout, ghost)
        ]
        self._seat_spots = {spot.corner: spot for spot in GHOST_SPOTS}
        self._cut, self.cuts = cache(self._cut_by_candidate), cache(self._cuts)
        self.screens, self._widest = cache(self._screens), cache(self._widest_cuts)
        self.cells, self.known_rays = cache(self._cells), cache(self._known_rays)

    def is_ghost(self, piece: int) -> bool:
        return isinstance(self.pieces[piece], Ghost)

    def spot(self, piece: int, option: int) -> Spot:
        if self.is_ghost(piece):
            return self._seat_spots[self.board.seat_cells[option]]
        return self.board.candidates[option].spot

    def are_rivals(self, piece: int, other: int) -> bool:
        """Whether two pieces may not share a cell."""
        if self.is_ghost(piece) == self.is_ghost(other):
            return piece != other
        return is_solid(self.board.layout, self.pieces[min(piece, other)])

    def lines_to(self, target: int) -> Lines:
        return tuple(Line(target, door) for door in range(len(self.board.doors)))

    def clear(self, lines: Lines, standing: Iterable[int]) -> int:
        """The beams that pass the locked furniture, and some candidates."""
        beams = 0
        for line in lines:
            clear = int(self._cover.clear[line])
            for candidate in standing:
                clear &= ~self._cut(line)[candidate]
            beams = beams << BEAMS | clear
        return beams

    def ray(self, line: Line, beams: int) -> Sighting:
        """One of some beams of a line, to draw."""
        ghost, door = self.board.targets[line.target], self.board.doors[line.door]
        assert ghost.pose
        fan = fan_to(self.board.layout.shape_set, door, ghost.size, ghost.pose.location)
        return Sighting(Via.DIRECT, fan.middle_ray(beams))

    def _cells(self, piece: int, option: int) -> int:
        return cell_bits(self.spot(piece, option).cells)

    def _cut_by_candidate(self, line: Line) -> list[int]:
        cut: list[int] = self._cover.cut[:, line.target, line.door].tolist()
        return cut

    def _cuts(self, candidates: Options, lines: Lines) -> dict[int, list[int]]:
        """Some candidates, by the beams that they may cut."""
        columns = [self._cut(line) for line in lines]
        by_beams: dict[int, list[int]] = {}
        for candidate in candidates:
            beams = 0
            for column in columns:
                beams = beams << BEAMS | column[candidate]
            by_beams.setdefault(beams, []).append(candidate)
        return by_beams

    def _widest_cuts(self, candidates: Options, lines: Lines) -> tuple[int, ...]:
        return widest(self.cuts(candidates, lines))

    def _screens(self, pieces: tuple[Options, ...], lines: Lines) -> Screens:
        return Screens(self._widest(candidates, lines) for candidates in pieces)

    def _known_rays(self, standing: Options, targets: Options) -> list[KnownRay]:
        """What sight sees of some targets, mirrors included, while some candidates stand."""
        board = self.board
        sight = sight_of(board.layout.with_poses(board.poses(standing)))
        seen = sight.looks(board.doors, [board.targets[target] for target in sorted(targets)])
        return [
            KnownRay(Line(int(target), number), sighting, self._near(sighting))
            for number, door in enumerate(board.doors)
            for target, sighting in seen[door].items()
        ]

    def _near(self, sighting: Sighting) -> Options:
        legs = pairwise(np.array(sighting.ray))
        return frozenset(near for leg in legs for near in self.board.candidates_near(*leg))


def facts_of(layout: Layout, puzzle: Puzzle) -> Work[Facts]:
    """The facts of a grid puzzle. The stored poses of the free pieces play no part."""
    board = board_of(layout, puzzle)
    return Facts(board, (yield from cover_of(board)))
