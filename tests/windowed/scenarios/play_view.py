"""The play view's workspace and input, and all the ways in which it ends."""

import math
import time

import bpy

from tests.windowed import internals


def scenario(window):
    internals.module("ui.preferences").change(motion=False)
    window.run("new_game", seed=1, blue="PERSON")
    before = users_own(window)
    ways_out = (save_and_recover, disable, quit_from_the_users_tab, disable_from_another_window)
    for part in (frame_and_idle, take_a_turn, *ways_out, undo_past_the_start):
        yield from enter(window)
        yield from part(window)
        yield from window.wait_until(lambda: users_own(window) == before)
    yield from stop_with_a_piece_in_the_hand(window)
    yield from from_a_workspace_that_edits(window)
    yield from enter(window)
    yield from two_windows(window)


def users_own(window):
    view, cube = window.area.spaces.active.region_3d, bpy.data.objects.get("Cube")
    return (
        window.window.workspace.name,
        [each.name for each in (*bpy.data.workspaces, *bpy.data.screens)],
        [area.type for area in window.window.screen.areas],
        (view.view_location[:], view.view_rotation[:], view.view_distance),
        cube and (cube.location[:], cube.select_get(), cube.mode),
    )


def enter(window):
    window.run("enter_play_view")
    yield from window.wait_for_play_view()


