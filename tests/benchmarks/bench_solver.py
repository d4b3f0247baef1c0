"""The solver against judging every placement in turn, on puzzles with three or more free pieces.

Each puzzle is solved in a new process, so that all of the solver's set-up is counted. The baseline
is estimated from a timed sample of legal placements, and stops at the first door that sees a ghost.
"""

import math
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from pvpp_addon.files.pack import read_pack
from pvpp_addon.files.presets import PUZZLES_FOLDER
from pvpp_addon.files.reader import read
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.solver import solve
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sight import sight_of
from tests.puzzle import plain
from tests.puzzle.drafts import draft, ghost, on, piece

SAMPLE = 60


def main():
    puzzles = _drafts() | {path.stem: read(path) for path in read_pack(PUZZLES_FOLDER).puzzles}
    ratios, peaks = [], []
    print(f"{'puzzle':34} free  solutions  solver  every placement      ratio")
    for name, each in puzzles.items():
        if len(each.puzzle.free) >= 3:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                count, ours, plainly, peak = process.submit(_measure, each).result()
            ratios.append(plainly / ours)
            peaks.append(peak)
            figures = f"{count:10} {ours:6.2f} s {plainly:13,.0f} s {plainly / ours:10,.0f}"
            print(f"{name:34} {len(each.puzzle.free):4} {figures}", flush=True)
    print(f"Times faster: {min(ratios):,.0f} at the least, {median(ratios):,.0f} as the median")
    print(f"Most memory, with Blender's own: {max(peaks):.0f} MB")


def _drafts():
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
            "S2 S5", glass, piece("piano"), piece("desk"), piece("armchair"), *placed
        ),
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
        any(sight_of(placed).look(door, placed.ghosts) for door in puzzle.doors)
    each_draw = (time.process_time() - start) / drawn
    return each_draw * math.prod(len(choices) for group in groups for choices in group.values())


if __name__ == "__main__":
    main()
