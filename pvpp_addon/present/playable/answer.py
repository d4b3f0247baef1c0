"""All that the page is told of how a puzzle is solved, or why it can't be played there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...model import Document, Message, Pose, PuzzleKind, PvppError, Work, subtask
from ...puzzle.deducer.explain import deduce
from ...puzzle.deducer.explanation import Explanation, Reason, Step
from ...puzzle.deducer.facts import Facts, facts_of
from ...puzzle.grid.likeness import Likeness, likeness_of
from ...puzzle.solver.solutions import BRIEF_STEPS, Limits, Poses, solve
from ..solution import unsolved

MOST_SOLUTIONS = 50_000
# How many of the deducer's reports of progress go to the spots that its steps leave open.
_REFUTING_EFFORT = 1500


@dataclass(frozen=True)
class Refutation:
    """Suppose that a piece, or one like it, had this pose: the reasons end in a dead end."""

    piece: str
    pose: Pose
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class Answer:
    """An unsolved puzzle, with every solution and the steps that a person could take."""

    document: Document
    solutions: tuple[Poses, ...]
    steps: tuple[Step, ...]
    refutations: tuple[Refutation, ...]


def answer_to(document: Document) -> Work[Answer]:
    """Raises `PvppError`, with the reason, for what a page can't play."""
    document = unsolved(document)
    layout, puzzle = document.layout, document.required_puzzle
    if puzzle.kind is not PuzzleKind.GRID:
        raise PvppError(Message("A page can't judge a free-hand puzzle: it has endless placements"))
    if not puzzle.free:
        raise PvppError(Message("This puzzle has no piece to place"))
    limits = Limits(BRIEF_STEPS, listed=MOST_SOLUTIONS)
    found = yield from subtask(solve(layout, puzzle, limits), 0.0, 0.5)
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
    facts = yield from subtask(facts_of(layout, puzzle), 0.5, 0.7)
    explanation = yield from subtask(deduce(facts), 0.7, 0.8)
    refutations = yield from subtask(_refutations(facts, explanation, found.listed), 0.8, 1.0)
    return Answer(document, found.listed, explanation.steps, tuple(refutations))


def _refutations(
    facts: Facts, explanation: Explanation, solutions: tuple[Poses, ...]
) -> Work[list[Refutation]]:
    """Why each spot is wrong that no step closes. Only a puzzle that needs a guess has any."""
    found: list[Refutation] = []
    effort = 0
    for piece, pose in _unexplained(facts, explanation, solutions) if explanation.guess else ():
        work = deduce(facts, {piece: pose})
        try:
            while (effort := effort + 1) < _REFUTING_EFFORT:
                yield replace(next(work), fraction=effort / _REFUTING_EFFORT)
            break
        except StopIteration as stop:
            if dead_end := stop.value.dead_end:
                found.append(Refutation(piece, pose, (*stop.value.steps, dead_end)))
    return found


def _unexplained(
    facts: Facts, explanation: Explanation, solutions: tuple[Poses, ...]
) -> Iterator[tuple[str, Pose]]:
    """For the first piece of each likeness, the poses that no solution has and no step closes."""
    groups: dict[Likeness, list[int]] = {}
    for number, piece in enumerate(facts.pieces):
        groups.setdefault(likeness_of(facts.board.layout, piece), []).append(number)
    for first, *others in groups.values():
        alike = {facts.pieces[number].id for number in (first, *others)}
        known = {solution[piece] for solution in solutions for piece in alike}
        known.update(p for step in explanation.steps if step.piece in alike for p in step.closed)
        poses = (facts.spot(first, option).pose for option in sorted(facts.options[first]))
        yield from ((facts.pieces[first].id, pose) for pose in poses if pose not in known)
