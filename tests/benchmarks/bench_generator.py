"""The generator with a kit against the stock pieces, and its slowest seed at the top level.

`python -m tests.benchmarks.bench_generator [KIT.pvpp]`. Without a file, the kit is five shapes made
by code. Times are CPU times. Each counts the study of the furniture, as a first puzzle does.
"""

import sys
import time
from random import Random
from statistics import median

from pvpp_addon.cli.main import leave
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import PvppError, finish
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.generator import STOCK, generate
from pvpp_addon.puzzle.generator.kit import studied
from pvpp_addon.puzzle.solver.beams import fan_to
from tests.puzzle.kits import HOME_MADE

SEEDS, MOST_RATIO, FEWEST_GOOD = 10, 5, 9
TOP_SEEDS = 20


def main(path=None):
    study = _study(STOCK)
    top = [study + _timed(STOCK, 4, seed)[0] for seed in range(TOP_SEEDS)]
    stock = median(study + _timed(STOCK, 2, seed)[0] for seed in range(SEEDS))
    print(f"Level 2: {stock:.1f} s as the median")
    print(f"Level 4: {median(top):.1f} s as the median, {max(top):.1f} s at the most")

    study = _study(kit := read(path).layout if path else HOME_MADE)
    results = [_timed(kit, 2, seed) for seed in range(SEEDS)]
    ratios = sorted((study + seconds) / stock for seconds, made in results if _is_good(made))
    good = sum(ratio <= MOST_RATIO for ratio in ratios)
    print(f"The kit at level 2: {good} of {SEEDS} are fair, deducible and in time")
    print("Its times, over the stock pieces' median:", *(f"{ratio:.1f}" for ratio in ratios))
    return int(good < FEWEST_GOOD)


def _study(kit):
    fan_to.cache_clear()
    start = time.process_time()
    finish(studied(kit, 2, Random(0)))
    print(f"Study: {(seconds := time.process_time() - start):.2f} s")
    return seconds


def _timed(kit, level, seed):
    fan_to.cache_clear()
    start = time.process_time()
    try:
        made = finish(generate(level, seed, kit))
    except PvppError as error:
        made = None
        print(error)
    seconds = time.process_time() - start
    print(f"level {level} seed {seed:2} {seconds:6.2f} s", flush=True)
    return seconds, made


def _is_good(made):
    report = made and finish(review(made.layout, made.puzzle))
    return report and report.fairness.fair and report.explanation.deducible and report.level == 2


if __name__ == "__main__":
    leave(main(*sys.argv[1:]))
