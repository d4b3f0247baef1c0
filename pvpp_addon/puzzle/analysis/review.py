"""Check Puzzle: all that a designer wants to know about a grid puzzle."""

from dataclasses import dataclass

from ...model import Door, Layout, Message, Puzzle, Work, subtask
from ..grid.draft import Draft
from ..solver.solutions import Limits, Solutions, solve
from .fairness import Fairness, fairness
from .idle import idle_doors, idle_pieces
from .level import Reasoning, reasoning
from .suggestion import Suggestion, suggest


@dataclass(frozen=True)
class Review:
    """The findings. `reasoning` needs exactly one solution, and a `suggestion` several."""

    solutions: Solutions
    fairness: Fairness
    idle_pieces: tuple[str, ...]
    idle_doors: tuple[Door, ...]
    suggestion: Suggestion | None
    reasoning: Reasoning | None

    @property
    def level(self) -> int | None:
        return self.reasoning.level if self.reasoning else None

    @property
    def messages(self) -> tuple[Message, ...]:
        messages = [self.solutions.message, *self.fairness.messages]
        if self.reasoning:
            level, points = self.reasoning.level, self.reasoning.points
            messages.append(Message("Level {level}: {points} points", level=level, points=points))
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
    suggestion = yield from subtask(suggest(draft, solutions, limits.steps), 0.8, 1.0)
    steps = None
    if solutions.is_unique:
        solved = layout.with_poses(solutions.listed[0])
        steps = yield from subtask(reasoning(solved, puzzle), 1.0, 1.0)
    return Review(solutions, fair, pieces, doors, suggestion, steps)
