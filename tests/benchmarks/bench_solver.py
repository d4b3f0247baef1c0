"""The solver against judging every placement in turn, on puzzles with three or more free pieces.

Each puzzle is solved in a new process, so that all of the solver's set-up is counted. The baseline
is estimated from a timed sample of legal placements. It judges each afresh, and stops at the first
door that sees a ghost. Times are CPU time.

Two kinds of puzzle are shown apart, and held to no ratio. With only three ghosts to place there
are few placements, and the solver's time is sight's own set-up. With a great many solutions, sight
must confirm each.
"""

import json
import math
import random
import resource
import subprocess
import sys
import time
from collections import defaultdict
from statistics import median

from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.solver.solutions import solve
from pvpp_addon.shapes.catalogue import body_of, shape_set
from pvpp_addon.sight.sight import Sight
from tests.puzzle import plain
from tests.puzzle.drafts import draft, ghost, on, piece

SAMPLE = 60
LEAST_RATIO = 1000
MOST_MEGABYTES = 1000
USUAL = "with furniture to place"


def main():
    groups, peaks = defaultdict(list), []
    print(f"{'puzzle':34} free  solutions   solver  every placement          ratio")
    for name, each in _puzzles().items():
        command = [sys.executable, "-m", __spec__.name, name]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        count, ours, plainly, peak = json.loads(printed.splitlines()[-1])
        groups[_group(each, count)].append(plainly / ours)
        peaks.append(peak)
        figures = f"{count:10} {ours:6.2f} s {plainly:14,.0f} s {plainly / ours:14,.0f}"
        print(f"{name:34} {len(each.puzzle.free):4} {figures}", flush=True)
    for group, ratios in groups.items():
        figures = f"{min(ratios):,.0f} at the least, {median(ratios):,.0f} as the median"
        print(f"Times faster, {group} ({len(ratios)}): {figures}")
    print(f"Most memory, with Blender's own: {max(peaks):.0f} MB")
    return int(min(groups[USUAL]) < LEAST_RATIO or max(peaks) > MOST_MEGABYTES)


def _group(each, solutions):
    if not any(piece.id in each.puzzle.free for piece in each.layout.furniture):
        return "with only ghosts to place"
    return "with over 1,000 solutions" if solutions > 1000 else USUAL


def _puzzles():
    puzzles = drafts() | {path.stem: read(path) for path in presets.puzzles().puzzles}
    return {name: each for name, each in puzzles.items() if len(each.puzzle.free) >= 3}


def drafts():
    """Puzzles as they are halfway through being designed."""
    lobby = [piece("armchair", pose=on("b4")), piece("trolley", pose=on("e3", 90))]
    three = [ghost("a", "small"), ghost("b", "medium"), ghost("c", "large")]
    placed = [ghost("x", "medium", on("c3")), ghost("y", "large", on("e5"))]
    glass = piece("wall-of-glass", pose=on("c6").shifted(0.5, 0.45))
    six = map(piece, ("piano", "desk", "armchair", "table", "mirror", "trolley"))
    crowd = [ghost(cell, "medium", on(cell)) for cell in ("b2", "e2", "c4", "e5", "a5", "d3")]
    return {
        "three ghosts": draft("S2 S5 W3", *lobby, piece("mirror", pose=on("d5")), *three),
        "a piece and two ghosts": draft("S3 W2 N4", *lobby, piece("mirror"), *three[1:]),
        "two pieces and a ghost": draft("S3 W2 N4 E3", piece("desk"), piece("table"), three[2]),
        "three pieces": draft("S2 W4 N3", piece("piano"), piece("desk"), piece("mirror"), *placed),
        "three pieces, a wall of glass": draft(
            "S2 S5 W3", glass, piece("piano"), piece("desk"), piece("armchair"), *placed
        ),
        "three pieces, hardly begun": draft("S3", *map(piece, ("piano", "desk", "table")), *placed),
        "six pieces": draft("S2 W4 N3 E2", *six, *crowd),
    }


def _measure(each):
    shape_set()
    start = time.process_time()
    solutions = finish(solve(each.layout, each.puzzle))
    ours = time.process_time() - start
    assert solutions.complete
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return solutions.count, ours, _every_placement(each.layout, each.puzzle), peak


def _every_placement(layout, puzzle):
    groups = plain.furniture_choices(layout, puzzle), plain.ghost_choices(layout, puzzle)
    chance, layouts, drawn = random.Random(0), [], 0
    while len(layouts) < SAMPLE:
        drawn += 1
        chosen = [{id_: chance.choice(group[id_]) for id_ in group} for group in groups]
        if all(plain.apart(group.values()) for group in chosen):
            poses = {id_: pose for group in chosen for id_, (pose, _) in group.items()}
            layouts.append(layout.with_poses(poses))
    start = time.process_time()
    for placed in layouts:
        bodies = [body_of(placed, piece) for piece in placed.furniture]
        sight = Sight(bodies, placed.shape_set, placed.covered_mirror)
        any(sight.look(door, placed.ghosts) for door in puzzle.doors)
    each_draw = (time.process_time() - start) / drawn
    return each_draw * math.prod(len(choices) for group in groups for choices in group.values())


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(_measure(_puzzles()[sys.argv[1]])), flush=True)
        leave(0)
    leave(main())
