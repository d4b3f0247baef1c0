"""Counting the solutions of a grid puzzle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from ...model import Layout, Message, Pose, Progress, Puzzle, PuzzleKind, PvppError, Work
from ..grid.attempt import require_puzzle
from .board import Board, Cover, cover_of
from .ghost_seating import GhostSeating
from .referee import Referee
from .search import Arrangement, Search

# The pose of each free piece, by id.
Poses: TypeAlias = Mapping[str, Pose]

STEP_LIMIT = 400_000

_SEARCHING = Message("Searching")
_STEPS_BETWEEN_PAUSES = 100
# A search that is no further than this after a tenth of its steps would need them 1,000 times over.
_HOPELESS_FRACTION = 1e-4


@dataclass(frozen=True)
class Solutions:
    """A search's result. If it was not `complete`, `count` is how many it had found by then."""

    count: int
    complete: bool
    listed: tuple[Poses, ...]
    #: Why there can be none, if the locked pieces break a rule by themselves.
    cause: Message | None = None

    @property
    def is_unique(self) -> bool:
        return self.complete and self.count == 1

    @property
    def message(self) -> Message:
        if not self.complete:
            return Message(
                "This puzzle is too large to search in full: lock a piece or add a door. "
                "Solutions found before the search stopped: {count}",
                count=self.count,
            )
        if self.cause:
            return Message("This puzzle has no solution. {cause}", cause=self.cause)
        if self.count == 0:
            return Message("This puzzle has no solution")
        if self.count == 1:
            return Message("This puzzle has exactly one solution")
        return Message("This puzzle has {count} solutions", count=self.count)


@dataclass(frozen=True)
class Limits:
    """When a search stops: after `steps`, or on finding `enough`. It lists the first `listed`."""

    steps: int = STEP_LIMIT
    listed: int = 1000
    enough: int | None = None

    def are_reached(self, steps: int, found: int, fraction: float) -> bool:
        """Whether to stop. A full count gives up early when hopeless and already over one."""
        if steps > self.steps:
            return True
        if self.enough is not None:
            return found >= self.enough
        return found > 1 and steps > self.steps / 10 and 0 < fraction < _HOPELESS_FRACTION


def solve(layout: Layout, puzzle: Puzzle, limits: Limits | None = None) -> Work[Solutions]:
    """The solutions of a grid puzzle. The stored poses of the free pieces play no part."""
    board = board_of(layout, puzzle)
    # With no furniture to place, one look at every seat is quicker than tracing beams.
    cover = (yield from cover_of(board)) if board.groups else Cover.unknown(board)
    search, referee = Search(board, cover), Referee(board, cover=cover)
    return (yield from placements(board, search, referee, limits or Limits()))


def board_of(layout: Layout, puzzle: Puzzle) -> Board:
    if puzzle.kind is not PuzzleKind.GRID:
        raise PvppError(
            Message("Only a grid puzzle can be searched: a free-hand one has endless placements")
        )
    require_puzzle(layout, puzzle)
    return Board(layout, puzzle)


def placements(board: Board, search: Search, referee: Referee, limits: Limits) -> Work[Solutions]:
    """Every placement that the search leaves, and in which the referee passes every ghost."""
    if board.problems:
        return Solutions(0, True, (), board.problems[0].message)
    tally = _Tally(board, referee, limits.listed)
    next_pause = 0
    for _ in tally.follow(search.arrangements()):
        steps = search.steps + referee.steps + tally.steps
        if limits.are_reached(steps, tally.count, search.fraction):
            return Solutions(tally.count, False, tuple(tally.listed))
        if steps >= next_pause:
            next_pause = steps + _STEPS_BETWEEN_PAUSES
            yield Progress(_SEARCHING, min(max(search.fraction, steps / limits.steps), 1.0))
    return Solutions(tally.count, True, tuple(tally.listed))


class _Tally:
    def __init__(self, board: Board, referee: Referee, most_listed: int) -> None:
        self.count = self.steps = 0
        self.listed: list[Poses] = []
        self._board, self._referee, self._most_listed = board, referee, most_listed

    def follow(self, arrangements: Iterator[Arrangement | None]) -> Iterator[None]:
        """Count solutions. It yields before each piece of work, so a stop leaves some undone."""
        for arrangement in arrangements:
            yield
            if arrangement:
                self.steps += 1
                yield from self._confirm(arrangement)

    def _confirm(self, arrangement: Arrangement) -> Iterator[None]:
        board, passing = self._board, self._referee.passing
        locked = arrangement.targets[: board.locked_ghosts]
        seats = arrangement.targets[board.locked_ghosts :]
        if locked and not (yield from passing(arrangement.candidates, locked, len(locked))):
            return
        ghosts = sum(map(len, board.free_ghosts.values()))
        seating = GhostSeating(board, (yield from passing(arrangement.candidates, seats, ghosts)))
        self.steps += seating.effort // 30
        self.count += seating.count
        for taken in islice(seating, self._most_listed - len(self.listed)):
            self.listed.append(board.poses(arrangement.candidates, taken))
