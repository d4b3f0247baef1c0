"""Replay a game's moves by the rules, and say where it stands."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ...games.common.state import State
from ...games.replay import opening_notices, state_of
from ...model import Document, Message
from ...present.reports import replay_report
from ..batch import for_each_file
from ..console import Console, Printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a .pvpp file that holds a game")


def run(arguments: Namespace, console: Console) -> int:
    def replay(file: str, document: Document) -> None:
        state = state_of(document)
        for notice in opening_notices(document.layout):
            console.warn(f"{file}: {notice}")
        heading = f"{file}: {document.title}" if document.title else file
        console.result(replay_report(state), [heading, *(f"  {line}" for line in _lines(state))])

    return for_each_file(arguments.files, console, replay)


def _lines(state: State) -> Iterator[Printable]:
    if state.to_play and not state.is_side_known:
        yield Message("Round {round}", round=state.round)
    elif state.to_play:
        yield Message(
            "Round {round}, with the keyhole on side {side}", round=state.round, side=state.side
        )
    yield state.prompt
    yield state.standing
    if state.boxed:
        yield Message("In the box: {ghosts}", ghosts=state.boxed)
    if state.escaped:
        yield Message("Got out: {ghosts}", ghosts=tuple(state.escaped))
    yield from state.caveats
