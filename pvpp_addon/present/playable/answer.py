"""All that the page is told of how a puzzle is solved, or why it can't be played there."""

from dataclasses import dataclass

from ...model import Document, Message, PuzzleKind, PvppError, Work, subtask
from ...puzzle.deducer.explain import explain
from ...puzzle.deducer.explanation import Step
from ...puzzle.solver.solutions import Limits, Poses, solve
from ..solution import unsolved

MOST_SOLUTIONS = 50_000


@dataclass(frozen=True)
class Answer:
    """An unsolved puzzle, with every solution and the steps that a person could take."""

    document: Document
    solutions: tuple[Poses, ...]
    steps: tuple[Step, ...]


def answer_to(document: Document) -> Work[Answer]:
    """Raises `PvppError`, with the reason, for what a page can't play."""
    document = unsolved(document)
    layout, puzzle = document.layout, document.required_puzzle
    if puzzle.kind is not PuzzleKind.GRID:
        raise PvppError(Message("A page can't judge a free-hand puzzle: it has endless placements"))
    if not puzzle.free:
        raise PvppError(Message("This puzzle has no piece to place"))
    found = yield from subtask(solve(layout, puzzle, Limits(listed=MOST_SOLUTIONS)), 0.0, 0.5)
    if not (found.complete and found.count):
        raise PvppError(found.message)
    if found.count > MOST_SOLUTIONS:
        raise PvppError(
            Message(
                "This puzzle has {count} solutions, and a page holds at most {most}: lock a piece "
                "or add a door",
                count=found.count,
                most=MOST_SOLUTIONS,
            )
        )
    explanation = yield from subtask(explain(layout, puzzle), 0.5, 1.0)
    return Answer(document, found.listed, explanation.steps)
