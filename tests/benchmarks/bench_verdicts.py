"""Misses and false catches on seeded halls of every kind. Any makes the exit status 1.

`bench_verdicts COUNT` judges at least so many verdicts. Without a count it takes a few halls, and
also judges a centre ray and vertex rays.
"""

import math
import sys
import time
from collections import Counter
from functools import partial

import numpy as np

from pvpp_addon.cli.main import leave
from pvpp_addon.model.hall import DOORS
from pvpp_addon.shapes.cut_outs.plan import FINEST_RESOLUTION
from pvpp_addon.sight.sight import sight_of
from tests.sight.crowded import crowded_hall
from tests.sight.own_shapes import hall_of_mirrors, own_hall
from tests.sight.reference import BruteForce, Reference
from tests.sight.see_through import see_through_halls

USUAL_COUNT, HALLS = 10_000, 16
VERDICTS_IN_A_HALL = len(DOORS) * len(crowded_hall(0).ghosts)
# Dense rays also look for one in so many of the ghosts that we see, to show that they find ghosts.
CONTROL_EVERY = 50

# Each kind's share, and what makes a hall of it: as the reference has it, and as we have it.
KINDS = {
    "stock": (0.3, lambda seed, tumbled: [crowded_hall(seed, tumbled)] * 2),
    "own shapes": (0.25, lambda seed, tumbled: [own_hall(seed, tumbled)] * 2),
    "own mirrors": (0.2, lambda seed, tumbled: [hall_of_mirrors(seed, tumbled)] * 2),
    "clear faces": (0.15, partial(see_through_halls, cut_outs=False)),
    "cut-outs": (0.1, partial(see_through_halls, cut_outs=True)),
}
COLUMNS = (
    "verdicts",
    "tumbled",
    "seen",
    "in a mirror",
    "only past clear faces",
    "controls",
    "controls found",
    "misses",
    "false catches",
    "CPU seconds",
)


def main(count=None):
    print("| furniture", *COLUMNS, sep=" | ", end=" |\n")
    total = Counter()
    for kind, (share, _) in KINDS.items():
        halls = math.ceil(share * int(count or USUAL_COUNT) / VERDICTS_IN_A_HALL)
        start = time.process_time()
        counts = Counter(each for seed in range(2000, 2000 + halls) for each in judged(kind, seed))
        counts["CPU seconds"] = round(time.process_time() - start)
        print_row(kind, counts)
        total += counts
    print_row("all", total)
    faults = total["misses"] + total["false catches"] + (0 if count else beside_simple_methods())
    return not faults and total["controls found"] > 0.9 * total["controls"]


def print_row(name, counts):
    print(
        f"| {name}", *(f"{counts[each]:,}" for each in COLUMNS), sep=" | ", end=" |\n", flush=True
    )


def judged(kind, seed):
    """The columns that each verdict of one hall counts in.

    The reference has the uncut meshes, and looks up the alpha at each hit.
    """
    tumbled = seed % 2 == 1
    uncut, layout = KINDS[kind][1](seed, tumbled=tumbled)
    dense = Reference(uncut, margin=FINEST_RESOLUTION)
    exact = Reference(uncut, BruteForce, margin=-FINEST_RESOLUTION)
    seen, if_opaque = (sight_of(each).looks(DOORS, layout.ghosts) for each in (layout, uncut))
    cases = ((door, ghost.id) for door in DOORS for ghost in layout.ghosts)
    for number, (door, ghost) in enumerate(cases, seed):
        yield from ("verdicts", "tumbled") if tumbled else ("verdicts",)
        if sighting := seen[door].get(ghost):
            fault = None if exact.is_proof(door, ghost, sighting.ray) else "false catches"
            yield from ("seen", "in a mirror") if sighting.via == "mirror" else ("seen",)
            if ghost not in if_opaque[door]:
                yield "only past clear faces"
            if number % CONTROL_EVERY == 0:
                is_found = dense.must_be_found(door, ghost)
                yield from ("controls", "controls found") if is_found else ("controls",)
        else:
            fault = "misses" if dense.must_be_found(door, ghost) else None
        if fault:
            print(f"Among the {fault}: {kind}, seed {seed}, door {door.name}, {ghost}", flush=True)
            yield fault


def beside_simple_methods():
    """Prints each method's faults on stock halls, and gives the number of ours."""
    counts = Counter()
    for seed in range(1000, 1000 + HALLS):
        layout = crowded_hall(seed, tumbled=seed % 4 == 3)
        dense, exact = Reference(layout), Reference(layout, BruteForce)
        for door, seen in sight_of(layout).looks(DOORS, layout.ghosts).items():
            for ghost in layout.ghosts:
                counts.update(_faults(dense, exact, door, ghost.id, seen.get(ghost.id)))
    print(f"{counts['verdicts']} verdicts, {counts['visible']} of them plainly visible ghosts")
    for method in ("ours", "centre ray", "vertex rays"):
        misses, false_catches = counts[method, "miss"], counts[method, "false catch"]
        print(f"  {method:12} {misses:5} misses {false_catches:5} false catches")
    return counts["ours", "miss"] + counts["ours", "false catch"]


def _faults(dense, exact, door, ghost, sighting):
    """The simple methods are given the mirror too: they also aim at the ghost's image."""
    vertices, eye = dense.bodies[ghost].vertices, dense.keyhole.eye(door)
    centre = (vertices.min(axis=0) + vertices.max(axis=0))[None] / 2
    claims = {"ours": [sighting.ray[1]] if sighting else []}
    for method, points in (("centre ray", centre), ("vertex rays", vertices)):
        aims = np.concatenate(dense.images(points))
        claims[method] = aims[dense.sees(door, ghost, aims - eye)]

    visible = dense.must_be_found(door, ghost)
    yield from ("verdicts", "visible") if visible else ("verdicts",)
    for method, aims in claims.items():
        if visible and not len(aims):
            yield method, "miss"
        # Ours must hold its own proof. The others are right if the ghost shows at all.
        excused = visible and method != "ours"
        if (
            len(aims)
            and not excused
            and not any(exact.is_proof(door, ghost, (eye, a)) for a in aims)
        ):
            yield method, "false catch"


if __name__ == "__main__":
    leave(0 if main(*sys.argv[1:]) else 1)
