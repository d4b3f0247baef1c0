"""Say which ghosts are seen from which doors, and which placement rules are broken.

A game is judged as it stands after its last move.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

import numpy as np

from ...games.replay import position, position_problems
from ...model import Document, Message
from ...present.reports import Verdicts, check_report, door_verdict
from ...rules.problem import Problem
from ...sight.sight import sight_of
from ...sight.sighting import Via
from .. import status
from ..batch import for_each_file
from ..console import Console, Printable
from ..options import add_doors, chosen_doors

_WORKING_BYTES = 24_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a .pvpp file")
    add_doors(parser)
    parser.add_argument("--strict", action="store_true", help="exit with 1 if a rule is broken")


def run(arguments: Namespace, console: Console) -> int:
    doors = chosen_doors(arguments)
    # Once it has freed a block this large, glibc keeps its heap from hall to hall.
    np.empty(_WORKING_BYTES, dtype=np.uint8)

    def check(file: str, document: Document) -> int:
        layout = position(document)
        verdicts = sight_of(layout).looks(doors, layout.ghosts)
        problems = position_problems(document)
        console.result(check_report(verdicts, problems), _lines(file, document, verdicts, problems))
        return status.PROBLEMS if problems and arguments.strict else status.DONE

    return for_each_file(arguments.files, console, check)


def _lines(
    file: str, document: Document, verdicts: Verdicts, problems: Sequence[Problem]
) -> Iterator[Printable]:
    yield f"{file}: {document.title}" if document.title else file
    for door, seen in verdicts.items():
        ghosts = tuple(
            Message("{ghost} (in the mirror)", ghost=ghost) if how.via is Via.MIRROR else ghost
            for ghost, how in seen.items()
        )
        yield f"  {door_verdict(door, ghosts)}"
    for problem in problems:
        yield f"  {Message('Problem: {problem}', problem=problem.message)}"
