"""`pvpp explain` against `pvpp solve --review`, on every preset and on some unfinished drafts.

Each command runs in a new process, and is timed from when its modules are loaded, in CPU time. It
also counts the presets that are deducible, and their levels and techniques.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from pvpp_addon.cli import main as program
from pvpp_addon.cli.commands import explain, solve  # noqa: F401  # Loaded before the clock starts.
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import Document
from tests.benchmarks.bench_solver import drafts

MOST_RATIO = 3


def main():
    results = [_compare(path) for path in presets.puzzles().puzzles]
    deducible = [answer for answer, _ in results if answer["deducible"]]
    used = Counter(name for each in deducible for name in {s["technique"] for s in each["steps"]})
    steps = [len(answer["steps"]) for answer in deducible]
    print(f"Deducible: {len(deducible)} of {len(results)}")
    print(f"Steps: {min(steps)} to {max(steps)}, {median(steps)} as the median")
    print(f"Levels: {sorted(Counter(answer['level'] for answer, _ in results).items())}")
    print(f"Presets that use each technique: {used.most_common()}")
    with tempfile.TemporaryDirectory() as folder:
        for name, each in drafts().items():
            write(Document(each.layout, puzzle=each.puzzle), path := Path(folder, f"{name}.pvpp"))
            results.append(_compare(path))
    ratios = [ratio for _, ratio in results]
    print(f"explain / review: {median(ratios):.2f} as the median, {max(ratios):.2f} at the most")
    return int(max(ratios) > MOST_RATIO)


def _compare(path):
    (answer, ours), (_, baseline) = _timed("explain", path), _timed("solve", "--review", path)
    print(f"{path.stem:34} {ours:6.2f} s {baseline:6.2f} s {ours / baseline:6.2f}", flush=True)
    return answer, ours / baseline


def _timed(*arguments):
    command = [sys.executable, "-m", __spec__.name, *map(str, arguments), "--json"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return tuple(map(json.loads, printed.splitlines()[-2:]))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        start = time.process_time()
        status = program.run(sys.argv[1:])
        print(time.process_time() - start, flush=True)
        program.leave(status)
    program.leave(main())
