"""The generator's slowest seed at the top level against the release's, and a kit against the stock.

`python -m tests.benchmarks.bench_generator [KIT.pvpp]`. Without a file, the kit is five shapes made
by code. Times are CPU times. Each counts the study of the furniture, as a first puzzle does.
"""

import sys
import time
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from pvpp_addon.cli.main import leave
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import PvppError, finish
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.generator import STOCK, generate
from pvpp_addon.puzzle.generator.kit import studied
from pvpp_addon.puzzle.solver.beams import fan_to
from tests.benchmarks.baseline import MOST_MEGABYTES, TODAY, first_release, pvpp
from tests.puzzle.kits import HOME_MADE

TOP_SEEDS, LEAST_SPEED_UP = 20, 3
SEEDS, MOST_RATIO, FEWEST_GOOD = 10, 5, 9
LONGEST_PAUSE = 0.5

_pauses = []


def main(path=None):
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{seed}.pvpp") for seed in range(TOP_SEEDS)]
        is_fast = _top_level(files)
        # The parent grows from here on, and a child's peak memory would count that.
        kit_works = _kit(read(Path(path)).layout if path else HOME_MADE)
        good = sum(_is_good(read(file), 4) for file in files)
    print(f"Level 4: {good} of {TOP_SEEDS} are fair, deducible and of that level")
    _timed(generate(4, 0))
    print(f"The longest pause between two reports of progress: {max(_pauses):.2f} s")
    return int(not (is_fast and kit_works and good == TOP_SEEDS and max(_pauses) < LONGEST_PAUSE))


def _top_level(files):
    """Write today's puzzles, each in a new process, by turns with the release's."""
    runs = {first_release(): [], TODAY: []}
    for code in runs:
        pvpp("generate", "--help", code=code)  # So that no seed pays for compiling.
    for seed, file in enumerate(files):
        for code, own in runs.items():
            own.append(pvpp("generate", "--level", 4, "--seed", seed, file, code=code))
        print(f"seed {seed:2}", *(f"{own[-1].seconds:5.1f} s" for own in runs.values()), flush=True)
    old, new = ([run.seconds for run in own] for own in runs.values())
    peak = max(run.megabytes for run in runs[TODAY])
    print(f"Level 4, the median: {median(old):.1f} s at the release, {median(new):.1f} s today")
    print(f"The slowest: {max(old):.1f} s and {max(new):.1f} s, {max(old) / max(new):.1f}× faster")
    print(f"Peak memory: {peak:.0f} MB")
    return max(old) / max(new) >= LEAST_SPEED_UP and peak < MOST_MEGABYTES


def _kit(kit):
    stock = median(seconds for seconds, _ in _level_two(STOCK))
    print(f"Level 2: {stock:.1f} s as the median")
    ratios = sorted(seconds / stock for seconds, made in _level_two(kit) if _is_good(made, 2))
    good = sum(ratio <= MOST_RATIO for ratio in ratios)
    print(f"The kit at level 2: {good} of {SEEDS} are fair, deducible and in time")
    print("Its times, over the stock pieces' median:", *(f"{ratio:.1f}" for ratio in ratios))
    return good >= FEWEST_GOOD


def _level_two(kit):
    study, _ = _timed(studied(kit, 2, Random(0)))
    print(f"Study: {study:.2f} s")
    results = [_timed(generate(2, seed, kit)) for seed in range(SEEDS)]
    return [(study + seconds, made) for seconds, made in results]


def _timed(work):
    fan_to.cache_clear()
    times = [time.process_time()]
    try:
        made = finish(work, lambda _: times.append(time.process_time()))
    except PvppError as error:
        made = None
        print(error)
    times.append(time.process_time())
    _pauses.extend(end - start for start, end in pairwise(times))
    return times[-1] - times[0], made


def _is_good(made, level):
    report = made and finish(review(made.layout, made.puzzle))
    is_sound = report and report.fairness.fair and report.explanation.deducible
    return bool(is_sound) and report.level == level


if __name__ == "__main__":
    leave(main(*sys.argv[1:]))
