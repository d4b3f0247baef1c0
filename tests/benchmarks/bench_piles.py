"""`pvpp check` on piles of boxes: against the first release, and as the piles grow.

The release takes many minutes over 60 boxes that fall, so it gets fewer of those.
"""

import json
import math
import tempfile
from pathlib import Path

from pvpp_addon.cli.main import leave
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.document import Document
from tests.benchmarks.baseline import MOST_MEGABYTES, first_release, pvpp, python
from tests.rules.piles import PILES, heap, toppling_tower

SIZES = (15, 30, 60, 120)
AGAINST_THE_RELEASE = dict.fromkeys(PILES, 60) | {heap: 30, toppling_tower: 30}
LEAST_GAIN = 10
STEEPEST_GROWTH = 1.5

RULES_ALONE = """
import os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
from pvpp_addon.cli.main import leave
from pvpp_addon.rules.placement import problems
from tests.rules import piles
pile, *sizes = sys.argv[1:]
for size in (3, *map(int, sizes)):
    layout = getattr(piles, pile)(size)
    # Each pile stands elsewhere, so that nothing found for a smaller one helps it.
    layout = layout.with_poses({p.id: p.pose.shifted(y=size / 1000) for p in layout.furniture})
    start = time.process_time()
    problems(layout)
    print(time.process_time() - start)
leave(0)
"""


def holds_its_targets(pile, folder):
    size, file = AGAINST_THE_RELEASE[pile], Path(folder, "pile.pvpp")
    write(Document(pile(size)), file)
    old, new = pvpp("check", "--json", file, code=first_release()), pvpp("check", "--json", file)
    agree, gain = blamed(old) == blamed(new), old.seconds / new.seconds
    print(
        f"{pile.__name__} of {size}: {old.seconds:.1f} s at the release, {new.seconds:.2f} s today"
    )
    verdict = f"the same {len(blamed(new))} problems" if agree else "OTHER problems"
    print(f"  {gain:.0f} times faster, with {verdict}")

    grown = python("-c", RULES_ALONE, pile.__name__, *SIZES)
    times = [float(each) for each in grown.printed.split()[-len(SIZES) :]]
    power = math.log(times[-1] / times[0], SIZES[-1] / SIZES[0])
    listed = ", ".join(f"{n} in {seconds:.2f} s" for n, seconds in zip(SIZES, times, strict=True))
    peak = max(new.megabytes, grown.megabytes)
    print(f"  the rules alone: {listed}: as the power {power:.1f}, in {peak:.0f} MB", flush=True)
    return agree and gain >= LEAST_GAIN and power <= STEEPEST_GROWTH and peak < MOST_MEGABYTES


def blamed(run):
    return [(each["rule"], each["pieces"]) for each in json.loads(run.printed)["problems"]]


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = [holds_its_targets(pile, folder) for pile in PILES]
    return all(results)


if __name__ == "__main__":
    leave(int(not main()))
