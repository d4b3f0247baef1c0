"""The playable page of the 60 released puzzles: its size, and its time beside only solving them.

Each is timed in a new process, so that neither gains from the other's caches. Times are CPU time.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pvpp_addon import api
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets

MOST_BYTES = 3_000_000
MOST_RATIO = 5


def main():
    with TemporaryDirectory() as folder:
        page = Path(folder) / "pack.html"
        solving, exporting = _seconds("solve"), _seconds(page)
        size = page.stat().st_size
    ratio = exporting / solving
    print(f"Solving {solving:.1f} s, exporting {exporting:.1f} s: {ratio:.1f} times as long")
    print(f"The page has {size / 1e6:.2f} MB")
    return int(ratio > MOST_RATIO or size > MOST_BYTES)


def _seconds(job):
    command = [sys.executable, "-m", __spec__.name, str(job)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return float(printed.splitlines()[-1])


def _measure(job):
    pack, start = presets.puzzles(), time.process_time()
    if job == "solve":
        for path in pack.puzzles:
            api.solve(path)
    else:
        api.export(pack.folder, job, play=True)
    print(time.process_time() - start, flush=True)
    return 0


if __name__ == "__main__":
    leave(_measure(sys.argv[1]) if sys.argv[1:] else main())
