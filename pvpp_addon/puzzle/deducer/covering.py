"""Arguments from the lines of sight that furniture must cut."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

from ...model import Message
from ...model.text.message import all_of
from . import wording
from .chain import Argument
from .explanation import Reason, Technique
from .facts import Line, Lines
from .position import Position

# A person weighs no more lines than this at once, and picks them among the hardest to cut.
_MOST_SHARED = 4
_HARDEST_LINES = 20


@dataclass(frozen=True)
class NoCover(Argument):
    """The waiting furniture cannot hide a ghost from a door."""

    line: Line

    def apply(self, position: Position) -> Position | None:
        lines = (self.line,)
        if self.line not in position.open_lines:
            return None
        can_hide = position.screens(lines).can_cut(position.clear(lines))
        return None if can_hide else replace(position, impossible=True)

    def reason(self, before: Position, after: Position) -> Reason:
        lines = (self.line,)
        why = Message("Nothing can hide {jobs}", jobs=wording.jobs(before, lines))
        return wording.about(before, lines, why)


@dataclass(frozen=True)
class MustCover(Argument):
    """The other furniture cannot cut some lines, so a piece must do what they leave undone."""

    piece: int
    lines: Lines

    def apply(self, position: Position) -> Position | None:
        piece, lines = self.piece, self.lines
        if piece in position.placed or not set(lines).issubset(position.open_lines):
            return None
        clear, twins = position.clear(lines), position.twins(piece)
        if position.screens(lines, without=twins).can_cut(clear):
            return None
        others = position.screens(lines, without=[piece])
        cuts = position.facts.cuts(position.options[piece], lines)
        useful = (cut for cut in cuts if cut & clear and others.can_cut(clear & ~cut))
        left = frozenset(option for cut in useful for option in cuts[cut])
        if left == position.options[piece]:
            return None
        # One of the twins must help, and it may as well be this one.
        after = position.with_options(piece, left).with_job(piece, lines)
        return replace(after, focus=None if lines[1:] else piece)

    def reason(self, before: Position, after: Position) -> Reason:
        jobs, called = wording.jobs(before, self.lines), wording.name(before, self.piece)
        others = [each for each in before.waiting_furniture if each != self.piece]
        if after.impossible:
            why = Message("The furniture that is left can't hide {jobs} at once", jobs=jobs)
            return wording.about(before, self.lines, why, before.waiting_furniture)
        if len(before.twins(self.piece)) > 1:
            others = before.twins(self.piece)
            technique = Technique.SHARE_OUT if self.lines[1:] else Technique.ONLY_COVER
            why = Message(
                "It takes {piece}, or a piece just like it, to hide {jobs}", piece=called, jobs=jobs
            )
            others.remove(self.piece)
        elif self.lines[1:]:
            technique, why = Technique.SHARE_OUT, self._sharing(before, others)
        else:
            technique, why, others = self._single(before, after)
        reason = wording.about(before, self.lines, why, others)
        return wording.step(technique, self.piece, before, after, reason)

    def _sharing(self, before: Position, others: list[int]) -> Message:
        jobs, called = wording.jobs(before, self.lines), wording.name(before, self.piece)
        names = wording.names(before, others)
        if len(others) == 1:
            return Message(
                "{other} can't hide {jobs} at once: {piece} must take one of these jobs",
                other=names,
                jobs=jobs,
                piece=called,
            )
        return Message(
            "Between them, {pieces} can't hide {jobs} at once: {piece} must take one of these jobs",
            pieces=names,
            jobs=jobs,
            piece=called,
        )

    def _single(self, before: Position, after: Position) -> tuple[Technique, Message, list[int]]:
        (line,), piece = self.lines, self.piece
        jobs, called = wording.jobs(before, self.lines), wording.name(before, piece)
        # The pieces that could have done it, had they no other job.
        fresh = replace(before, options=tuple(before.facts.options), placed=frozenset())
        rivals = [each for each in sorted(before.busy - {piece}) if fresh.hiding(each, line)]
        if piece == before.focus or (piece in before.busy and before.placed.issuperset(rivals)):
            technique, rivals = Technique.TWO_JOBS, []
        else:
            technique = Technique.NEEDED_ELSEWHERE if rivals else Technique.ONLY_COVER
        is_alone = after.options[piece] <= before.hiding(piece, line)
        if rivals:
            needs = all_of(
                [wording.need(before, each, line, fresh.hiding(each, line)) for each in rivals]
            )
            slots = {"needs": needs, "piece": called, "jobs": jobs}
            why = (
                Message("{needs}, so only {piece} can hide {jobs}", **slots)
                if is_alone
                else Message("{needs}, so nothing can hide {jobs} without {piece}", **slots)
            )
        elif not is_alone:
            why = Message("Nothing can hide {jobs} without {piece}", piece=called, jobs=jobs)
        elif technique is Technique.TWO_JOBS:
            why = Message("{piece} must also hide {jobs}", piece=called, jobs=jobs)
        else:
            why = Message("Only {piece} can hide {jobs}", piece=called, jobs=jobs)
        return technique, why, rivals


def uncovered_lines(position: Position) -> Iterator[Argument]:
    return map(NoCover, position.open_lines)


def single_lines(position: Position) -> Iterator[Argument]:
    for piece in position.waiting_furniture:
        yield from (MustCover(piece, (line,)) for line in position.open_lines)


def pairs_of_lines(position: Position) -> Iterator[Argument]:
    """Each piece with each two lines, unless two other pieces can hide one of them each."""
    pieces = position.waiting_furniture
    if len(pieces) < 2:
        return
    lines = _hardest_lines(position)
    able = {line: {piece for piece in pieces if position.hiding(piece, line)} for line in lines}
    twins = {piece: set(position.twins(piece)) for piece in pieces}
    for pair, piece in product(combinations(lines, 2), pieces):
        first, second = (able[line] - twins[piece] for line in pair)
        if not (first and second and len(first | second) > 1):
            yield MustCover(piece, pair)


def a_line_for_each(position: Position) -> Iterator[Argument]:
    """As many lines as there are pieces, of which none of the other pieces can hide two."""
    pieces, lines = position.waiting_furniture, _hardest_lines(position)
    for piece in pieces if 2 < len(pieces) <= _MOST_SHARED else ():
        others = [other for other in pieces if other != piece]
        hiding = {
            line: frozenset[int]().union(*(position.hiding(other, line) for other in others))
            for line in lines
        }
        apart = {(a, b) for a, b in combinations(lines, 2) if hiding[a].isdisjoint(hiding[b])}
        for size in range(3, len(pieces) + 1):
            for some in combinations(lines, size):
                if apart.issuperset(combinations(some, 2)):
                    yield MustCover(piece, some)


def _hardest_lines(position: Position) -> list[Line]:
    def ways(line: Line) -> int:
        return sum(len(position.hiding(piece, line)) for piece in position.waiting_furniture)

    return sorted(sorted(position.open_lines, key=ways)[:_HARDEST_LINES])
