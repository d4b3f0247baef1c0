"""The offers: which of them are worth showing, and what they could do without."""

from dataclasses import dataclass, replace

from ...model import Door, Work
from ..analysis.idle import idle_pieces
from ..grid.draft import Draft
from ..solver.solutions import solve
from .changes import Action, Change, changes_between
from .prover import as_it_is

MOST_OFFERS = 3


@dataclass(frozen=True)
class Offer:
    """A fair, deducible puzzle with its level and its solution in place, and the way to it."""

    draft: Draft
    changes: tuple[Change, ...]
    #: Its pieces that make no difference. They are sought only once the search has ended.
    idle: tuple[str, ...] = ()

    @property
    def idea(self) -> frozenset[object]:
        """What it does, and to what. Offers that differ only in where to are one idea."""
        return frozenset((each.action, each.before, type(each.after)) for each in self.changes)


def best_of(offers: tuple[Offer, ...], new: Offer) -> tuple[Offer, ...]:
    """Those with the fewest changes, or one more. The new one ousts any that only add to it."""
    others = [other for other in offers if not new.idea <= other.idea]
    ranked = sorted([*others, new], key=lambda each: len(each.changes))[:MOST_OFFERS]
    return tuple(each for each in ranked if len(each.changes) <= len(ranked[0].changes) + 1)


def trimmed(draft: Draft, offers: tuple[Offer, ...], level: int | None) -> Work[tuple[Offer, ...]]:
    """The offers without what they add in vain, each with its `idle` pieces."""
    for offer in offers:
        lean = yield from _without_needless_additions(offer, level)
        if lean is not offer.draft:
            offers = best_of(offers, Offer(lean, changes_between(draft, lean)))
    told = []
    for offer in offers:
        solutions = yield from solve(offer.draft.layout, offer.draft.puzzle)
        idle = yield from idle_pieces(offer.draft, solutions, fair=True)
        told.append(replace(offer, idle=idle))
    return tuple(told)


def _without_needless_additions(offer: Offer, level: int | None) -> Work[Draft]:
    """The search goes by estimates, which miss some of the rivals that sight rules out."""
    draft = offer.draft
    for added in (change.after for change in offer.changes if change.action is Action.ADD):
        assert added
        if isinstance(added, Door):
            less = draft.without_door(added)
        else:
            less = draft.without_piece(added.id)
        if less.puzzle.doors and less.puzzle.free and less.layout.ghosts:
            draft = (yield from as_it_is(less, level)) or draft
    return draft
