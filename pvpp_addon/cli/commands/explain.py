"""Reason grid puzzles out, step by step.

The stored poses of the free pieces are ignored.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ...model import Document, Message
from ...present.reports import explanation_lines, explanation_report
from ...puzzle.analysis.level import level_of
from ...puzzle.deducer.explain import explain
from ...puzzle.deducer.explanation import Explanation
from ...puzzle.solver.solutions import BRIEF_STEPS, Limits, solve
from ..batch import for_each_file
from ..console import Console, Printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a .pvpp file with a puzzle")


def run(arguments: Namespace, console: Console) -> int:
    def explain_one(file: str, document: Document) -> None:
        layout, puzzle = document.layout, document.required_puzzle
        explanation = console.finish(explain(layout, puzzle))
        is_unique = explanation.deducible
        if explanation.guess:  # Only a puzzle with one solution has a level.
            limits = Limits(BRIEF_STEPS, enough=2)
            is_unique = console.finish(solve(layout, puzzle, limits)).is_unique
        level = level_of(explanation) if is_unique else None
        data = {"level": level, **explanation_report(explanation)}
        console.result(data, _lines(file, document, explanation, level))

    return for_each_file(arguments.files, console, explain_one)


def _lines(
    file: str, document: Document, explanation: Explanation, level: int | None
) -> Iterator[Printable]:
    yield f"{file}: {document.title}" if document.title else file
    yield from (f"  {line}" for line in explanation_lines(explanation))
    yield f"  {explanation.message}"
    if level:
        yield f"  {Message('Level {level}', level=level)}"
