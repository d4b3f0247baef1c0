"""From a promising proposal to a puzzle that is proved fair, with nothing left to take away."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from ...model import Message, Progress, Work
from ...shapes.catalogue import mesh_of
from ...sight.sight import sight_of
from ..analysis.fairness import ALLOWANCE, NUDGE, fragile_pieces
from ..analysis.idle import idle_doors, idle_pieces
from ..grid.draft import Draft
from ..solver.board import Board, cover_of
from ..solver.referee import Referee
from ..solver.search import Search
from ..solver.solutions import Limits, placements, solve
from .cover_table import CoverTable
from .flaws import FEW_BEAMS
from .proposal import Proposal, draft_of
from .recipes import Recipe

# Both ask more than fairness does, so that no puzzle is fair by a hair.
_PLAIN_SHARE = 0.13
_FAR_NUDGES = tuple(product((NUDGE, -NUDGE), (NUDGE, -NUDGE)))
# A puzzle that is slow to prove would be slow to give a hint for.
_LIMITS = Limits(steps=5000, listed=0, enough=2)
_MOST_ARRANGEMENTS = 4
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


def is_plainly_fair(draft: Draft) -> Work[bool]:
    unique = yield from _is_plainly_unique(draft)
    return unique and (yield from survives_nudges(draft, _FAR_NUDGES))


def _is_plainly_unique(draft: Draft) -> Work[bool]:
    """Whether every other placement plainly fails, given that the stored solution works."""
    board = Board(draft.layout, draft.puzzle)
    search = Search(board, (yield from cover_of(board)), ALLOWANCE)
    return (yield from placements(board, search, Referee(board, _PLAIN_SHARE), _LIMITS)).is_unique


def hinges_on_mirror(draft: Draft) -> Work[bool]:
    """Whether a second placement would work, if it were not for a reflection."""
    if not any(mesh_of(draft.layout, piece).mirror_faces for piece in draft.layout.furniture):
        return False
    covered = replace(draft.layout, covered_mirror=True)
    return (yield from solve(covered, draft.puzzle, _LIMITS)).count > 1


def survives_nudges(draft: Draft, nudges: Sequence[tuple[float, float]]) -> Work[bool]:
    for piece in draft.puzzle.free:
        if (yield from fragile_pieces(draft.layout, replace(draft.puzzle, free=(piece,)), nudges)):
            return False
    return True


def pruned(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Work[Proposal]:
    """The proposal without the doors and locked ghosts that its uniqueness does not need."""
    # Doors come first: a person would rather mind one more ghost than one more door.
    locked = proposal.ghosts[recipe.free_ghosts :]
    for door, ghost in (*product(proposal.doors, [None]), *product([None], locked)):
        fewer = Proposal(
            tuple(other for other in proposal.doors if other != door),
            proposal.furniture,
            tuple(other for other in proposal.ghosts if other != ghost),
        )
        if not (fewer.doors and fewer.ghosts):
            continue
        draft = draft_of(table, recipe, fewer)
        if (yield from has_few_arrangements(draft)) and (yield from _is_plainly_unique(draft)):
            proposal = fewer
    return proposal


def has_idle_parts(draft: Draft) -> Work[bool]:
    """Whether Check Puzzle would call a door or a ghost idle: it served only our wider margin."""
    solutions = yield from solve(draft.layout, draft.puzzle, Limits(enough=2))
    if (yield from idle_doors(draft, solutions, fair=True)):
        return True
    idle = yield from idle_pieces(draft, solutions, fair=True)
    return any(ghost.id in idle for ghost in draft.layout.ghosts)
