"""Count and list the solutions of grid puzzles.

The stored poses of the free pieces are ignored.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from ...model import Document, Ghost, Layout, Message, Pose
from ...model.text.message import Paragraph
from ...present.reports import explanation_lines, explanation_report, poses_report, solve_report
from ...puzzle.analysis.outlook import SearchOutlook
from ...puzzle.analysis.review import Check, Review
from ...puzzle.analysis.turns import TurnGroup
from ...puzzle.grid.draft import Draft
from ...puzzle.grid.spots import cell_names
from ...puzzle.solver.solutions import FIRST_STEPS, STEP_LIMIT, Limits, Poses, Solutions
from ..batch import for_each_file
from ..console import Console, Printable
from ..options import whole_number

_MOST_POSES_IN_JSON = 500_000
_MOST_SOLUTIONS_SHOWN = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a .pvpp file with a puzzle")
    parser.add_argument(
        "--review",
        action="store_true",
        help="also judge fairness and level, explain it, and name what makes no difference",
    )
    parser.add_argument(
        "--steps",
        metavar="N",
        type=whole_number(1, 10**12),
        default=STEP_LIMIT,
        help=f"stop searching after this much effort (default: {STEP_LIMIT})",
    )


def run(arguments: Namespace, console: Console) -> int:
    def solve_one(file: str, document: Document) -> None:
        layout, puzzle = document.layout, document.required_puzzle
        fitting = _MOST_POSES_IN_JSON // max(len(puzzle.free), 1)
        limits = Limits(arguments.steps, fitting) if console.as_json else Limits(arguments.steps)
        check = Check(Draft(layout, puzzle), limits)
        if limits.steps > FIRST_STEPS:
            _tell_if_slow(file, check, console)
        report = console.finish(check.review(limits)) if arguments.review else None
        solutions = report.solutions if report else console.finish(check.solutions(limits))
        outlook = report.outlook if report else console.finish(check.outlook())
        if console.as_json and not solutions.complete:
            console.warn(f"{file}: {solutions.message}")
        data = solve_report(solutions, outlook) | (_review_data(report) if report else {})
        console.result(data, _lines(file, document, solutions, outlook, report))

    return for_each_file(arguments.files, console, solve_one)


def _tell_if_slow(file: str, check: Check, console: Console) -> None:
    solutions = console.finish(check.solutions(Limits(FIRST_STEPS)))
    if outlook := console.finish(check.outlook()):
        going_on = Message("It goes on; --steps {steps} would stop it here", steps=FIRST_STEPS)
        console.warn(f"{file}: {Paragraph(solutions.so_far, *outlook.messages, going_on)}")


def _review_data(report: Review) -> dict[str, object]:
    return {
        "fair": report.fairness.fair,
        "fragile": report.fairness.fragile,
        "near_misses": [poses_report(miss.poses) for miss in report.fairness.near_misses],
        "level": report.level,
        "idle_pieces": report.idle_pieces,
        "idle_doors": [door.name for door in report.idle_doors],
        "suggestion": report.suggestion and str(report.suggestion.message),
        "conflict": report.conflict
        and {"pieces": report.conflict.pieces, "doors": [d.name for d in report.conflict.doors]},
        **explanation_report(report.explanation),
    }


def _lines(
    file: str,
    document: Document,
    solutions: Solutions,
    outlook: SearchOutlook | None,
    report: Review | None,
) -> Iterator[Printable]:
    yield f"{file}: {document.title}" if document.title else file
    counted = (solutions.message, *(outlook.messages if outlook else ()))
    for message in report.messages if report else counted:
        yield f"  {message}"
    shown = _solutions_shown(solutions, report)
    for number, group in enumerate(shown, 1):
        if poses := solutions.listed[group.numbers[0] - 1]:
            yield f"  {number}. {_described(document, poses)}"
        if group.turning:
            others = Message(
                "And {count} more by turning {pieces}",
                count=len(group.numbers) - 1,
                pieces=group.turning,
            )
            yield f"     {others}"
    if (more := solutions.count - sum(len(group.numbers) for group in shown)) > 0:
        yield f"  {Message('And {count} more', count=more)}"
    for line in explanation_lines(report.explanation) if report and report.level else ():
        yield f"  {line}"
    for miss in report.fairness.near_misses if report else ():
        yield f"  {miss.message} ({_described(document, miss.poses)})"


def _solutions_shown(solutions: Solutions, report: Review | None) -> Sequence[TurnGroup]:
    """A review shows together those that differ only by a turn."""
    alone = [TurnGroup((number + 1,), ()) for number in range(len(solutions.listed))]
    return (report.turn_groups if report else alone)[:_MOST_SOLUTIONS_SHOWN]


def _described(document: Document, poses: Poses) -> str:
    return ", ".join(str(_place(document.layout, key, pose)) for key, pose in poses.items())


def _place(layout: Layout, piece_id: str, pose: Pose) -> Message:
    piece = layout.piece(piece_id).at(pose)
    cells, angle = "-".join(cell_names(layout, piece)), round(pose.rotation[2])
    if isinstance(piece, Ghost):
        return Message("{piece} on {cells}", piece=piece_id, cells=cells)
    return Message("{piece} on {cells} at {angle}°", piece=piece_id, cells=cells, angle=angle)
