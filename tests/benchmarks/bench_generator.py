"""The generator with a kit against the stock pieces, and its slowest seed at the top level.

`python -m tests.benchmarks.bench_generator [KIT.pvpp]`. Without a file, the kit is five shapes made
by code. Each puzzle is timed in CPU time with empty caches, as in a new `pvpp generate`.
"""

import json
import subprocess
import sys
import time
from statistics import median

from pvpp_addon.cli import main as program
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import PvppError, finish
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.generator import STOCK, generate
from tests.puzzle.kits import HOME_MADE

SEEDS, MOST_RATIO, FEWEST_GOOD = 10, 5, 9
TOP_SEEDS = 20
BUILT_IN = {"stock": STOCK, "home-made": HOME_MADE}


def main(kit="home-made"):
    stock = median(_timed("stock", 2, seed)[0] for seed in range(SEEDS))
    results = [_timed(kit, 2, seed) for seed in range(SEEDS)]
    ratios = [seconds / stock for seconds, is_good in results if is_good]
    good = sum(ratio <= MOST_RATIO for ratio in ratios)
    print(f"Level 2, stock pieces: {stock:.1f} s as the median")
    print(f"Level 2, {kit}: {good} of {SEEDS} fair, deducible and in time")
    print("Its times, over that median:", *(f"{ratio:.1f}" for ratio in sorted(ratios)))
    top = [_timed("stock", 4, seed)[0] for seed in range(TOP_SEEDS)]
    print(f"Level 4: {median(top):.1f} s as the median, {max(top):.1f} s at the most")
    print(f"The slowest, over the median of level 2: {max(top) / stock:.1f}")
    return int(good < FEWEST_GOOD)


def _timed(kit, level, seed):
    command = [sys.executable, "-m", __spec__.name, kit, str(level), str(seed)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds, is_good = json.loads(printed.splitlines()[-1])
    print(f"{kit:20} level {level} seed {seed:2} {seconds:6.2f} s {is_good}", flush=True)
    return seconds, is_good


def _one(kit, level, seed):
    start = time.process_time()
    try:
        made = finish(generate(level, seed, BUILT_IN.get(kit) or read(kit).layout))
    except PvppError:
        return time.process_time() - start, False
    seconds, report = time.process_time() - start, finish(review(made.layout, made.puzzle))
    return seconds, report.fairness.fair and report.explanation.deducible and report.level == level


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print(json.dumps(_one(sys.argv[1], *map(int, sys.argv[2:]))), flush=True)
        program.leave(0)
    program.leave(main(*sys.argv[1:]))
