"""Check Puzzle: all that a designer wants to know about a grid puzzle."""

from dataclasses import dataclass, replace

from ...model import Door, Layout, Message, Puzzle, Result, Work, subtask
from ...model.text.message import Paragraph
from ..deducer.explain import explain
from ..deducer.explanation import Explanation
from ..grid.draft import Draft
from ..solver.solutions import FIRST_STEPS, Limits, Solutions, Tally, tally_of
from .conflict import Conflict, conflict_in
from .fairness import Fairness, NearMissSearch, fairness
from .idle import idle_doors, idle_pieces
from .level import level_of
from .outlook import SearchOutlook, Shortcut, outlook_of
from .suggestion import Suggestion, suggest
from .turns import TurnGroup, turn_groups


@dataclass(frozen=True)
class Review:
    """The findings. A `conflict` needs no solution, a `level` one, and a `suggestion` several.

    The `explanation` of a puzzle with a conflict speaks only of that conflict's doors and ghosts.
    There is an `outlook` if the solutions are not all counted.
    """

    solutions: Solutions
    fairness: Fairness
    idle_pieces: tuple[str, ...]
    idle_doors: tuple[Door, ...]
    suggestion: Suggestion | None
    explanation: Explanation
    conflict: Conflict | None
    turn_groups: tuple[TurnGroup, ...]
    outlook: SearchOutlook | None

    @property
    def is_unfinished(self) -> bool:
        """Whether a search stopped before it could tell what it was to."""
        return not (self.fairness.complete or self.fairness.near_misses)

    @property
    def shortcut(self) -> Shortcut | None:
        return self.outlook.shortcut if self.outlook else None

    @property
    def level(self) -> int | None:
        return level_of(self.explanation) if self.solutions.is_unique else None

    @property
    def causes(self) -> tuple[Message, ...]:
        """Why there is no solution, or that some of several only turn a piece."""
        if self.conflict:
            return (self.conflict.message,)
        places, listed = len(self.turn_groups), len(self.solutions.listed)
        if places == listed or listed != self.solutions.count or not self.solutions.complete:
            return ()
        if places == 1:
            turning = self.turn_groups[0].turning
            return (Message("They differ only by a turn of {pieces}", pieces=turning),)
        return (Message("Apart from turns, there are {count}", count=places),)

    @property
    def messages(self) -> tuple[Message, ...]:
        messages = [self.solutions.message, *self.causes]
        messages += self.outlook.messages if self.outlook else self.fairness.messages
        if self.level:
            messages += [self.explanation.message, Message("Level {level}", level=self.level)]
        if self.suggestion:
            messages.append(self.suggestion.message)
        return (*messages, *self.idle_messages)

    @property
    def idle_messages(self) -> tuple[Message, ...]:
        messages, pieces = [], self.idle_pieces
        if pieces:
            messages.append(Message("Pieces that make no difference: {pieces}", pieces=pieces))
        if doors := tuple(door.name for door in self.idle_doors):
            messages.append(Message("Doors that make no difference: {doors}", doors=doors))
        if len(pieces) + len(doors) > 1:
            messages.append(Message("Any one of these can go, but perhaps not all"))
        return tuple(messages)


def review(layout: Layout, puzzle: Puzzle, limits: Limits | None = None) -> Work[Review]:
    """Review a grid puzzle. A free-hand one can't be searched: `attempt.judge` checks it."""
    limits = limits or Limits()
    return Check(Draft(layout, puzzle), limits).review(limits)


