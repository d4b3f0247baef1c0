"""A newcomer on a slow machine: a turn's events come in one burst, and Quit Game leaves nothing."""

import math
import subprocess
import time

import bpy

from tests.windowed import internals
from tests.windowed.scenarios.play_view import users_own


def scenario(window):
    internals.module("ui.preferences").change(motion=False)
    before = users_own(window), bpy.data.objects.keys()
    yield from start(window)
    for part in (turn_in_a_burst, second_click_on_a_card, stop_work, go_back_and_quit):
        yield from part(window)
    yield from window.wait_until(lambda: (users_own(window), bpy.data.objects.keys()) == before)
    assert "Build Hall" in (yield from window.panel_text())
    yield from window.screenshot("after")
    yield from window.undo()
    with window.in_view():
        assert internals.mode() == "game"


def start(window):
    with window.in_view():
        bpy.ops.pvpp.play_now("INVOKE_DEFAULT", True)
    yield from window.wait_for_play_view()
    window.run("new_game", seed=1, blue="PERSON")
    yield from window.settle()


def burst(window, *pixels):
    """Click them all while Blender is busy with one frame."""
    commands = ["xdotool"]
    for x, y in pixels:
        commands += ["mousemove", round(x), round(window.window.height - 1 - y)]
        commands += ["mousedown", 1, "mouseup", 1]
    waiting = [list(map(str, commands))]

    def draw_slowly():
        if waiting:
            subprocess.run(waiting.pop(), check=True, timeout=60)
            time.sleep(0.5)

    handle = bpy.types.SpaceView3D.draw_handler_add(draw_slowly, (), "WINDOW", "POST_PIXEL")
    window.area.tag_redraw()
    yield from window.wait_until(lambda: not waiting)
    bpy.types.SpaceView3D.draw_handler_remove(handle, "WINDOW")
    yield from window.settle()


def turn_in_a_burst(window):
    armchair = window.reading().layout.piece("armchair").pose
    main = window.tile_pixel(window.tile("end_turn"))
    taken, put = armchair.shifted(z=0.3).location, (1, 1, 0.3)
    yield from burst(window, window.pixel(taken), window.pixel(put), main)
    moved = window.reading().layout.piece("armchair").pose
    assert math.dist(moved.location[:2], put[:2]) < 0.5, moved
    assert len(internals.replayed_moves()) == 1 and not internals.play_state().cue
    yield from window.press("RET")

    yield from window.wait_until(lambda: window.tile("place_piece", piece="red-small-1"))
    places = {"red-small-1": (5.5, 0.5, 0), "red-small-2": (2.5, 0.5, 0)}
    pixels = [
        pixel
        for ghost, place in places.items()
        for pixel in (
            window.tile_pixel(window.tile("place_piece", piece=ghost)),
            window.pixel(place),
        )
    ]
    yield from burst(window, *pixels, main)
    for ghost, place in places.items():
        assert math.dist(window.reading().layout.piece(ghost).pose.location, place) < 0.2
    assert len(internals.replayed_moves()) == 3 and not internals.held()


def second_click_on_a_card(window):
    window.run("new_game", seed=1, blue="PERSON")
    yield from window.settle()
    card = window.tile("place_piece", piece="table")
    yield from window.click_tile("place_piece", piece="table")
    yield from window.wait_until(lambda: not internals.is_echo(*card.rect.centre))
    yield from window.press("LEFTMOUSE")
    assert internals.held() and internals.play_state().cue
    window.region().data.view_distance *= 1.1
    yield from window.screenshot("held")
    yield from window.press("ESC")


def stop_work(window):
    """A hint is too quick to be caught, so today's puzzle is made to take for ever."""

    def endless(day):
        model = internals.module("model")
        while True:
            yield model.Progress(model.Message("Thinking"), 0.5)

    internals.module("ui.modes.solve.browsing").daily.puzzle_of = endless
    window.run("new_game", seed=1, blue="PERSON")
    with window.in_view():
        bpy.ops.pvpp.daily_puzzle("INVOKE_DEFAULT", True)
    yield from window.wait_until(lambda: window.tile("stop"))
    yield from window.screenshot("work")
    yield from window.press("ESC")
    yield from window.wait_until(lambda: not internals.is_working() and not window.tile("stop"))


def go_back_and_quit(window):
    yield from window.leave_play_view()
    yield from window.wait_until(lambda: window.region().data.view_location.x > 5)
    window.run("enter_play_view")
    yield from window.wait_for_play_view()
    yield from window.click_tile("Menu")
    yield from window.click_tile("Quit Game")
