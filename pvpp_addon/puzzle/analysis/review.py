"""Check Puzzle: all that a designer wants to know about a grid puzzle."""

from dataclasses import dataclass

from ...model import Door, Layout, Message, Puzzle, Work, subtask
from ..deducer.explain import explain
from ..deducer.explanation import Explanation
from ..grid.draft import Draft
from ..solver.solutions import Limits, Solutions, solve
from .conflict import Conflict, conflict_in
from .fairness import Fairness, fairness
from .idle import idle_doors, idle_pieces
from .level import level_of
from .suggestion import Suggestion, suggest
from .turns import TurnGroup, turn_groups


@dataclass(frozen=True)
class Review:
    """The findings. A `conflict` needs no solution, a `level` one, and a `suggestion` several.

    The `explanation` of a puzzle with a conflict speaks only of that conflict's doors and ghosts.
    """

    solutions: Solutions
    fairness: Fairness
    idle_pieces: tuple[str, ...]
    idle_doors: tuple[Door, ...]
    suggestion: Suggestion | None
    explanation: Explanation
    conflict: Conflict | None
    turn_groups: tuple[TurnGroup, ...]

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
        messages = [self.solutions.message, *self.causes, *self.fairness.messages]
        if self.level:
            messages += [self.explanation.message, Message("Level {level}", level=self.level)]
        if self.suggestion:
            messages.append(self.suggestion.message)
        if self.idle_pieces:
            message = Message("Pieces that make no difference: {pieces}", pieces=self.idle_pieces)
            messages.append(message)
        if self.idle_doors:
            doors = tuple(door.name for door in self.idle_doors)
            messages.append(Message("Doors that make no difference: {doors}", doors=doors))
        return tuple(messages)


def review(layout: Layout, puzzle: Puzzle, limits: Limits | None = None) -> Work[Review]:
    """Review a grid puzzle. A free-hand one can't be searched: `attempt.judge` checks it."""
    draft, limits = Draft(layout, puzzle), limits or Limits()
    solutions = yield from subtask(solve(layout, puzzle, limits), 0.0, 0.4)
    fair = yield from subtask(fairness(layout, puzzle, solutions, limits), 0.4, 0.6)
    pieces = yield from subtask(idle_pieces(draft, solutions, fair.fair), 0.6, 0.7)
    doors = yield from subtask(idle_doors(draft, solutions, fair.fair), 0.7, 0.8)
    suggestion = yield from subtask(suggest(draft, solutions, limits.steps), 0.8, 0.9)
    conflict = None
    if solutions.complete and not solutions.count:
        conflict = yield from subtask(conflict_in(draft, limits.steps // 10), 0.9, 0.9)
    told = conflict.alone_in(draft) if conflict else draft
    explanation = yield from subtask(explain(told.layout, told.puzzle), 0.9, 1.0)
    groups = turn_groups(layout, solutions.listed)
    return Review(solutions, fair, pieces, doors, suggestion, explanation, conflict, groups)
