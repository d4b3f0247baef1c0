"""From a promising proposal to a puzzle that is proved fair, with nothing left to take away."""

from dataclasses import replace

from ...model import DOORS, Message, Progress, Work
from ...shapes.catalogue import mesh_of
from ...sight.sight import sight_of
from ..analysis.fairness import (
    ALLOWANCE,
    OWN_PADDING,
    PLAIN_SHARE,
    fragile_pieces,
)
from ..grid.draft import Draft
from ..solver.board import Board, cover_of
from ..solver.referee import Referee
from ..solver.search import Search
from ..solver.solutions import Limits, Solutions, placements, solve
from .cover_table import CoverTable
from .proposal import Proposal, clues, draft_of
from .recipes import Recipe
from .rivals import likeliest_rivals

# More than fairness asks, so that no wrong placement shows by a hair.
_PLAINER_SHARE = 0.13
# A puzzle that is slow to prove would be slow to give a hint for.
_LIMITS = Limits(steps=10_000, listed=0, enough=2)
_MOST_RIVALS_TRIED = 3
_DOING = Message("Looking for rival solutions")


def seen_lines(table: CoverTable, recipe: Recipe, proposal: Proposal) -> list[tuple[int, int]]:
    """Each door and seat between which sight finds a way in the intended solution."""
    draft = draft_of(table, recipe, proposal)
    ghosts = draft.layout.ghosts
    seats = {ghost.id: seat for ghost, seat in zip(ghosts, proposal.ghosts, strict=True)}
    looks = sight_of(draft.layout).looks(draft.puzzle.doors, ghosts)
    return [(DOORS.index(door), seats[ghost]) for door, seen in looks.items() for ghost in seen]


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
    for clue in clues(recipe, proposal):
        fewer = proposal.without(*clue)
        if not (fewer.doors and fewer.ghosts) or (yield from _has_rival(table, recipe, fewer)):
            continue
        draft = draft_of(table, recipe, fewer)
        if (yield from is_plainly_unique(draft)):
            proposal = fewer
        elif (yield from _close_placements(draft, PLAIN_SHARE)).count < 2:
            return None
    return proposal


def _has_rival(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Work[bool]:
    """Whether one of the likeliest rivals is a solution or a near miss, which spares a search."""
    for rival in likeliest_rivals(table, recipe, proposal)[:_MOST_RIVALS_TRIED]:
        yield Progress(_DOING, 0.0)
        draft = draft_of(table, recipe, rival)
        sight, ghosts = sight_of(draft.layout), draft.layout.ghosts
        seeing = (door for door, seen in sight.looks(draft.puzzle.doors, ghosts).items() if seen)
        if all(max(sight.shares(door, ghosts).values()) < PLAIN_SHARE for door in seeing):
            return True
    return False
