"""A game in a Blender with more than one view, and more than one scene."""

import bpy

from tests.windowed.scenarios.game import held, table

# The slowest of the benchmark's, so that the work outlasts the next action.
SLOW_SEED = 8


def run(window, operator, **properties):
    """As its button would."""
    with window.in_view():
        operator("INVOKE_DEFAULT", True, **properties)
    yield from window.settle()


def has_ceiling():
    return not bpy.data.objects["Upper Storey"].hide_viewport


def views(window):
    return [area for area in window.window.screen.areas if area.type == "VIEW_3D"]


def scenario(window):
    pvpp = bpy.ops.pvpp
    with window.in_view():
        pvpp.new_game(blue="PERSON", coach=True, seed=1)
        pvpp.end_turn()
        pvpp.end_turn()
        for ghost, x in (("red-large-1", 1), ("blue-large-1", 5)):
            pvpp.place_piece(piece=ghost, location=(x, 0.5))
            pvpp.end_turn()
        bpy.ops.ed.undo_push()
    yield from leave_the_look(window)
    yield from look_beside_another_view(window)
    yield from carry_a_piece_off(window)
    yield from leave_work_behind(window)


def leave_the_look(window):
    space, scene = window.area.spaces.active, window.window.scene.name
    yield from run(window, bpy.ops.pvpp.roll_die)
    assert has_ceiling() and not space.overlay.show_outline_selected
    yield from window.undo()
    assert space.region_3d.view_perspective == "PERSP" and space.overlay.show_outline_selected

    yield from run(window, bpy.ops.pvpp.roll_die)
    window.window.scene = bpy.data.scenes.new("Other")
    yield from window.wait_until(lambda: not has_ceiling())
    window.window.scene = bpy.data.scenes[scene]


def look_beside_another_view(window):
    with window.in_view():
        bpy.ops.screen.area_split(direction="VERTICAL", factor=0.3)
    yield from window.settle()
    spaces = [area.spaces.active for area in views(window)]
    for space in spaces:  # Both were at the keyhole, and the user orbits out.
        space.region_3d.view_perspective = "PERSP"
    yield from window.wait_until(lambda: all(s.overlay.show_cursor for s in spaces), seconds=30)
    assert not any(space.use_local_camera for space in spaces)
    yield from run(window, bpy.ops.pvpp.show_move, number=len(table(window).moves))
    assert not has_ceiling(), "It hides the hall in the other view"
    with bpy.context.temp_override(window=window.window, area=views(window)[1]):
        bpy.ops.pvpp.continue_game()
    assert {area.spaces.active.region_3d.view_perspective for area in views(window)} == {"PERSP"}


def carry_a_piece_off(window):
    first = window.window.scene
    with window.in_view():
        bpy.ops.scene.new(type="FULL_COPY")
    copy, window.window.scene = window.window.scene, first
    yield from run(window, bpy.ops.pvpp.place_piece, piece="table")
    yield from window.move_to((3, 3, 0))
    assert table(window).changed == ("table",)
    for scene in (copy, first):
        window.window.scene = scene
        yield from window.move_to((3, 2.5, 0))
        assert held(window) is None and not table(window).changed


def leave_work_behind(window):
    """A result goes to no other scene, and not past Edit Mode's own undo."""
    work = window.module("ui.core.work")
    window.window.scene = bpy.data.scenes.new("Empty")
    yield from run(window, bpy.ops.pvpp.generate_puzzle, level=4, seed=SLOW_SEED)
    assert work.progress()
    window.window.scene = bpy.data.scenes["Other"]
    yield from window.wait_for_work()
    assert window.reading() is None

    with window.in_view():
        bpy.ops.mesh.primitive_cube_add()
    yield from run(window, bpy.ops.pvpp.generate_puzzle, level=4, seed=SLOW_SEED)
    assert work.progress()
    yield from run(window, bpy.ops.object.editmode_toggle)
    yield from window.wait_for_work()
    assert window.reading() is None
