"""Finish My Puzzle on seeded random drafts: how often it succeeds, and with how many changes.

Check Puzzle confirms the best offer for each. Time is CPU time, also as a ratio to those checks.
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import median

from pvpp_addon.cli.main import leave
from pvpp_addon.model import (
    CELLS,
    DOORS,
    Layout,
    Pose,
    Puzzle,
    PvppError,
    Shape,
    Size,
    Traits,
    finish,
)
from pvpp_addon.model.pieces import STOCK_SHAPES
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.finishing.pins import Pins
from pvpp_addon.puzzle.finishing.search import finish_draft
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.grid.spots import legal_spots
from pvpp_addon.puzzle.solver.beams import fan_to
from pvpp_addon.puzzle.solver.solutions import Limits, solve
from tests.puzzle.drafts import ghost, joined, piece
from tests.sight.scenes import box

DRAFTS = 20
LEAST_FINISHED = 16
OWN = {
    "trunk": Shape(box((-0.45, -0.3, 0), (0.45, 0.3, 0.8)), traits=Traits(turns=2, solid=True)),
    "pillar": Shape(box((-0.3, -0.3, 0), (0.3, 0.3, 2)), traits=Traits(turns=1, solid=True)),
    "sofa": Shape(
        joined(box((-0.9, -0.4, 0), (0.9, 0.2, 0.5)), box((-0.9, 0.2, 0), (0.9, 0.4, 1.2))),
        traits=Traits(solid=True),
    ),
    "nook": Shape(
        joined(box((-0.45, 0.4, 0), (0.45, 0.45, 1.3)), box((0.4, -0.45, 0), (0.45, 0.4, 1.3)))
    ),
}


def random_draft(seed):
    """Two to four pieces, ghosts and doors, all at random. Every third has own shapes only."""
    rng = Random(f"draft {seed}")
    shapes = rng.sample(sorted(OWN if seed % 3 == 2 else STOCK_SHAPES), rng.randint(2, 4))
    cells = rng.sample(CELLS, rng.randint(2, 4))
    ghosts = [ghost(c.name, rng.choice(list(Size)), Pose(c.centre)) for c in cells]
    own = {shape: OWN[shape] for shape in shapes if shape in OWN}
    layout = Layout(tuple(map(piece, shapes)), tuple(ghosts), own)
    draft = Draft(layout, Puzzle(tuple(rng.sample(DOORS, rng.randint(2, 4))), tuple(shapes)))
    if len(shapes) > 2:
        spots = legal_spots(layout, draft.puzzle, layout.furniture[0])
        draft = draft.with_locked({shapes[0]: rng.choice(spots).pose})
    return draft


def main(seeds):
    results = [_finish(seed) for seed in seeds]
    done = [each for each in results if each[0] is not None]
    print(f"Finished: {len(done)} of {len(results)}")
    print(f"Changes: {sorted(Counter(changes for changes, _, _ in done).items())}")
    seconds = [each for _, each, _ in results]
    print(f"Seconds: {median(seconds):.1f} as the median, {max(seconds):.1f} at the most")
    print(f"Finishing / checking: {median(a / b for _, a, b in done):.0f} as the median")
    return int(len(done) * DRAFTS < LEAST_FINISHED * len(results))


def _finish(seed):
    """The fewest changes found, the time to search, and the time to check the result."""
    draft, level = random_draft(seed), (2, 1, 2, 3, 2, 3, 2, 1, 3, 4)[seed % 10]
    pins = Pins(frozenset(draft.puzzle.free[:1]), frozenset(draft.puzzle.doors[:1]))
    count = finish(solve(draft.layout, draft.puzzle, Limits(enough=2))).count
    kind = ("no solution", "one", "several")[min(count, 2)]
    name = f"{seed:2} {'own' if draft.layout.shapes else 'stock':5} {kind:11} level {level}"
    fan_to.cache_clear()
    start = time.process_time()
    try:
        offers = finish(finish_draft(draft, pins, level))
    except PvppError as error:
        print(f"{name} {time.process_time() - start:5.1f} s  {error}", flush=True)
        return None, time.process_time() - start, None
    seconds, best = time.process_time() - start, offers[0]
    found = finish(review(best.draft.layout, replace(best.draft.puzzle, level=None)))
    assert found.fairness.fair and found.explanation.deducible and found.level == level
    words = "; ".join(str(change.message) for change in best.changes)
    print(f"{name} {seconds:5.1f} s  {[len(o.changes) for o in offers]} {words}", flush=True)
    return len(best.changes), seconds, time.process_time() - start - seconds


if __name__ == "__main__":
    leave(main([*map(int, sys.argv[1:])] or range(DRAFTS)))