def pause(seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        yield


def far_cell(window):
    return math.dist(window.pixel((0, 6, 0)), window.pixel((1, 6, 0)))


def frame_and_idle(window):
    width = far_cell(window)
    assert width >= 80 and len(window.window.screen.areas) == 1
    yield from window.move_to((3, 3, 0))
    yield from window.press("WHEELDOWNMOUSE")
    assert far_cell(window) == width
    window.region().data.view_distance *= 9
    yield from window.wait_until(lambda: width / 2 < far_cell(window) < width - 1)
    yield from window.click_tile("See the whole hall again")
    assert math.isclose(far_cell(window), width, abs_tol=0.1)

    yield from window.move_to((3, 3, 0))
    yield from window.wait_for_play_view()
    draws = []
    handle = bpy.types.SpaceView3D.draw_handler_add(draws.append, (1,), "WINDOW", "POST_PIXEL")
    yield from window.move_to((2, 2, 0))
    for key in ("G", "X", "TAB", "A", "N", "RIGHTMOUSE"):
        yield from window.press(key)
    yield from pause(1)
    assert not draws and not window.window.modal_operators and (yield from window.answers())
    yield from window.press("V")
    assert draws and window.pixel((6, 3, 0))[1] < window.pixel((0, 3, 0))[1]
    bpy.types.SpaceView3D.draw_handler_remove(handle, "WINDOW")
    yield from window.leave_play_view()


def take_a_turn(window):
    armchair = window.reading().layout.piece("armchair").pose
    yield from window.click_at(armchair.shifted(z=0.3).location)
    yield from window.move_to((1, 1, 0))
    yield from window.click_tile("End Turn")  # It was only carried there.
    assert internals.held() and internals.play_state().cue and not internals.replayed_moves()
    yield from window.screenshot("cue")
    yield from window.click_at((1, 1, 0))
    assert not internals.held() and window.reading().layout.piece("armchair").pose != armchair

    yield from window.move(window.tile_pixel(window.tile("end_turn")))
    for value in ("PRESS", "RELEASE") * 2:
        window._send("LEFTMOUSE", value)
    yield from window.wait_until(internals.replayed_moves)
    assert len(internals.replayed_moves()) == 1, "A double click passed for the next player"
    yield from window.press("RET")
    assert len(internals.replayed_moves()) == 2

    yield from window.wait_until(lambda: window.tile("place_piece"))
    ghost = window.tile("place_piece").action.properties["piece"]
    yield from window.move(window.tile_pixel(window.tile("place_piece", piece=ghost)))
    yield from window.down("LEFTMOUSE")
    yield from window.move_to((5, 0.5, 0))
    yield from window.up("LEFTMOUSE")
    assert not internals.held() and window.reading().layout.piece(ghost).pose
    yield from window.undo()
    assert window.reading().layout.piece(ghost).pose is None and window.is_in_play_view()
    yield from window.leave_play_view()


def save_and_recover(window):
    path = str(window.folder / "playing.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    bpy.ops.preferences.addon_disable(module=internals.EXTENSION)
    yield from window.settle()
    bpy.ops.wm.open_mainfile(filepath=path)
    yield from window.settle()
    assert window.area.spaces.active.show_object_viewport_mesh, "Nothing shows without the add-on"
    bpy.ops.preferences.addon_enable(module=internals.EXTENSION)
    yield from window.wait_for_play_view()
    bpy.ops.wm.recover_auto_save(filepath=path)
    yield from window.settle()
    yield from window.wait_for_play_view()
    assert not window.area.spaces.active.show_object_viewport_mesh
    yield from window.leave_play_view()


def disable(window):
    bpy.ops.preferences.addon_disable(module=internals.EXTENSION)
    yield from window.wait_until(lambda: len(window.window.screen.areas) > 1)
    bpy.ops.preferences.addon_enable(module=internals.EXTENSION)


def quit_from_the_users_tab(window):
    """Our workspace then ends while theirs is on show."""
    window.window.workspace = bpy.data.workspaces["Layout"]
    yield from window.wait_until(lambda: not window.is_in_play_view())
    window.run("leave_mode")
    yield from window.wait_until(lambda: "Play View" not in bpy.data.workspaces, seconds=30)
    assert "Layout" in bpy.data.workspaces
    window.run("new_game", seed=1, blue="PERSON")


def disable_from_another_window(window):
    """That of the preferences, which belongs to our workspace for as long as it is open."""
    with window.in_view():
        bpy.ops.screen.userpref_show("INVOKE_DEFAULT")
    yield from window.settle()
    _, preferences = bpy.context.window_manager.windows
    window.area.spaces.active.show_region_header = True  # So that every play view is put in order.
    yield from window.wait_until(lambda: not window.area.spaces.active.show_region_header)
    with bpy.context.temp_override(window=preferences):
        bpy.ops.preferences.addon_disable(module=internals.EXTENSION)
    yield from window.wait_until(lambda: len(window.window.screen.areas) > 1)
    assert [area.type for area in preferences.screen.areas] == ["PREFERENCES"]
    with bpy.context.temp_override(window=preferences):
        bpy.ops.wm.window_close()
    bpy.ops.preferences.addon_enable(module=internals.EXTENSION)


def undo_past_the_start(window):
    window.run("leave_mode")
    window.run("new_game", seed=1)
    yield from window.undo()


def stop_with_a_piece_in_the_hand(window):
    """That is an undo step of its own, as with an empty hand."""
    window.run("start_puzzle", filepath=str(internals.puzzle_files()[2]))
    window.run("place_piece", piece="trolley", location=(2.5, 2.5))
    placed = window.reading().layout
    yield from enter(window)
    yield from window.click_tile("place_piece", piece="trolley")
    yield from window.click_tile("Menu")
    assert internals.held()
    yield from window.click_tile("leave_mode")
    yield from window.wait_until(lambda: "Play View" not in bpy.data.workspaces)
    yield from window.undo()
    assert window.reading().layout == placed


def from_a_workspace_that_edits(window):
    """Blender changes to a workspace's own mode on the way in."""

    def go_to(name):
        window.window.workspace = bpy.data.workspaces[name]
        yield from window.wait_until(lambda: window.window.workspace.name == name, seconds=30)

    window.window.view_layer.objects.active = cube = bpy.data.objects["Cube"]
    yield from go_to("Modeling")
    with window.in_view():
        bpy.ops.object.mode_set(mode="OBJECT")
    window.run("new_game", seed=1)
    yield from enter(window)
    yield from go_to("Layout")
    yield from go_to("Play View")
    assert cube.mode == "OBJECT"
    bpy.data.workspaces["Modeling"].name = "Workshop"
    yield from window.leave_play_view()
    assert (window.window.workspace.name, cube.mode) == ("Workshop", "OBJECT")


def two_windows(window):
    with window.in_view():
        bpy.ops.wm.window_new_main()
    yield from window.settle()
    _, second = bpy.context.window_manager.windows
    window.run("leave_play_view")
    yield from window.wait_until(lambda: "Play View" not in bpy.data.workspaces, seconds=30)
    assert second.workspace == window.window.workspace
