"""Use as Furniture and mirror faces, through to a file, a solver's verdict and a game."""

import math

import bmesh
import bpy
import numpy as np

from pvpp_addon.blender.pieces.traits import set_traits
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.shape import Traits
from pvpp_addon.shapes.catalogue import body_of, mesh_of
from tests.blender.scenes import add_cube, corners_as_blender_shows_them, seen, select
from tests.puzzle.drafts import ghost, on
from tests.ui.puzzles import (
    designing,
    document,
    pose_of,
    put,
    reading,
    refused,
    sidebar,
)
from tests.ui.screen import overlay_texts, panels, undo_step

LONELY = document("S3 W4", ghost("boo", pose=on("c3")))


def mesh(piece_id):
    return mesh_of(reading().layout, reading().layout.piece(piece_id))


def add_screen(location, turn):
    """A plane, stretched and turned on edge, as anyone would make one."""
    bpy.ops.mesh.primitive_plane_add(size=1, location=location, rotation=(math.pi / 2, 0, turn))
    screen = bpy.context.object
    screen.name, screen.scale = "Screen", (0.9, 1.4, 1)
    return screen


def test_a_mesh_with_modifiers_is_checked_saved_solved_and_played_with(addon, tmp_path):
    designing(LONELY)
    with refused("Select a mesh of your own"):
        addon.use_as_furniture()
    stack = add_cube("Stack", (-20, 0, 0))
    stack.scale = (0.9, 0.9, 0.3)  # Too low to hide anyone, but for the array.
    array = stack.modifiers.new("Array", "ARRAY")
    array.count, array.relative_offset_displace = 4, (0, 0, 1)
    assert "Use as Furniture" in sidebar()
    addon.use_as_furniture()
    assert reading().document.puzzle.free == ("stack",) and len(mesh("stack").triangles) == 48
    set_traits(stack, Traits("Stack"))  # Not solid: it is to go over the ghost.
    addon.check_puzzle()
    addon.show_solution()
    assert "exactly one solution" in sidebar() and "Hidden" in overlay_texts()
    addon.test_play()
    addon.end_test_play()
    assert list(bpy.data.objects["Stack"].modifiers) == [array]

    path, shape = tmp_path / "stack.pvpp", mesh("stack")
    addon.save(filepath=str(path))
    assert [saved.mesh for saved in read(path).layout.shapes.values()] == [shape]
    bpy.data.objects.remove(stack)
    addon.open(filepath=str(path))
    put("stack", "c3")
    addon.am_i_hidden()
    assert "Solved!" in sidebar()

    addon.new_game(hall="CURRENT")
    addon.place_piece(piece="stack", location=(4.2, 4.4))
    assert mesh("stack") == shape and pose_of("stack").location[:2] == (4.2, 4.4)


def test_a_removed_object_is_kept_and_undo_takes_back_its_use(addon):
    designing(LONELY)
    add_cube("Box", (4.5, 4.5, 0.5))
    undo_step()
    addon.use_as_furniture()
    assert not reading().document.puzzle.free and pose_of("box")
    undo_step()
    bpy.ops.ed.undo()
    assert not reading().layout.furniture
    bpy.ops.ed.redo()
    addon.add_furniture(shape=reading().layout.piece("box").shape)
    assert mesh("box-2") == mesh("box")
    addon.remove_piece(piece="box")
    assert "Box" in bpy.data.objects and [p.id for p in reading().layout.furniture] == ["box-2"]


def test_a_plane_turned_on_edge_stays_on_edge_when_it_snaps(addon):
    designing(LONELY)
    screen = add_screen((4.2, 4.3, 0.7), 0.3)
    before = corners_as_blender_shows_them(screen)
    addon.use_as_furniture()
    assert np.allclose(corners_as_blender_shows_them(screen), before, atol=1e-5)
    put("screen", "c2")
    bounds = body_of(reading().layout, reading().layout.piece("screen")).bounds
    assert np.allclose(bounds, [(2.05, 1.5, 0), (2.95, 1.5, 1.4)], atol=1e-4)
    assert "Seen: W4" in overlay_texts()


def test_a_tilt_that_a_modifier_depends_on_becomes_the_upright_too(addon):
    designing(LONELY)
    screen = add_screen((4.2, 4.3, 0.7), 0.3)
    screen.modifiers.new("Array", "ARRAY").relative_offset_displace = (0, 1, 0)
    before, data = corners_as_blender_shows_them(screen), screen.data
    addon.use_as_furniture()
    assert screen.data == data and pose_of("screen").rotation[:2] == (0, 0)
    assert np.allclose(corners_as_blender_shows_them(screen), before, atol=1e-3)


def test_marked_faces_reflect_and_travel_in_the_file(addon, tmp_path):
    designing(document("S3", ghost("boo", pose=on("a1"))))  # In the blind wedge.
    wall = add_cube("Wall", (1.5, 3, 0.75))
    wall.scale = (2.8, 0.2, 1.5)
    addon.use_as_furniture()
    with refused("go into Edit Mode"):
        addon.mark_mirror()
    assert not seen() and "Choose Mirror Faces" in sidebar()
    select(wall)
    bpy.ops.object.editmode_toggle()
    bpy.ops.mesh.select_all(action="DESELECT")
    with refused("Select some faces"):
        addon.mark_mirror()
    faces = bmesh.from_edit_mesh(wall.data).faces
    next(face for face in faces if face.normal.y < -0.9).select = True
    addon.mark_mirror()
    assert panels()[0] == "Mirror Faces" and "Clear Mirror" in sidebar()
    assert {"Reflects this way", "In the mirror: S3"} <= {*overlay_texts()}
    addon.save(filepath=str(tmp_path / "wall.pvpp"))
    addon.mark_mirror(clear=True)
    bpy.ops.object.editmode_toggle()
    assert not seen()
    addon.open(filepath=str(tmp_path / "wall.pvpp"))
    assert seen() == {"boo"} and len(mesh("wall").mirror_faces) == 2


def test_a_text_object_is_furniture_too(addon):
    designing(LONELY)
    bpy.ops.object.text_add(location=(-20, 0, 0))
    bpy.context.object.data.extrude = 0.5
    addon.use_as_furniture()
    put("text", "d5")
    bounds = body_of(reading().layout, reading().layout.piece("text")).bounds
    assert np.allclose(bounds[:, 2], (0, 1), atol=1e-4)
