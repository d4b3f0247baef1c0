"""What live sight adds to a step of a drag, beside the same step without it and the release's."""

import re
import sys
import time
from dataclasses import replace

import bpy
import numpy as np

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.puzzle import Puzzle
from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.modes.design.settings import settings
from pvpp_addon.ui.overlay.layers import sketch_of
from tests.benchmarks.baseline import MOST_MEGABYTES, TODAY, first_release, python
from tests.blender.scenes import empty_scene, piece
from tests.puzzle.drafts import ghost, on

STEPS, ROUNDS = 30, 3
LEAST_GAIN = 2
CELLS = ("a4", "b6", "c2", "c6", "d4", "e2", "f4")


def drag(piece_id, live):
    """Median CPU seconds to move a piece to a new place and sketch the overlay."""
    settings(bpy.context).live_sight = live
    obj, times = piece(piece_id), []
    for _ in range(STEPS):
        start = time.process_time()
        obj.location.x += 0.003
        sketch_of(bpy.context)
        times.append(time.process_time() - start)
    return sorted(times)[STEPS // 2]


def main():
    """Each code runs its own benchmark in a new process, turn about."""
    command = "-m", "tests.benchmarks.bench_live_sight", "alone"
    codes = [first_release(), TODAY] * ROUNDS
    runs = [python(*command, code=code) for code in codes]
    steps = np.array([re.findall(r"([\d.]+) ms a step", run.printed) for run in runs], dtype=float)
    gains = np.median(steps[::2] / steps[1::2], axis=0)
    for line, gain in zip(runs[-1].printed.splitlines(), gains, strict=True):
        print(f"{line}, {gain:.2f} times as fast as the release")
    print(f"Memory peaks at {runs[-1].megabytes:.0f} MB")
    return gains[0] >= LEAST_GAIN and runs[-1].megabytes < MOST_MEGABYTES


def alone():
    scene, hall = empty_scene(), read(presets.halls()["lobby"])
    registry.register()
    # As during G, when the placement rules wait for the drag's end.
    watch.is_dragging = lambda _context: True
    layout = replace(hall.layout, ghosts=tuple(ghost(cell, "medium", on(cell)) for cell in CELLS))
    for doors in (DOORS[2::6], DOORS):
        build_hall(scene, replace(hall, layout=layout, puzzle=Puzzle(doors, ("table",))))
        for kind, piece_id in (("furniture", "table"), ("a ghost", CELLS[0])):
            without, live = drag(piece_id, live=False), drag(piece_id, live=True)
            print(
                f"Dragging {kind}, {len(CELLS)} ghosts, {len(doors)} doors: {live / without:.1f} "
                f"times the step without live sight, {live * 1000:.1f} ms a step"
            )
    registry.unregister()


if __name__ == "__main__":
    if "alone" in sys.argv:
        alone()
        leave(0)
    sys.exit(0 if main() else 1)
