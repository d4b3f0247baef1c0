"""Arguments from a look through the keyhole, which finds what beams miss: mirrors and slivers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...model import Message
from ...model.text.message import Paragraph, one_of
from ...model.text.phrases import any_door
from ...sight.sighting import Via
from . import wording
from .chain import Argument
from .explanation import Reason, Technique
from .facts import KnownRay, Line, Options
from .position import Position

# Only the last piece of furniture is tried on more spots than this.
FEW_SPOTS = 8


@dataclass(frozen=True)
class Seen(Argument):
    """A door sees a ghost already, along a ray that no waiting piece can cut."""

    def apply(self, position: Position) -> Position | None:
        seen = position.sure_rays(position.targets)
        return replace(position, impossible=True) if seen else None

    def reason(self, before: Position, after: Position) -> Reason:
        known_ray = before.sure_rays(before.targets)[0]
        jobs = wording.jobs(before, (known_ray.line,))
        if known_ray.sighting.via is Via.MIRROR:
            why = Message("A reflection shows {jobs}, and nothing can stop that", jobs=jobs)
        else:
            why = Message("Nothing can hide {jobs}", jobs=jobs)
        return replace(wording.about(before, (known_ray.line,), why), rays=(known_ray.sighting,))


@dataclass(frozen=True)
class WouldShow(Argument):
    """On some of its spots, a piece would leave a ghost in sight: directly, or in a mirror.

    It looks only `among` so many, or else it would stand in for the steps that made them few.
    """

    piece: int
    via: Via
    among: Options

    def apply(self, position: Position) -> Position | None:
        if self.piece in position.placed or not position.options[self.piece] <= self.among:
            return None
        caught = self._caught(position)
        if not caught:
            return None
        return position.narrowed(self.piece, position.options[self.piece].difference(caught))

    def reason(self, before: Position, after: Position) -> Reason:
        caught, called = self._caught(before), wording.name(before, self.piece)
        places = wording.where(before, self.piece, frozenset(caught))
        by_line = {known_ray.line: known_ray.sighting for known_ray in caught.values()}
        doors = any_door(wording.door_names(before, by_line))
        if before.facts.is_ghost(self.piece):
            jobs = Message("{ghost} from {doors}", ghost=called, doors=doors)
            look, outcome = self._look_and_outcome(jobs, doors)
            reason = Reason(
                look=look,
                why=Message("On {places}, {outcome}", places=places, outcome=outcome),
                ghosts=wording.ids(before, [self.piece]),
                doors=tuple(dict.fromkeys(before.facts.board.doors[each.door] for each in by_line)),
                cells=wording.cells_under(before, self.piece, frozenset(caught)),
            )
        else:
            jobs = wording.jobs(before, tuple(by_line), one_of)
            look, outcome = self._look_and_outcome(jobs, doors)
            why = Message(
                "With {piece} on {places}, {outcome}", piece=called, places=places, outcome=outcome
            )
            reason = replace(wording.about(before, tuple(by_line), why), look=look)
        reason = replace(reason, rays=tuple(by_line.values())[: wording.MOST_RAYS])
        return wording.step(self._technique(before), self.piece, before, after, reason)

    def _look_and_outcome(self, jobs: Message, doors: Message) -> tuple[Message, Message]:
        if self.via is Via.MIRROR:
            look = Message("Think what a mirror would show from {doors}", doors=doors)
            return Paragraph(look), Message("a reflection would show {jobs}", jobs=jobs)
        look = Message("Look closely at {jobs}", jobs=jobs)
        return Paragraph(look), Message("you would still glimpse {jobs}", jobs=jobs)

    def _technique(self, position: Position) -> Technique:
        """A direct glimpse is no new idea to a player, who doesn't think in beams."""
        if self.via is Via.MIRROR:
            return Technique.MIRROR
        if position.facts.is_ghost(self.piece):
            return Technique.SAFE_CELL
        return Technique.TWO_JOBS if self.piece in position.busy else Technique.ONLY_COVER

    def _caught(self, position: Position) -> dict[int, KnownRay]:
        """A known ray for each option that has one, on as few different lines as come easily."""
        caught: dict[int, KnownRay] = {}
        lines: set[Line] = set()
        for option, known_rays in _known_rays(position, self.piece):
            if some := [each for each in known_rays if each.sighting.via is self.via]:
                caught[option] = min(some, key=lambda each: each.line not in lines)
                lines.add(caught[option].line)
        return caught


def _known_rays(position: Position, piece: int) -> Iterator[tuple[int, list[KnownRay]]]:
    """Each option of a piece, and what is sure to be seen if the piece takes it."""
    options = position.options[piece]
    for option in sorted(options):
        if position.facts.is_ghost(piece):
            yield option, [r for r in position.sure_rays(options) if r.line.target == option]
        else:
            yield (
                option,
                position.assuming(piece, frozenset({option})).sure_rays(position.targets),
            )


def seen_ghosts(position: Position) -> Iterator[Argument]:
    yield Seen()


def few_looks(position: Position) -> Iterator[Argument | None]:
    """Looks at each piece that has few spots left, and at the ghosts once the furniture stands."""
    for piece in position.waiting:
        if len(position.options[piece]) <= FEW_SPOTS or not position.waiting_furniture:
            yield from _looks(position, piece)


def many_looks(position: Position) -> Iterator[Argument | None]:
    """Looks at every spot that the last piece of furniture has left."""
    if len(position.waiting_furniture) == 1:
        yield from _looks(position, position.waiting_furniture[0])


def _looks(position: Position, piece: int) -> Iterator[Argument | None]:
    yield from (None for _ in _known_rays(position, piece))
    yield from (WouldShow(piece, via, position.options[piece]) for via in Via)
