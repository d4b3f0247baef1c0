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
# For a first answer, where the search can go on afterwards.
FIRST_STEPS = 15_000
# Where it can't go on, and the user has asked for something else, such as a page.
BRIEF_STEPS = 80_000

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
    def so_far(self) -> Message:
        """What to say in place of `message` while the search can go on."""
        return Message(
            "The search is not finished. Solutions found so far: {count}", count=self.count
        )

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
    gives_up: bool = True

    def are_reached(self, steps: int, found: int, fraction: float) -> bool:
        """Whether to stop. A full count gives up early when hopeless and already over one."""
        if steps > self.steps:
            return True
        if self.enough is not None:
            return found >= self.enough
        is_hopeless = steps > self.steps / 10 and 0 < fraction < _HOPELESS_FRACTION
        return self.gives_up and found > 1 and is_hopeless


def solve(layout: Layout, puzzle: Puzzle, limits: Limits | None = None) -> Work[Solutions]:
    """The solutions of a grid puzzle. The stored poses of the free pieces play no part."""
    limits = limits or Limits()
    tally = yield from tally_of(layout, puzzle, limits.listed)
    return (yield from tally.until(limits))


def tally_of(layout: Layout, puzzle: Puzzle, most_listed: int) -> "Work[Tally]":
    """The search for a grid puzzle's solutions, ready to begin."""
    board = board_of(layout, puzzle)
    # With no furniture to place, one look at every seat is quicker than tracing beams.
    cover = (yield from cover_of(board)) if board.groups else Cover.unknown(board)
    return Tally(board, Search(board, cover), Referee(board, cover=cover), most_listed)


def board_of(layout: Layout, puzzle: Puzzle) -> Board:
    if puzzle.kind is not PuzzleKind.GRID:
        raise PvppError(
            Message("Only a grid puzzle can be searched: a free-hand one has endless placements")
        )
    require_puzzle(layout, puzzle)
    return Board(layout, puzzle)


def placements(board: Board, search: Search, referee: Referee, limits: Limits) -> Work[Solutions]:
    """Every placement that the search leaves, and in which the referee passes every ghost."""
    return Tally(board, search, referee, limits.listed).until(limits)


class Tally:
    """A count of placements that can be stopped and taken up again, with the same result."""

    def __init__(self, board: Board, search: Search, referee: Referee, most_listed: int) -> None:
        self.board, self.search = board, search
        self._referee, self._most_listed = referee, most_listed
        self._count = self._arrangements = self._seating_steps = 0
        self._listed: list[Poses] = []
        self._work = self._follow(search.arrangements())
        self._is_complete = bool(board.problems) or next(self._work)

    @property
    def covered(self) -> int:
        """How much of `Search.size` lies behind it."""
        return self.search.steps + self._arrangements

    @property
    def steps(self) -> int:
        return self.covered + self._referee.steps + self._seating_steps

    @property
    def found(self) -> Solutions:
        cause = self.board.problems[0].message if self.board.problems else None
        return Solutions(self._count, self._is_complete, tuple(self._listed), cause)

    def until(self, limits: Limits) -> Work[Solutions]:
        """Go on until the limits, which count from the very start. Dropping this loses nothing."""
        start = next_pause = self.steps
        while not self._is_complete:
            steps, count, fraction = self.steps, self._count, self.search.fraction
            if limits.are_reached(steps, count, fraction):
                break
            if steps >= next_pause:
                next_pause = steps + _STEPS_BETWEEN_PAUSES
                spent = (steps - start) / max(limits.steps - start, 1)
                yield Progress(_searching(count), min(max(fraction, spent), 1.0))
            self._is_complete = next(self._work)
        return self.found

    def _follow(self, arrangements: Iterator[Arrangement | None]) -> Iterator[bool]:
        """Whether all is done, before each piece of work and at the end."""
        for arrangement in arrangements:
            yield False
            if arrangement:
                self._arrangements += 1
                yield from (False for _ in self._confirm(arrangement))
        yield True

    def _confirm(self, arrangement: Arrangement) -> Iterator[None]:
        board, passing = self.board, self._referee.passing
        locked = arrangement.targets[: board.locked_ghosts]
        seats = arrangement.targets[board.locked_ghosts :]
        if locked and not (yield from passing(arrangement.candidates, locked, len(locked))):
            return
        ghosts = sum(map(len, board.free_ghosts.values()))
        seating = GhostSeating(board, (yield from passing(arrangement.candidates, seats, ghosts)))
        self._seating_steps += seating.effort // 30
        self._count += seating.count
        for taken in islice(seating, self._most_listed - len(self._listed)):
            self._listed.append(board.poses(arrangement.candidates, taken))


def _searching(found: int) -> Message:
    return Message("Searching ({count} found)", count=found) if found else Message("Searching")
