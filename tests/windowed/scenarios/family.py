"""A round for four, for the pictures of the README and the manual."""

import bpy

from tests.windowed.scenarios.play_again import table

TURNS = (
    {"red-medium-1": (1.9, 5.1), "red-small-1": (0.9, 1.3)},
    {"orange-large-1": (3.1, 4.5)},
    {"blue-medium-1": (3.5, 2.7), "blue-small-1": (2.5, 1.5)},
    {"green-large-1": (0.5, 3.9)},
)


def scenario(window):
    window.module("ui.preferences").change(motion=False)
    yield from window.click("New Game…")
    yield from window.picture("new")
    yield from window.press("ESC")
    with window.in_view():
        bpy.ops.pvpp.new_game(orange="PERSON", blue="PERSON", green="PERSON", coach=True, seed=1)
        for places in ({}, {}, {}, {}, *TURNS):
            for ghost, place in places.items():
                bpy.ops.pvpp.place_piece(piece=ghost, location=place)
            if places is not TURNS[-1]:
                bpy.ops.pvpp.end_turn()
        bpy.ops.pvpp.enter_play_view()
    yield from window.wait_for_play_view()
    yield from window.screenshot("turn")
    yield from window.click_tile("end_turn")
    yield from window.wait_until(lambda: table(window).state.chance)
    with window.in_view():
        bpy.ops.pvpp.roll_die(number=3)
    yield from window.wait_until(lambda: window.tile("Who Is Caught?"))
    yield from window.move((420, 560))
    yield from window.wait_until(lambda: window.tile("MAGNIFIER"))
    yield from window.screenshot("look")
    assert len({ghost.partition("-")[0] for ghost in table(window).look.caught}) > 1
