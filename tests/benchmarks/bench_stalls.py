"""The longest that each operator, and the redraw after it, leaves a window without an answer.

A stretch is the CPU time of all threads between two chances to redraw, such as two `Progress`.
Each tour has a new process, so it starts with nothing kept. Name tours to run only those.
The interface is imported late, since importing it is part of enabling the add-on.
"""

import os
import resource
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import CalledProcessError

from pvpp_addon.cli.main import leave
from pvpp_addon.model.progress import finish
from pvpp_addon.model.time_slices import SlicedWork
from tests.benchmarks.baseline import MOST_MEGABYTES, python

LONGEST = 1.0
WORTH_LISTING = 0.5
MARK = "> "


class Stopwatch:
    def __init__(self):
        self.longest, self._name, self._since = {}, "", 0.0

    @contextmanager
    def timing(self, name):
        self._name, self._since = name, time.process_time()
        yield
        self.lap()

    def lap(self):
        stretch, self._since = time.process_time() - self._since, time.process_time()
        self.longest[self._name] = max(self.longest.get(self._name, 0.0), stretch)

    def lapping(self, work):
        return finish(work, lambda _: self.lap())


def tours():
    from tests.benchmarks import heavy_tours
    from tests.ui import tour

    def every_operator(folder):
        for part in tour.PARTS:
            yield from part(folder)

    return {part.__name__: part for part in (every_operator, *heavy_tours.PARTS)}


def enable(stopwatch, folder):
    import bpy

    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.utils.user_resource = lambda _, path: str(folder / "home" / path)
    with stopwatch.timing("enabling the add-on"):
        from pvpp_addon.ui import registry

        registry.register()
    from pvpp_addon.blender.render import photographer
    from pvpp_addon.ui.core import work

    def advance(sliced, _seconds):
        if not sliced.is_done:
            sliced.result, sliced.is_done = stopwatch.lapping(sliced._work), True

    work.finish, SlicedWork.advance = stopwatch.lapping, advance
    # Without a window a render takes long steps. These are a window's, on one core.
    photographer._SAMPLES_AT_ONCE = photographer._SAMPLES_FOR_A_CORE


def redraw():
    import bpy

    from pvpp_addon.ui.play.window.workspace import has_screen
    from tests.ui import play_view, puzzles, screen

    puzzles.sidebar(features=None)
    screen.overlay_texts()
    if has_screen(bpy.context):
        play_view.screen()


def take_tour(name, folder, stopwatch):
    import bpy

    enable(stopwatch, folder)
    for operator, properties in tours()[name](folder):
        with stopwatch.timing(f"the redraw before {operator}"):
            redraw()
        with stopwatch.timing(operator):
            getattr(bpy.ops.pvpp, operator)(**properties)
            if bpy.context.mode != "OBJECT":
                bpy.ops.object.mode_set(mode="OBJECT")
        with stopwatch.timing(f"the redraw after {operator}"):
            redraw()


def report(name, longest):
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{MARK}{name}, in {megabytes:.0f} MB: at most {max(longest.values()):.2f} s")
    for step, seconds in longest.items():
        if seconds > WORTH_LISTING:
            print(f"{MARK}  {step}: {seconds:.2f} s {'STALLS' if seconds > LONGEST else ''}")
    return max(longest.values()) <= LONGEST and megabytes < MOST_MEGABYTES


def in_new_process(name, folder):
    try:
        printed, holds = python("-m", __spec__.name, "--here", name, folder).printed, True
    except CalledProcessError as error:
        printed, holds = error.output, False
    for line in printed.splitlines():
        if line.startswith(MARK):  # The rest is the operators' reports.
            print(line.removeprefix(MARK), flush=True)
    return holds


def main(arguments):
    if arguments[:1] == ["--here"]:
        stopwatch = Stopwatch()
        take_tour(arguments[1], Path(arguments[2]), stopwatch)
        return report(arguments[1], stopwatch.longest)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its other threads would only spin, and be counted.
    with tempfile.TemporaryDirectory() as folder:
        results = [in_new_process(name, folder) for name in arguments or tours()]
    return all(results)


if __name__ == "__main__":
    leave(int(not main(sys.argv[1:])))
