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
from .flaws import flaws
from .kit import STOCK, studied
from .proposal import Proposal, draft_of
from .proposer import Proposer
from .recipes import RECIPES, Recipe, Theme
from .rivals import rival_arrangements, trimmed
from .titles import title_for

# A climb that has stalled is less likely to succeed than a new one.
_MOST_STALE_TRIES = 60
_MOST_DRAWS = 200
_MOST_FAILURES = 10
# The stock pieces are known to succeed. Others may never.
_MOST_CLIMBS_WITH_A_KIT = 300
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
        done = 1 - 0.8 * 0.92**climbs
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


def _try(table: CoverTable, recipe: Recipe, level: int, rng: Random) -> Work[Document | None]:
    """One climb, then the proofs. Those that fail most often for their cost come first."""
    proposal = yield from _hill_climb(table, recipe, rng)
    if proposal is None:
        return None
    draft = draft_of(table, recipe, proposal)
    for test in (
        _has_level(draft, level),
        proof.is_plainly_unique(draft),
        proof.survives_nudges(draft),
    ):
        if not (yield from test):
            return None
    # A door or a ghost less makes no nudge fail, but it does change the reasoning.
    lean = yield from proof.pruned(table, recipe, proposal)
    if lean is None or flaws(table, recipe, lean).others:
        return None
    draft = draft_of(table, recipe, lean)
    if lean != proposal and not (yield from _has_level(draft, level)):
        return None
    title = title_for(draft, (yield from proof.hinges_on_mirror(draft)), rng)
    return Document(draft.layout, title, puzzle=replace(draft.puzzle, level=level))


def _has_level(draft: Draft, level: int) -> Work[bool]:
    steps = yield from explain(draft.layout, draft.puzzle)
    return steps.deducible and level_of(steps) == level


def _can_follow(table: CoverTable, recipe: Recipe) -> bool:
    has_theme = recipe.theme is not Theme.MIRROR or bool(table.mirrors)
    return has_theme and recipe.furniture <= len(table.screens)


def _hill_climb(table: CoverTable, recipe: Recipe, rng: Random) -> Work[Proposal | None]:
    """Change a random proposal until it has no flaw and hides every ghost, or stops improving."""
    proposer = Proposer(table, recipe, rng)
    best: Proposal | None = None
    fewest = stale = failures = 0
    tried: set[Proposal] = set()
    while stale < (_MOST_STALE_TRIES if best else _MOST_DRAWS) and failures < _MOST_FAILURES:
        yield Progress(_DOING, 0.0)
        stale += 1
        proposal = proposer.changed(best) if best else proposer.first()
        if proposal is None or proposal in tried:
            continue
        tried.add(proposal)
        found = flaws(table, recipe, proposal).total
        found = found or len(rival_arrangements(table, recipe, proposal)).bit_length()
        if found == 0:
            lean = trimmed(table, recipe, proposal)
            if not flaws(table, recipe, lean).others:
                if not (seen := proof.seen_lines(table, recipe, lean)):
                    return lean
                proposer.distrust(seen)
            # As if it had two flaws, so that the climb can step away from it.
            best, fewest, stale, failures = proposal, 2, 0, failures + 1
        elif best is None or found <= fewest:
            best, fewest, stale = proposal, found, stale if found == fewest else 0
    return None
