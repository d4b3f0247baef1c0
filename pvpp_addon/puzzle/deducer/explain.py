"""From a grid puzzle to its explanation. It never sees a solution, and never searches for one."""

from collections.abc import Generator, Mapping
from functools import partial

from ...model import Layout, Message, Pose, Progress, Puzzle, Work, subtask
from . import cells, covering, looking, wording
from .chain import Chain, Finder, end_of, next_link, trimmed
from .explanation import Explanation, Guess, Reason, Step
from .facts import Facts, facts_of
from .position import Position
from .what_if import WhatIf, what_ifs

_SIMPLE: tuple[Finder, ...] = (
    covering.uncovered_lines,
    cells.safe_cells,
    covering.single_lines,
    cells.taken_cells,
    cells.shelters,
    looking.seen_ghosts,
    looking.few_looks,
)
_DIRECT: tuple[Finder, ...] = (
    *_SIMPLE,
    looking.many_looks,
    covering.pairs_of_lines,
    covering.a_line_for_each,
)
_ALL: tuple[Finder, ...] = (*_DIRECT, partial(what_ifs, _SIMPLE))
# With more suppositions than this, a person is trying things out, not reasoning.
MOST_WHAT_IFS = 4

_DOING = Message("Reasoning it out")
_PAUSES_IN_A_REPORT = 8


def explain(layout: Layout, puzzle: Puzzle) -> Work[Explanation]:
    """How a person can solve a grid puzzle. The stored poses of the free pieces play no part."""
    facts = yield from subtask(facts_of(layout, puzzle), 0.0, 0.5)
    return (yield from subtask(deduce(facts), 0.5, 1.0))


def deduce(facts: Facts, assumed: Mapping[str, Pose] | None = None) -> Work[Explanation]:
    """`explain`, from facts that can be used again, or made of a board and cover that are at hand.

    The `assumed` pieces count as placed. Each pose must be that of a legal spot.
    """
    if facts.board.problems:
        problem = facts.board.problems[0]
        return Explanation(
            (), dead_end=Reason(look=problem.message, why=problem.message, others=problem.pieces)
        )
    start = _start(facts, assumed or {})
    work, pauses = _chain(start), 0
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return _explanation(start, stop.value)
        if (pauses := pauses + 1) % _PAUSES_IN_A_REPORT == 0:
            yield Progress(_DOING, pauses / (pauses + 1000))


def _start(facts: Facts, assumed: Mapping[str, Pose]) -> Position:
    position = Position(facts, tuple(facts.options))
    for number, piece in enumerate(facts.pieces):
        if pose := assumed.get(piece.id):
            options = {facts.spot(number, option).pose: option for option in facts.options[number]}
            position = position.assuming(number, frozenset({options[pose]}))
    return position


def _chain(start: Position) -> Generator[None, None, Chain]:
    chain: Chain = ()
    end = start
    while not end.impossible:
        supposed = sum(isinstance(link.argument, WhatIf) for link in chain)
        link = yield from next_link(end, _ALL if supposed < MOST_WHAT_IFS else _DIRECT)
        if link is None:
            break
        chain, end = (*chain, link), link.after
    if end.impossible:
        return (yield from trimmed(chain, lambda position: position.impossible))
    kept = [_narrowest(end)] if end.waiting else []

    def is_as_far(position: Position) -> bool:
        same = all(position.options[piece] == end.options[piece] for piece in kept)
        return same and position.placed == end.placed

    return (yield from trimmed(chain, is_as_far))


def _narrowest(position: Position) -> int:
    return min(position.waiting, key=lambda piece: len(position.options[piece]))


def _explanation(start: Position, chain: Chain) -> Explanation:
    reasons, end = [link.reason for link in chain], end_of(start, chain)
    steps = tuple(reason for reason in reasons if isinstance(reason, Step))
    if end.impossible:
        return Explanation(steps, dead_end=reasons[-1])
    return Explanation(steps, _guess(end) if end.waiting else None)


def _guess(end: Position) -> Guess:
    piece = _narrowest(end)
    left = end.options[piece]
    called, places = wording.name(end, piece), wording.where(end, piece, left)
    if len(end.places(piece)) == 1:
        message = Message(
            "A player would have to guess which way to turn {piece} on {places}",
            piece=called,
            places=places,
        )
    else:
        message = Message(
            "A player would have to guess: {piece} could go on {places}",
            piece=called,
            places=places,
        )
    poses = tuple(end.facts.spot(piece, option).pose for option in sorted(left))
    return Guess(end.facts.pieces[piece].id, poses, message)
