"""What live sight adds to a step of a drag, beside the same step without it."""

import time
from dataclasses import replace

import bpy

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
from tests.blender.scenes import empty_scene, piece
from tests.puzzle.drafts import ghost, on

STEPS = 30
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
                f"times the step without live sight, {live * 1000:.0f} ms a step"
            )
    registry.unregister()


if __name__ == "__main__":
    main()
    leave(0)
