"""The top technique: suppose that a piece went here, and soon meet a dead end."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

from ...model import Message
from ...model.text.message import Paragraph
from . import wording
from .chain import Argument, Chain, Finder, end_of, next_link, replayed, trimmed
from .explanation import Reason, Technique
from .facts import Options
from .position import Position

# These keep it from being a search: the places to choose among, and the steps before the dead end.
MOST_PLACES = 4
MOST_STEPS = 2
# So many are followed, since some will prove needless.
_MOST_STEPS_TRIED = 6


@dataclass(frozen=True)
class WhatIf(Argument):
    """With a piece on one of some options, the arguments that are `then` made meet a dead end."""

    piece: int
    supposed: Options
    then: tuple[Argument, ...]

    def apply(self, position: Position) -> Position | None:
        piece, options = self.piece, position.options[self.piece]
        if piece in position.placed or len(position.places(piece)) > MOST_PLACES:
            return None
        if (
            options.isdisjoint(self.supposed)
            or not end_of(position, self._chain(position)).impossible
        ):
            return None
        return position.narrowed(piece, options - self.supposed)

    def reason(self, before: Position, after: Position) -> Reason:
        supposed, called = (
            self.supposed & before.options[self.piece],
            wording.name(before, self.piece),
        )
        places = wording.where(before, self.piece, supposed)
        reasons = [link.reason for link in self._chain(before)]
        opening = Message("Suppose that {piece} went on {places}", piece=called, places=places)
        look = Message(
            "Think what would follow with {piece} on {places}", piece=called, places=places
        )
        reason = replace(
            reasons[-1],
            look=Paragraph(look),
            why=Paragraph(
                opening, *(each.message for each in reasons), Message("It can't go there, then")
            ),
            cells=wording.cells_under(before, self.piece, supposed),
        )
        return wording.step(Technique.WHAT_IF, self.piece, before, after, reason)

    def _chain(self, position: Position) -> Chain:
        supposed = self.supposed & position.options[self.piece]
        return tuple(replayed(_supposing(position, self.piece, supposed), self.then))


def what_ifs(finders: Sequence[Finder], position: Position) -> Iterator[Argument | None]:
    """Each place of a piece that has few, or else each turn there, that `finders` soon refute."""
    for piece in position.waiting:
        places = position.places(piece)
        for place in places if len(places) <= MOST_PLACES else ():
            if whole := (yield from _refuted(finders, position, piece, place)):
                yield whole
            elif len(place) > 1:
                for option in sorted(place):
                    yield (yield from _refuted(finders, position, piece, frozenset({option})))


def _supposing(position: Position, piece: int, options: Options) -> Position:
    """Furniture is then needed where it is supposed to be."""
    after = position.assuming(piece, options)
    return after if position.facts.is_ghost(piece) else after.with_job(piece)


def _refuted(
    finders: Sequence[Finder], position: Position, piece: int, supposed: Options
) -> Generator[None, None, WhatIf | None]:
    if supposed == position.options[piece]:
        return None
    chain: Chain = ()
    now = _supposing(position, piece, supposed)
    while not now.impossible:
        link = (yield from next_link(now, finders)) if len(chain) <= _MOST_STEPS_TRIED else None
        if link is None:
            return None
        chain, now = (*chain, link), link.after
    chain = yield from trimmed(chain, lambda end: end.impossible)
    then = tuple(link.argument for link in chain)
    return WhatIf(piece, supposed, then) if len(then) <= MOST_STEPS + 1 else None
