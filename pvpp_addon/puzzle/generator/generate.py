"""A fair puzzle of a given level, from a seed."""

from dataclasses import replace
from itertools import count
from random import Random

from ...model import LEVELS, Document, Message, Progress, PvppError, Work, subtask
from ..analysis.fairness import NUDGES
from ..analysis.level import level_of
from ..deducer.explain import explain
from ..grid.draft import Draft
from . import proof
from .cover_table import CoverTable, cover_table
from .flaws import flaws
from .proposal import Proposal, draft_of
from .proposer import Proposer
from .recipes import RECIPES, Recipe
from .titles import title_for

_CLIMBS_WITH_A_RECIPE = 4
_MOST_STALE_TRIES = 200
_MOST_FAILED_PROOFS = 6
_DOING = Message("Inventing a puzzle")


def generate(level: int, seed: int) -> Work[Document]:
    """A puzzle with its free pieces where the solution has them. A seed always gives the same."""
    if level not in LEVELS:
        raise PvppError(Message("There is no level {level}: levels run from 1 to 4", level=level))
    table = yield from subtask(cover_table(), 0.0, 0.2)
    rng = Random(f"puzzle {level} {seed}")
    for tries in count():
        if tries % _CLIMBS_WITH_A_RECIPE == 0:
            recipe = rng.choice(RECIPES[level])
        # Nobody knows how many tries it will take, so the bar slows down as it goes.
        done = 1 - 0.8 * 0.9**tries
        draft = yield from subtask(_hill_climb(table, recipe, rng), done, done, _DOING)
        if draft is None:
            continue
        steps = yield from subtask(explain(draft.layout, draft.puzzle), done, done, _DOING)
        has_idle_parts = subtask(proof.has_idle_parts(draft), done, done, _DOING)
        if steps.deducible and level_of(steps) == level and not (yield from has_idle_parts):
            break
    assert draft
    reflects = yield from subtask(proof.hinges_on_mirror(draft), done, done, _DOING)
    title = title_for(draft, reflects, rng)
    return Document(draft.layout, title, puzzle=replace(draft.puzzle, level=level))


def _hill_climb(table: CoverTable, recipe: Recipe, rng: Random) -> Work[Draft | None]:
    """Change a random proposal towards fewer flaws, until it proves fair or stops improving."""
    proposer = Proposer(table, recipe, rng)
    best: Proposal | None = None
    fewest = stale = 0
    failed: set[Proposal] = set()
    while stale < _MOST_STALE_TRIES and len(failed) < _MOST_FAILED_PROOFS:
        yield Progress(_DOING, 0.0)
        stale += 1
        proposal = proposer.changed(best) if best else proposer.first()
        if proposal is None or proposal == best or proposal in failed:
            continue
        found = flaws(table, recipe, proposal).total
        if found == 0:
            draft, seen = draft_of(table, recipe, proposal), []
            if (yield from proof.has_few_arrangements(draft)):
                if seen := proof.seen_seats(draft, proposal):
                    proposer.distrust(seen)
                elif (yield from proof.is_plainly_fair(draft)):
                    return (yield from _finished(table, recipe, proposal))
            failed.add(proposal)
            best, fewest, stale = proposal, 2 if seen else 1, 0
        elif best is None or found <= fewest:
            best, fewest, stale = proposal, found, stale if found == fewest else 0
    return None


def _finished(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Work[Draft | None]:
    lean = yield from proof.pruned(table, recipe, proposal)
    draft = draft_of(table, recipe, lean)
    if flaws(table, recipe, lean).others or not (yield from proof.survives_nudges(draft, NUDGES)):
        return None
    return draft
