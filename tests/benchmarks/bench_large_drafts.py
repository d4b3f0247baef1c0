"""Check Puzzle on drafts that are too large to search, against the first release's.

Each check runs in a new process, and is timed from the click to the answer. Then Keep Searching is
pressed on a draft whose steps are nearly all sight's, as it is sight's answers that pile up.
`bench_large_drafts N` presses it N times.
"""

import json
import sys
import tempfile
from pathlib import Path

from pvpp_addon.cli.main import leave
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import Document
from pvpp_addon.puzzle.solver.solutions import FIRST_STEPS
from tests.benchmarks import baseline
from tests.puzzle.drafts import draft, ghost, piece, too_large

LEAST_RATIO = 10
LONGEST_STEP = 0.5
KEPT_UP = draft(
    "E3 E6 S6 S5",
    *map(piece, ("armchair", "desk", "mirror", "trolley", "piano")),
    *(ghost(f"g{n}", size) for n, size in enumerate(("small", "large", "medium") * 2)),
)

CLICK = """
import json, os, sys, time
import bpy
from pvpp_addon.ui import registry

registry.register()
bpy.ops.pvpp.open(filepath=sys.argv[1], show_solution=True)
start = time.process_time()
bpy.ops.pvpp.check_puzzle(**json.loads(sys.argv[2]))
print(json.dumps(time.process_time() - start), flush=True)
os._exit(0)
"""

KEEP_SEARCHING = """
import itertools, json, os, sys, time
import bpy
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import finish
from pvpp_addon.puzzle.analysis.review import Check
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.solver.solutions import FIRST_STEPS, STEP_LIMIT, Limits

document = read(sys.argv[1])
check, marks = Check(Draft(document.layout, document.puzzle)), [time.process_time()]
for steps in [FIRST_STEPS] + [STEP_LIMIT] * int(sys.argv[2]):
    work = check.review(Limits(check.steps + steps, gives_up=steps == FIRST_STEPS))
    found = finish(work, lambda _: marks.append(time.process_time()))
marks.append(time.process_time())
longest = max(end - start for start, end in itertools.pairwise(marks))
print(json.dumps([longest, [str(each) for each in found.messages]]), flush=True)
os._exit(0)
"""


def last_line(run):
    return json.loads(run.printed.splitlines()[-1])


def saved(each, file):
    write(Document(each.layout, puzzle=each.puzzle), file)
    return file


def is_quick(name, file):
    before = last_line(baseline.python("-c", CLICK, file, "{}", code=baseline.first_release()))
    now = last_line(baseline.python("-c", CLICK, file, json.dumps({"steps": FIRST_STEPS})))
    print(f"{name}: {now:.1f} s against {before:.1f} s, {before / now:.1f} times faster")
    return is_light(file, 0) and before / now >= LEAST_RATIO


def is_light(file, presses):
    longest, messages = last_line(run := baseline.python("-c", KEEP_SEARCHING, file, presses))
    print(f"Keep Searching {presses} times: {run.megabytes:.0f} MB, longest step {longest:.2f} s")
    print(*(f"  {message}" for message in messages), sep="\n", flush=True)
    return longest <= LONGEST_STEP and run.megabytes < baseline.MOST_MEGABYTES


def main(presses=1):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "draft.pvpp")
        holds = [is_quick(name, saved(each, file)) for name, each in too_large().items()]
        holds.append(is_light(saved(KEPT_UP, file), presses))
    return int(not all(holds))


if __name__ == "__main__":
    leave(main(*sys.argv[1:]))
