"""Why a puzzle has no solution: the fewest ghosts and doors that can't be satisfied together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeAlias

from ...model import Door, Message, Progress, Work, subtask
from ...model.text.message import all_of
from ...model.text.phrases import phrase_for
from ...shapes.catalogue import body_of
from ..grid.draft import Draft
from ..grid.spots import free_pieces, unsolved
from ..solver.board import Board, Cover
from ..solver.door_filter import Candidates
from ..solver.referee import Passing, Referee
from ..solver.search import Search
from ..solver.solutions import Limits, Solutions, placements, solve

# A door that watches, or the id of a piece that needs hiding or room.
Demand: TypeAlias = Door | str
Demands: TypeAlias = tuple[Demand, ...]
Test: TypeAlias = Callable[[Demands], Work[bool]]

_MOST_TESTS = 120
_DOING = Message("Looking for the cause")


@dataclass(frozen=True)
class Conflict:
    """Ghosts that can't all be hidden from some doors; or, with no door, pieces that lack room."""

    pieces: tuple[str, ...]
    doors: tuple[Door, ...]
    message: Message

    def alone_in(self, draft: Draft) -> Draft:
        """The draft without the doors and the ghosts that play no part."""
        return _with_only(draft, (*self.pieces, *self.doors)) if self.doors else draft


def conflict_in(draft: Draft, steps: int) -> Work[Conflict | None]:
    """A smallest conflict, or None if none is shown by searches of at most `steps` each."""
    layout, limits = unsolved(draft.layout, draft.puzzle), Limits(steps, listed=0, enough=1)
    if Board(layout, draft.puzzle).problems:
        return None  # The solver names the locked pieces that break a rule.
    free = tuple(piece.id for piece in free_pieces(layout, draft.puzzle))
    ghosts = tuple(g.id for g in layout.ghosts if g.id in free or body_of(layout, g))

    searches = count()

    def finds_none(search: Work[Solutions]) -> Work[bool]:
        done = next(searches)  # How many it takes is not known, so the bar only nears its end.
        fraction = done / (done + len(free) + len(ghosts) + len(draft.puzzle.doors))
        yield Progress(_DOING, fraction)
        solutions = yield from subtask(search, fraction, fraction, _DOING)
        return solutions.complete and not solutions.count

    def lack_room(kept: Demands) -> Work[bool]:
        board = Board(layout, replace(draft.puzzle, free=tuple(p for p in free if p in kept)))
        search = Search(board, Cover.unknown(board))
        return (yield from finds_none(placements(board, search, _Blind(board), limits)))

    def are_seen(kept: Demands) -> Work[bool]:
        fewer = _with_only(Draft(layout, draft.puzzle), kept)
        if len(fewer.puzzle.doors) in (0, len(kept)):
            return False
        return (yield from finds_none(solve(fewer.layout, fewer.puzzle, limits)))

    found = yield from _smallest(free, lack_room)
    found = found or (yield from _smallest((*ghosts, *dict.fromkeys(draft.puzzle.doors)), are_seen))
    return _conflict(Draft(layout, draft.puzzle), found) if found else None


def _with_only(draft: Draft, kept: Demands) -> Draft:
    doors = tuple(each for each in kept if isinstance(each, Door))
    fewer = Draft(draft.layout, replace(draft.puzzle, doors=doors))
    for ghost in draft.layout.ghosts:
        if ghost.id not in kept:
            fewer = fewer.without_piece(ghost.id)
    return fewer


class _Blind(Referee):
    """Passes every ghost, so that a search only asks whether the pieces have room."""

    def passing(self, candidates: Candidates, targets: Sequence[int], wanted: int) -> Passing:
        yield
        return list(targets)


def _smallest(demands: Demands, fail: Test) -> Work[Demands]:
    """The fewest demands that fail together; none if all of them can be met.

    Dropping one at a time leaves a set with nothing to spare. A smaller one must reach outside
    every set that can be met, so those are collected until no smaller one is left to try.
    """
    if not (yield from fail(demands)):
        return ()
    best = demands
    for demand in demands:
        if (yield from fail(fewer := tuple(each for each in best if each != demand))):
            best = fewer
    outsides: list[Demands] = []
    for _ in range(_MOST_TESTS // len(demands)):
        choices = (_one_of_each(outsides, size) for size in range(len(best)))
        if (met := next((choice for choice in choices if choice is not None), None)) is None:
            break
        if (yield from fail(met)):
            return tuple(demand for demand in demands if demand in met)
        for demand in demands:
            if demand not in met and not (yield from fail((*met, demand))):
                met = (*met, demand)
        outsides.append(tuple(demand for demand in demands if demand not in met))
    return best


def _one_of_each(sets: list[Demands], most: int) -> Demands | None:
    """At most so many demands, with one of each set among them; None if it can't be done."""
    if not sets:
        return ()
    for demand in min(sets, key=len) if most else ():
        rest = _one_of_each([each for each in sets if demand not in each], most - 1)
        if rest is not None:
            return (demand, *rest)
    return None


def _conflict(draft: Draft, demands: Demands) -> Conflict:
    pieces = [draft.layout.piece(each) for each in demands if isinstance(each, str)]
    doors = tuple(each for each in demands if isinstance(each, Door))
    called = all_of([phrase_for(draft.layout, piece) for piece in pieces])
    if not doors:
        message = (
            Message("There is no room for {pieces}", pieces=called)
            if len(pieces) == 1
            else Message("There is no room for {pieces} together", pieces=called)
        )
        return Conflict(tuple(piece.id for piece in pieces), (), message)
    names = all_of([door.name for door in doors])
    message = (
        Message("No placement hides {ghosts} from {doors}", ghosts=called, doors=names)
        if len(pieces) == len(doors) == 1
        else Message("No placement hides {ghosts} from {doors} at once", ghosts=called, doors=names)
    )
    return Conflict(tuple(piece.id for piece in pieces), doors, message)
