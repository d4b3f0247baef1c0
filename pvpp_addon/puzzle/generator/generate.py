"""A fair puzzle of a given level that needs no guess, from a seed."""

from dataclasses import replace
from itertools import count
from random import Random

from ...model import LEVELS, Document, Layout, Message, Progress, PvppError, Work, subtask
from ..analysis.level import level_of
from ..deducer.explain import explain
from ..grid.draft import Draft
from . import proof
from .cover_table import CoverTable
from .flaws import flaws, is_rival
from .kit import STOCK, studied
from .proposal import Proposal, draft_of
from .proposer import Proposer
from .recipes import RECIPES, Recipe, Theme
from .titles import title_for

_MOST_STALE_TRIES = 200
_MOST_FAILED_PROOFS = 10
# The stock pieces are known to succeed. Others may never.
_MOST_CLIMBS_WITH_A_KIT = 120
_DOING = Message("Inventing a puzzle")


def generate(level: int, seed: int, kit: Layout = STOCK) -> Work[Document]:
    """A puzzle of the kit's furniture, stored with its solution. A seed always gives the same."""
    if level not in LEVELS:
        raise PvppError(Message("There is no level {level}: levels run from 1 to 4", level=level))
    rng = Random(f"puzzle {level} {seed}")
    table = yield from subtask(studied(kit, level, rng), 0.0, 0.2)
    recipes = [recipe for recipe in RECIPES[level] if _can_follow(table, recipe)]
    for climbs in count() if kit is STOCK else range(_MOST_CLIMBS_WITH_A_KIT):
        # Nobody knows how many climbs it will take, so the bar slows down as it goes.
        done = 1 - 0.8 * 0.9**climbs
        work = _try(table, rng.choice(recipes), level, rng)
        if document := (yield from subtask(work, done, done, _DOING)):
            return document
    raise PvppError(
        Message(
            "No fair puzzle of level {level} was found with this furniture. "
            "Try a lower level, another seed, or more pieces that are tall and broad",
            level=level,
        )
    )


def invent(table: CoverTable, recipe: Recipe, rng: Random) -> Work[Draft | None]:
    """One try at a puzzle whose wrong placements all plainly fail, with nothing to take away."""
    proposal = yield from _hill_climb(table, recipe, rng)
    lean = proposal and (yield from proof.pruned(table, recipe, proposal))
    if lean is None or flaws(table, recipe, lean).others:
        return None
    return draft_of(table, recipe, lean)


def _try(table: CoverTable, recipe: Recipe, level: int, rng: Random) -> Work[Document | None]:
    draft = yield from invent(table, recipe, rng)
    if draft is None:
        return None
    steps = yield from explain(draft.layout, draft.puzzle)
    # These nudges are slow and seldom fail, after the climb's, so they come last.
    if steps.deducible and level_of(steps) == level and (yield from proof.survives_nudges(draft)):
        title = title_for(draft, (yield from proof.hinges_on_mirror(draft)), rng)
        return Document(draft.layout, title, puzzle=replace(draft.puzzle, level=level))
    return None


def _can_follow(table: CoverTable, recipe: Recipe) -> bool:
    has_theme = recipe.theme is not Theme.MIRROR or bool(table.mirrors)
    return has_theme and recipe.furniture <= len(table.screens)


def _hill_climb(table: CoverTable, recipe: Recipe, rng: Random) -> Work[Proposal | None]:
    """Change a random proposal towards fewer flaws, until it proves unique or stops improving."""
    proposer = Proposer(table, recipe, rng)
    best: Proposal | None = None
    fewest = stale = 0
    failed: set[Proposal] = set()
    rivals: list[list[int]] = []  # What sank one proposal often sinks the next, at far less cost.
    while stale < _MOST_STALE_TRIES and len(failed) < _MOST_FAILED_PROOFS:
        yield Progress(_DOING, 0.0)
        stale += 1
        proposal = proposer.changed(best) if best else proposer.first()
        if proposal is None or proposal == best or proposal in failed:
            continue
        found = flaws(table, recipe, proposal).total
        found = found or any(is_rival(table, recipe, proposal, free) for free in reversed(rivals))
        if found == 0:
            draft, seen = draft_of(table, recipe, proposal), []
            if (many := (yield from proof.too_many_arrangements(table, draft))) is not None:
                rivals += many
            elif seen := (yield from proof.seen_seats(draft, proposal)):
                proposer.distrust(seen)
            elif (yield from proof.is_plainly_unique(draft)):
                return proposal
            failed.add(proposal)
            best, fewest, stale = proposal, 2 if seen else 1, 0
        elif best is None or found <= fewest:
            best, fewest, stale = proposal, found, stale if found == fewest else 0
    return None