class Check:
    """A review in several goes. Each takes up the searches where the last one left them.

    `limits` say how many solutions to list, and how hard to look for a cause or a suggestion.
    Those of a go count from the very start, so it gives what a first go would with the same.
    """

    def __init__(self, draft: Draft, limits: Limits | None = None) -> None:
        #: The last go's findings. One that is dropped adds the solutions that it had found.
        self.found: Review | None = None
        self._draft, self._limits = draft, limits or Limits()
        self._tally: Tally | None = None
        self._near_misses: NearMissSearch | None = None

    @property
    def steps(self) -> int:
        """How far the search under way has come."""
        tally = self._near_misses.tally if self._near_misses else self._tally
        return tally.steps if tally else 0

    @property
    def so_far(self) -> Message:
        """The count at this moment, of a check whose last go left an outlook."""
        assert self._tally and self.found and self.found.outlook
        outlook = replace(self.found.outlook, covered=self._tally.covered)
        return Paragraph(self._tally.found.so_far, outlook.message)

    def solutions(self, limits: Limits) -> Work[Solutions]:
        if self._tally is None:
            draft = self._draft
            self._tally = yield from tally_of(draft.layout, draft.puzzle, self._limits.listed)
        return (yield from self._tally.until(limits))

    def outlook(self, *, with_shortcut: bool = True) -> Work[SearchOutlook | None]:
        """None unless `solutions` has stopped short."""
        if self._tally is None or self._tally.found.complete:
            return None
        return (yield from outlook_of(self._draft, self._tally, with_shortcut=with_shortcut))

    def review(self, limits: Limits) -> Work[Review]:
        counted = 0.9 if self.found and self.found.outlook else 0.4
        solutions = yield from subtask(self._keeping(self.solutions(limits)), 0.0, counted)
        findings = self._keeping(self._findings(solutions, limits))
        self.found = yield from subtask(findings, counted, 1.0)
        return self.found

    def go_on(self, steps: int) -> Work[Review]:
        """A go of so many more steps. It ends early on finding that there are several solutions."""
        limits = Limits(self.steps + steps, gives_up=False)
        if self.found and self.found.outlook and self.found.solutions.count < 2:
            search = self._keeping(self.solutions(replace(limits, enough=2)))
            if (yield from subtask(search, 0.0, 0.9)).count > 1:
                limits = replace(limits, steps=min(limits.steps, self.steps + FIRST_STEPS))
            return (yield from subtask(self.review(limits), 0.9, 1.0))
        return (yield from self.review(limits))

    def _keeping(self, work: Work[Result]) -> Work[Result]:
        try:
            return (yield from work)
        except GeneratorExit:
            self._keep_solutions()
            raise

    def _findings(self, solutions: Solutions, limits: Limits) -> Work[Review]:
        draft, effort = self._draft, self._limits.steps
        layout, puzzle = draft.layout, draft.puzzle
        if solutions.complete:
            self._near_misses = self._near_misses or NearMissSearch(layout, puzzle, solutions)
        else:
            effort = min(effort, limits.steps)
        conflict = self.found.conflict if self.found else None
        if solutions.complete and not solutions.count and not conflict:
            conflict = yield from subtask(conflict_in(draft, effort // 10), 0.0, 0.9)
        judging = fairness(layout, puzzle, solutions, limits, self._near_misses)
        fair = yield from subtask(judging, 0.0, 0.35)
        pieces = yield from subtask(idle_pieces(draft, solutions, fair.fair), 0.35, 0.5)
        doors = yield from subtask(idle_doors(draft, solutions, fair.fair), 0.5, 0.65)
        suggestion = yield from subtask(suggest(draft, solutions, effort), 0.65, 0.8)
        outlook = yield from subtask(self.outlook(with_shortcut=not suggestion), 0.8, 0.9)
        told = conflict.alone_in(draft) if conflict else draft
        explanation = yield from subtask(explain(told.layout, told.puzzle), 0.9, 1.0)
        groups = turn_groups(layout, solutions.listed)
        return Review(
            solutions, fair, pieces, doors, suggestion, explanation, conflict, groups, outlook
        )

    def _keep_solutions(self) -> None:
        found, tally = self.found, self._tally
        if found and found.outlook and tally:
            # The end of the count is told only with the findings that follow from it.
            solutions = replace(tally.found, complete=False)
            # A shortcut from before the first solution might keep none of them.
            shortcut = None if solutions.count and not found.solutions.count else found.shortcut
            self.found = replace(
                found,
                solutions=solutions,
                turn_groups=turn_groups(self._draft.layout, solutions.listed),
                outlook=replace(found.outlook, covered=tally.covered, shortcut=shortcut),
            )
