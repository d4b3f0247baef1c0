"""For bench_play_view: CPU time from a move of the mouse to its picture."""

import time
from pathlib import Path

import bpy
import gpu
import numpy as np

from tests.windowed import internals

PUZZLE = Path(__file__).parents[3] / "presets" / "puzzles" / "60-the-stroke-of-midnight.pvpp"
PATH = [(2.5, 1.5, 0), (3.5, 1.5, 0), (3.5, 2.5, 0), (2.5, 2.5, 0)]
ROUNDS = 2
MEASURES = ("the whole step", "the add-on's drawing of its dearest frame")
MOST = 2


def scenario(window):
    preferences = internals.module("ui.preferences")
    preferences.change(motion=False, sound=False)
    window.run("start_puzzle", filepath=str(PUZZLE))
    window.run("enter_play_view")
    yield from window.wait_for_play_view()
    ratios, frames = [], timed_frames()
    for piece in ("armchair", "orange-medium-1"):
        yield from window.click_tile("place_piece", piece=piece)
        yield from window.move_to(PATH[-1])
        times = {False: [], True: []}
        for covered in (True, False) * ROUNDS:
            preferences.change(covered_keyholes=covered)
            for point in PATH:
                times[covered].append((yield from step(window, piece, point, frames)))
            assert live_keyholes(window) == (0 if covered else 4)
        as_set = yield from step_with_default_smoothing(window, piece, frames)
        yield from window.screenshot(piece)
        yield from window.click_at(PATH[0])
        live, without = (np.median(times[covered], axis=0) for covered in (False, True))
        ratios += list(live / without)
        print(f"Dragging {piece} with four live keyholes, against the same without them:")
        for name, cost, ratio in zip(MEASURES, live, live / without, strict=True):
            print(f"  {name}: {ratio:.2f} times, {cost * 1000:.0f} ms")
        print("  with Blender's own anti-aliasing: {:.0f} ms, frames: {}".format(*as_set))
    assert max(ratios) <= MOST


def timed_frames():
    """A list that gets the CPU time of the add-on's drawing in each frame."""
    frames = []

    def lap(is_start):
        gpu.state.active_framebuffer_get().read_color(0, 0, 1, 1, 4, 0, "UBYTE")  # Waits for it.
        frames.append(time.process_time() - (0 if is_start else frames.pop()))

    bpy.types.SpaceView3D.draw_handler_add(lap, (True,), "WINDOW", "POST_VIEW")
    bpy.types.SpaceView3D.draw_handler_add(lap, (False,), "WINDOW", "POST_PIXEL")
    return frames


def step(window, piece, point, frames):
    def drawn_pose():
        return window.screen().stage.layout.piece(piece).pose

    before, start = drawn_pose(), time.process_time()
    frames.clear()
    yield from window.move_to(point)
    yield from window.wait_until(lambda: drawn_pose() != before)
    return time.process_time() - start, max(frames)


def step_with_default_smoothing(window, piece, frames):
    """Its milliseconds and its frames, until Blender has ended its smoothing."""
    system = bpy.context.preferences.system
    system.viewport_aa = "8"  # As Blender comes.
    yield from rest(window, frames)
    start = time.process_time()
    yield from step(window, piece, PATH[0], frames)
    yield from rest(window, frames)
    cost = (time.process_time() - start) * 1000, len(frames)
    window.draw_plainly()
    return cost


def rest(window, frames):
    count = None
    while count != len(frames):
        count = len(frames)
        yield from window.settle()


def live_keyholes(window):
    peek = internals.module("ui.play.stage").Peek
    return sum(isinstance(tile.picture, peek) for tile in window.screen().tiles)
