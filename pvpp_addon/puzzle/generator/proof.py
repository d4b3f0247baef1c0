"""From a promising proposal to a puzzle that is proved fair, with nothing left to take away."""

from dataclasses import replace
from itertools import islice, product

from ...model import Message, Progress, Work
from ...shapes.catalogue import mesh_of
from ...sight.sight import sight_of
from ..analysis.fairness import (
    ALLOWANCE,
    NUDGE,
    NUDGES,
    OWN_PADDING,
    PLAIN_SHARE,
    all_hidden,
    fragile_pieces,
)
from ..grid.draft import Draft
from ..solver.board import Board, cover_of
from ..solver.referee import Referee
from ..solver.search import Search
from ..solver.solutions import Limits, Solutions, placements, solve
from .cover_table import CoverTable
from .flaws import FEW_BEAMS, likely_rivals
from .proposal import Proposal, draft_of
from .recipes import Recipe

# Both ask more than fairness does, so that no puzzle is fair by a hair.
_PLAINER_SHARE = 0.13
_FAR_NUDGES = tuple(product((NUDGE, -NUDGE), (NUDGE, -NUDGE)))
# A puzzle that is slow to prove would be slow to give a hint for.
_LIMITS = Limits(steps=5000, listed=0, enough=2)
_MOST_ARRANGEMENTS = 4
_MOST_RIVALS_TRIED = 3
_DOING = Message("Looking for rival solutions")


def seen_seats(draft: Draft, proposal: Proposal) -> list[int]:
    """The seats of the ghosts that sight sees in the intended solution."""
    ghosts = draft.layout.ghosts
    seen = set[str]().union(*sight_of(draft.layout).looks(draft.puzzle.doors, ghosts).values())
    return [seat for seat, ghost in zip(proposal.ghosts, ghosts, strict=True) if ghost.id in seen]


def has_few_arrangements(draft: Draft) -> Work[bool]:
    """Whether beams, far cheaper than sight, leave few arrangements. Of many, one is a rival."""
    board = Board(draft.layout, draft.puzzle)
    search, arrangements = Search(board, (yield from cover_of(board)), FEW_BEAMS), 0
    for arrangement in search.arrangements():
        arrangements += arrangement is not None
        if arrangements > _MOST_ARRANGEMENTS or search.steps > _LIMITS.steps:
            return False
        yield Progress(_DOING, search.fraction)
    return True


def is_plainly_unique(draft: Draft) -> Work[bool]:
    """Whether every other placement plainly fails, given that the stored solution works."""
    return (yield from _close_placements(draft, _PLAINER_SHARE)).is_unique


def _close_placements(draft: Draft, share: float) -> Work[Solutions]:
    """Up to two placements that show less than a share of every ghost."""
    board = Board(draft.layout, draft.puzzle)
    search = Search(board, (yield from cover_of(board, OWN_PADDING)), ALLOWANCE)
    return (yield from placements(board, search, Referee(board, share), _LIMITS))


def hinges_on_mirror(draft: Draft) -> Work[bool]:
    """Whether a second placement would work, if it were not for a reflection."""
    if not any(mesh_of(draft.layout, piece).mirror_faces for piece in draft.layout.furniture):
        return False
    covered = replace(draft.layout, covered_mirror=True)
    return (yield from solve(covered, draft.puzzle, _LIMITS)).count > 1


def survives_nudges(draft: Draft) -> Work[bool]:
    for nudges, piece in product((_FAR_NUDGES, NUDGES), draft.puzzle.free):
        if (yield from fragile_pieces(draft.layout, replace(draft.puzzle, free=(piece,)), nudges)):
            return False
    return True


def pruned(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Work[Proposal | None]:
    """The proposal without the doors and locked ghosts that its uniqueness does not need.

    None if one serves only our wider margin, for Check Puzzle would call it idle.
    """
    # Doors come first: a person would rather mind one more ghost than one more door.
    locked = proposal.ghosts[recipe.free_ghosts :]
    for door, ghost in (*product(proposal.doors, [None]), *product([None], locked)):
        fewer = Proposal(
            tuple(other for other in proposal.doors if other != door),
            proposal.furniture,
            tuple(other for other in proposal.ghosts if other != ghost),
        )
        if not (fewer.doors and fewer.ghosts) or (yield from _has_rival(table, recipe, fewer)):
            continue
        draft = draft_of(table, recipe, fewer)
        if (yield from solve(draft.layout, draft.puzzle, _LIMITS)).count > 1:
            continue
        if (yield from is_plainly_unique(draft)):
            proposal = fewer
        elif (yield from _close_placements(draft, PLAIN_SHARE)).count < 2:
            return None
    return proposal


def _has_rival(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Work[bool]:
    """Whether sight confirms a second solution among the likeliest, which spares a search."""
    for rival in islice(likely_rivals(table, recipe, proposal), _MOST_RIVALS_TRIED):
        yield Progress(_DOING, 0.0)
        draft = draft_of(table, recipe, rival)
        if all_hidden(draft.layout, draft.puzzle):
            return True
    return False
