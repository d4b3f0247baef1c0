"""A look in the play view, by mouse: the search, a reflection spotted, and the catches."""

import bpy

from tests.windowed.scenarios.play_again import table

# From door S1: one in plain sight, a sliver, one in the mirror, and one hidden.
TURNS = (
    {"red-small-1": (0.9, 1.3), "red-small-2": (2.8, 2.8)},
    {"blue-small-1": (3.4, 0.6), "blue-small-2": (1.4, 4.4)},
)


def rings(window):
    ring = window.module("ui.play.tiles").Ring()
    return [tile for tile in window.screen().tiles if tile.picture == ring]


def scenario(window):
    with window.in_view():
        bpy.ops.pvpp.new_game(blue="PERSON", seed=1)
        for places in ({}, {}, *TURNS):
            for ghost, place in places.items():
                bpy.ops.pvpp.place_piece(piece=ghost, location=place)
            bpy.ops.pvpp.end_turn()
        bpy.ops.pvpp.roll_die(number=1)
        bpy.ops.pvpp.enter_play_view()
    yield from window.wait_for_play_view()
    assert window.tile("Who Is Caught?") and not rings(window) and not window.window.modal_operators

    screen, region = window.screen(), window.region()
    glass = table(window).look.sightings["blue-small-1"].ray[1]
    x, y = window.module("ui.play.cameras").project(screen.view.camera, screen.zones.whole, glass)
    scale = screen.zones.scale
    yield from window.click_on((region.x + x * scale, region.y + region.height - y * scale))
    yield from window.wait_until(lambda: rings(window))
    yield from window.wait_for_play_view()
    assert len(rings(window)) == 1  # A miss would have faded.
    yield from window.screenshot("search")

    # Installed, the preferences are Blender's own, and it knows that it must save them.
    bpy.context.preferences.is_dirty = False
    window.module("ui.preferences").change(motion=False)
    saved = bpy.context.preferences.addons["bl_ext.user_default.pvpp"].preferences
    assert not saved.motion and bpy.context.preferences.is_dirty

    yield from window.click_tile("Who Is Caught?")
    for caption in ("Caught!", "Caught in the mirror!", "Look closely: it peeks out. Caught!"):
        yield from window.wait_until(lambda caption=caption: window.tile(caption))
        yield from window.click_tile("Go On")
    yield from window.click_tile("continue_game")
    yield from window.wait_until(lambda: window.screen().view is None)
    assert len(table(window).state.boxed) == 3
