"""Arguments about cells: which are taken, and on which a free ghost can be hidden."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ...model import Message
from ...model.text.message import Paragraph, all_of
from ...model.text.phrases import all_doors, any_door
from . import wording
from .chain import Argument
from .explanation import Reason, Technique
from .position import Position

# While furniture is still to come, a person keeps no more of a ghost's cells in mind than this.
FEW_CELLS = 6
_MOST_WAITING = 2


@dataclass(frozen=True)
class Taken(Argument):
    """A piece cannot stand on the cells that others are sure to take."""

    piece: int

    def apply(self, position: Position) -> Position | None:
        left = position.clear_of(self.piece, self._taken(position))
        if self.piece in position.placed:
            return None if left else position.with_options(self.piece, left)
        return position.narrowed(self.piece, left)

    def reason(self, before: Position, after: Position) -> Reason:
        wanted = 0
        for option in before.options[self.piece]:
            wanted |= before.facts.cells(self.piece, option)
        cells = wording.cells_in(wanted & self._taken(before))
        takers = [each for each in self._rivals(before) if before.sure_cells(each) & wanted]
        if takers:
            why = Message(
                "You need {cells} for {pieces}",
                cells=all_of([cell.name for cell in cells]),
                pieces=wording.names(before, takers),
            )
        else:
            why, cells = Message("There is no room anywhere else"), wording.cells_in(wanted)
        look = Message(
            "Look at the room that is left for {piece}", piece=wording.name(before, self.piece)
        )
        reason = Reason(
            look=Paragraph(look), why=why, others=wording.ids(before, takers), cells=cells
        )
        return wording.step(Technique.CELLS_TAKEN, self.piece, before, after, reason)

    def _rivals(self, position: Position) -> list[int]:
        pieces = range(len(position.options))
        return [other for other in pieces if position.facts.are_rivals(self.piece, other)]

    def _taken(self, position: Position) -> int:
        cells = 0
        for other in self._rivals(position):
            cells |= position.sure_cells(other)
        return cells


@dataclass(frozen=True)
class SafeCells(Argument):
    """A ghost must stand where the furniture hides it from every door, or still can."""

    ghost: int

    def apply(self, position: Position) -> Position | None:
        if self.ghost in position.placed:
            return None
        left = self._safe(position)
        if left == sorted(position.options[self.ghost]):
            return None
        if position.waiting_furniture and len(left) > FEW_CELLS:
            return None
        return position.narrowed(self.ghost, left)

    def reason(self, before: Position, after: Position) -> Reason:
        facts, safe = before.facts, frozenset(self._safe(before))
        # The cells that tempt most are those that show least.
        shown = (facts.lines_to(seat) for seat in sorted(before.options[self.ghost] - safe))
        tempting = sorted(shown, key=lambda lines: before.clear(lines).bit_count())[:2]
        worst = [max(some, key=lambda line: before.clear((line,)).bit_count()) for some in tempting]
        reason = Reason(
            look=_look_for_shelter(before, self.ghost),
            why=self._why(before, len(safe)),
            ghosts=wording.ids(before, [self.ghost]),
            doors=facts.board.doors,
            cells=wording.cells_under(before, self.ghost, safe | {line.target for line in worst}),
            rays=tuple(facts.ray(line, before.clear((line,))) for line in worst),
        )
        if not safe:
            return reason
        return wording.step(Technique.SAFE_CELL, self.ghost, before, after, reason)

    def _why(self, position: Position, count: int) -> Message:
        ghost, doors = wording.name(position, self.ghost), _doors(position)
        if not count:
            return Message("No free cell can hide {ghost} from {doors}", ghost=ghost, doors=doors)
        cells = Message("one cell") if count == 1 else Message("{count} cells", count=count)
        if position.waiting_furniture:
            return Message(
                "Wherever the furniture may still go, "
                "it can hide {ghost} from {doors} on only {cells}",
                ghost=ghost,
                doors=doors,
                cells=cells,
            )
        return Message(
            "On all but {cells}, {ghost} would be seen from {doors}",
            cells=cells,
            ghost=ghost,
            doors=any_door([door.name for door in position.facts.board.doors]),
        )

    def _safe(self, position: Position) -> list[int]:
        seats = {
            seat: position.facts.lines_to(seat) for seat in sorted(position.options[self.ghost])
        }
        return [
            s
            for s, lines in seats.items()
            if position.screens(lines).can_cut(position.clear(lines))
        ]


@dataclass(frozen=True)
class MustShelter(Argument):
    """A piece must stand so that a waiting ghost, and each of its twins, has a cell to hide on."""

    piece: int
    ghost: int

    def apply(self, position: Position) -> Position | None:
        piece, facts, seats = self.piece, position.facts, position.options[self.ghost]
        if not position.placed.isdisjoint((piece, self.ghost)):
            return None
        if len(position.waiting_furniture) > 1 and len(seats) > FEW_CELLS:
            return None
        shelters: Counter[int] = Counter()
        for seat in seats:
            lines, room = facts.lines_to(seat), facts.board.leaves_room[:, seat]
            clear, others = position.clear(lines), position.screens(lines, without=[piece])
            for cut, options in facts.cuts(position.options[piece], lines).items():
                if others.can_cut(clear & ~cut):
                    shelters.update(option for option in options if room[option])
        wanted = len(position.twins(self.ghost))
        after = position.narrowed(piece, (o for o, count in shelters.items() if count >= wanted))
        return after and after.with_job(piece, ghost=self.ghost)

    def reason(self, before: Position, after: Position) -> Reason:
        ghosts, called = before.twins(self.ghost), wording.name(before, self.piece)
        names, doors = wording.names(before, ghosts), _doors(before)
        if self.piece in before.busy:
            technique = Technique.TWO_JOBS
            why = Message(
                "{piece} must also leave somewhere to hide {ghosts} from {doors}",
                piece=called,
                ghosts=names,
                doors=doors,
            )
        else:
            technique = Technique.ONLY_COVER
            why = Message(
                "{piece} must make somewhere to hide {ghosts} from {doors}",
                piece=called,
                ghosts=names,
                doors=doors,
            )
        seats = before.options[self.ghost]
        reason = Reason(
            look=_look_for_shelter(before, self.ghost),
            why=why,
            ghosts=wording.ids(before, ghosts),
            doors=before.facts.board.doors,
            cells=wording.cells_under(before, self.ghost, seats) if len(seats) <= FEW_CELLS else (),
        )
        return wording.step(technique, self.piece, before, after, reason)


def _doors(position: Position) -> Message:
    return all_doors([door.name for door in position.facts.board.doors])


def _look_for_shelter(position: Position, ghost: int) -> Message:
    called, doors = wording.name(position, ghost), _doors(position)
    return Paragraph(
        Message("Look for a cell that hides {ghost} from {doors}", ghost=called, doors=doors)
    )


def taken_cells(position: Position) -> Iterator[Argument]:
    return map(Taken, range(len(position.options)))


def safe_cells(position: Position) -> Iterator[Argument]:
    """The cells that are safe, once all the furniture stands."""
    return map(SafeCells, () if position.waiting_furniture else position.waiting_ghosts)


def shelters(position: Position) -> Iterator[Argument]:
    """What the waiting ghosts and the last pieces of furniture ask of each other."""
    if 0 < len(position.waiting_furniture) <= _MOST_WAITING:
        for ghost in position.waiting_ghosts:
            if ghost == position.twins(ghost)[0]:
                yield from (MustShelter(piece, ghost) for piece in position.waiting_furniture)
                yield SafeCells(ghost)
