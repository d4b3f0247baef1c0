"""From a promising proposal to a puzzle that is proved fair, with nothing left to take away."""

from dataclasses import replace
from itertools import chain, islice, product

from ...model import Message, Progress, Work
from ...shapes.catalogue import mesh_of
from ...sight.sight import sight_of
from ..analysis.fairness import (
    ALLOWANCE,
    NUDGES,
    OWN_PADDING,
    PLAIN_SHARE,
    all_hidden,
    fragile_pieces,
)
from ..grid.draft import Draft
from ..grid.spots import free_pieces
from ..solver.board import Board, cover_of
from ..solver.referee import Referee
from ..solver.search import Search
from ..solver.solutions import Limits, Solutions, placements, solve
from .cover_table import CoverTable
from .flaws import FEW_BEAMS, likely_rivals
from .proposal import Proposal, draft_of
from .recipes import Recipe

# More than fairness asks, so that no wrong placement shows by a hair.
_PLAINER_SHARE = 0.13
# The climb tries only half of the nudges.
_SLANTING_NUDGES = tuple((x, y) for x, y in NUDGES if x and y)
# A puzzle that is slow to prove would be slow to give a hint for.
_LIMITS = Limits(steps=5000, listed=0, enough=2)
_MOST_ARRANGEMENTS = 4
_MOST_RIVALS_TRIED = 3
_DOING = Message("Looking for rival solutions")


def seen_seats(draft: Draft, proposal: Proposal) -> Work[list[int]]:
    """The seats of some ghosts that sight sees in the intended solution, or after a nudge."""
    layout, doors = draft.layout, draft.puzzle.doors
    poses = {piece.id: piece.pose for piece in free_pieces(layout, draft.puzzle) if piece.pose}
    nudged = (
        layout.with_poses({piece: pose.shifted(x, y)})
        for (x, y), (piece, pose) in product(_SLANTING_NUDGES, poses.items())
    )
    for each in chain([layout], nudged):
        yield Progress(_DOING, 0.0)
        if seen := set[str]().union(*sight_of(each).looks(doors, each.ghosts).values()):
            return [
                seat for seat, g in zip(proposal.ghosts, each.ghosts, strict=True) if g.id in seen
            ]
    return []


def too_many_arrangements(table: CoverTable, draft: Draft) -> Work[list[list[int]] | None]:
    """Some arrangements, as the table's candidates, if beams leave so many that one is a rival.

    None if they leave few. Beams are far cheaper than sight.
    """
    board = Board(draft.layout, draft.puzzle)
    search = Search(board, (yield from cover_of(board)), FEW_BEAMS)
    found = []
    for arrangement in search.arrangements():
        if arrangement:
            chosen = (board.candidates[number] for number in arrangement.candidates)
            found.append([table.find(board.groups[c.group].pieces[0], c.spot) for c in chosen])
        if len(found) > _MOST_ARRANGEMENTS or search.steps > _LIMITS.steps:
            return found
        yield Progress(_DOING, search.fraction)
    return None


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
    for piece in draft.puzzle.free:
        if (yield from fragile_pieces(draft.layout, replace(draft.puzzle, free=(piece,)))):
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
