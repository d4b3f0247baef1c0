"""A fair puzzle of a given level, from a seed."""

from dataclasses import replace
from itertools import count
from random import Random

from ...model.document import Document
from ...model.message import Message, PvppError
from ...model.progress import Progress, Work
from ...model.puzzle import LEVELS
from ..draft import Draft
from ..fairness import NUDGES
from ..level import reasoning
from ..stages import stage
from .atlas import Atlas, atlas
from .flaws import flaws
from .pencil import Pencil
from .proof import (
    FAR_NUDGES,
    has_few_leads,
    has_spares,
    hinges_on_mirror,
    is_steady,
    pruned,
    seen_seats,
    stands_alone,
)
from .recipes import RECIPES, Recipe
from .sketch import Sketch, draft_of
from .titles import title_for

_CLIMBS_WITH_A_RECIPE = 4
_PATIENCE = 200
_MOST_DISAPPOINTMENTS = 6
_DOING = Message("Inventing a puzzle")


def generate(level: int, seed: int) -> Work[Document]:
    """Its free pieces stand where the solution has them. The same seed gives the same puzzle."""
    if level not in LEVELS:
        raise PvppError(Message("There is no level {level}: levels run from 1 to 4", level=level))
    known = yield from stage(atlas(), 0.0, 0.2)
    chance = Random(f"puzzle {level} {seed}")
    for tries in count():
        if tries % _CLIMBS_WITH_A_RECIPE == 0:
            recipe = chance.choice(RECIPES[level])
        # Nobody knows how many tries it will take, so the bar slows down as it goes.
        done = 1 - 0.8 * 0.9**tries
        draft = yield from stage(climb(known, recipe, chance), done, done, _DOING)
        if draft is None:
            continue
        needs = yield from stage(reasoning(draft.layout, draft.puzzle), done, done, _DOING)
        if needs.level == level and not (yield from stage(has_spares(draft), done, done, _DOING)):
            break
    assert draft
    reflects = yield from stage(hinges_on_mirror(draft), done, done, _DOING)
    title = title_for(draft, reflects, chance)
    return Document(draft.layout, title, puzzle=replace(draft.puzzle, level=level))


def climb(known: Atlas, recipe: Recipe, chance: Random) -> Work[Draft | None]:
    """Change a random sketch towards fewer flaws, until it proves fair or stops getting better."""
    pencil = Pencil(known, recipe, chance)
    best: Sketch | None = None
    fewest = stale = 0
    failed: set[Sketch] = set()
    while stale < _PATIENCE and len(failed) < _MOST_DISAPPOINTMENTS:
        yield Progress(_DOING, 0.0)
        stale += 1
        sketch = pencil.changed(best) if best else pencil.first()
        if sketch is None or sketch == best or sketch in failed:
            continue
        found = flaws(known, recipe, sketch).total
        if found == 0:
            draft, seen = draft_of(known, recipe, sketch), []
            if (yield from has_few_leads(draft)):
                if seen := seen_seats(draft, sketch):
                    pencil.distrust(seen)
                elif (yield from stands_alone(draft)) and (yield from is_steady(draft, FAR_NUDGES)):
                    return (yield from _finished(known, recipe, sketch))
            failed.add(sketch)
            best, fewest, stale = sketch, 2 if seen else 1, 0
        elif best is None or found <= fewest:
            best, fewest, stale = sketch, found, stale if found == fewest else 0
    return None


def _finished(known: Atlas, recipe: Recipe, sketch: Sketch) -> Work[Draft | None]:
    lean = yield from pruned(known, recipe, sketch)
    draft = draft_of(known, recipe, lean)
    if flaws(known, recipe, lean).others or not (yield from is_steady(draft, NUDGES)):
        return None
    return draft
