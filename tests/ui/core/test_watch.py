"""The cached reading is never stale, and costs nothing without a hall."""

import bpy
import pytest

from pvpp_addon.blender.appearance.materials import MIRROR_KEY
from pvpp_addon.blender.scene import snapshot
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scene.status import update_status
from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.ui.core import watch
from tests.blender.scenes import SMALL_HALL, add_cube, empty_scene, piece, reopened
from tests.ui.screen import undo_step


def current():
    return watch.current(bpy.context)


@pytest.fixture
def hall(addon):
    assert current() is None
    build_hall(bpy.context.scene, SMALL_HALL)
    assert current().document == SMALL_HALL


def test_it_follows_every_kind_of_edit(hall):
    def move_unseen():
        piece("screen").location.x += 1

    def make_mirror():
        material = piece("screen").data.materials[0]
        material[MIRROR_KEY] = True
        material.update_tag()

    def animate():
        for frame, y in ((1, 3), (9, 5)):
            piece("red-small-1").location.y = y
            piece("red-small-1").keyframe_insert("location", frame=frame)
        current()
        bpy.context.scene.frame_set(5)

    assert current() is current()
    piece("screen").hide_viewport = True
    for edit in (
        move_unseen,
        make_mirror,
        animate,
        lambda: piece("table").modifiers.new("Array", "ARRAY"),
        lambda: bpy.data.objects.remove(piece("mirror")),
    ):
        before = current().layout
        edit()
        assert before != current().layout == read_hall(bpy.context.scene).layout, edit
    update_status(hall_root(bpy.context.scene), move=2)
    assert current().status.move == 2
    bpy.data.objects.remove(hall_root(bpy.context.scene))
    assert current() is None


def test_an_edit_that_comes_with_a_move_is_not_missed(hall):
    def reshape(obj):
        obj.data.vertices[0].co.z += 0.1
        obj.data.update()

    def fade(obj):
        for material in obj.data.materials:
            material.node_tree.nodes[0].inputs["Alpha"].default_value = 0.1

    for edit, obj in ((reshape, piece("mirror")), (fade, piece("table"))):
        obj.location.x += 0.1
        before = current().layout.shapes
        obj.location.x += 0.1
        edit(obj)
        assert before != current().layout.shapes == read_hall(bpy.context.scene).layout.shapes


def test_it_follows_undo_redo_and_load(hall, tmp_path):
    undo_step()
    piece("screen").location.x = 1
    moved = current().layout
    undo_step()
    bpy.ops.ed.undo()
    assert current().document == SMALL_HALL
    bpy.ops.ed.redo()
    assert current().layout == moved
    reopened(tmp_path / "hall.blend")
    assert current().layout == moved
    empty_scene()
    assert current() is None
    with bpy.data.libraries.load(str(tmp_path / "hall.blend")) as (there, here):
        here.objects = there.objects
    for obj in here.objects:
        bpy.context.scene.collection.objects.link(obj)
    assert current().layout == moved


def test_it_follows_a_hall_whose_collection_is_excluded(hall):
    bpy.context.view_layer.layer_collection.children[0].exclude = True
    assert current().document == SMALL_HALL
    update_status(hall_root(bpy.context.scene), move=2)
    assert current().status.move == 2


def test_a_piece_renders_as_soon_as_the_user_drags_it_in(hall):
    piece("mirror").location = (1, 1, 0)
    bpy.context.view_layer.update()
    assert not piece("mirror").hide_render


def test_nothing_is_changed_during_a_render(hall, monkeypatch):
    monkeypatch.setattr(watch, "_is_rendering", lambda: True)
    piece("mirror").location = (1, 1, 0)
    assert current().layout.piece("mirror").pose
    assert piece("mirror").hide_render


def test_without_a_hall_edits_and_playback_never_search_the_scene(addon, monkeypatch):
    cube = add_cube("Cube", (0, 0, 0))
    assert current() is None
    searches = []
    monkeypatch.setattr(watch, "find_root", searches.append)
    for frame in range(5):
        cube.location.x += 1
        bpy.context.view_layer.update()
        bpy.context.scene.frame_set(frame)
        assert current() is None
    assert searches == []


def test_it_follows_the_material_of_a_piece_that_is_disabled(addon):
    build_hall(bpy.context.scene, SMALL_HALL)
    paint = piece("screen").active_material = bpy.data.materials.new("Paint")
    paint.use_nodes = piece("screen").hide_viewport = True
    before = current().layout
    paint.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.1
    assert current().layout == read_hall(bpy.context.scene).layout != before


def test_a_drag_reads_only_the_piece_that_moves(hall, monkeypatch):
    piece("screen").location.x += 0.1
    current()
    read, read_piece = [], snapshot.read_piece
    monkeypatch.setattr(
        snapshot, "read_piece", lambda *it, **how: read.append(it[0]) or read_piece(*it, **how)
    )
    piece("table").location.x += 0.1
    current()
    assert read == ["table"]


@pytest.mark.parametrize("tie", ["none", "hidden", "child", "constraint", "loose"])
def test_it_follows_a_piece_that_moves_along_with_another_object(hall, tie):
    table, screen = piece("table"), piece("screen")
    movers = [table, screen, hall_root(bpy.context.scene)]
    if tie == "hidden":
        screen.hide_set(True)
    elif tie == "child":
        screen.parent = table
        screen.matrix_parent_inverse = table.matrix_basis.inverted()
    elif tie == "constraint":
        screen.constraints.new("COPY_ROTATION").target = table
    elif tie == "loose":
        screen.parent = None
    for mover in movers * 2:
        current()
        mover.location.x += 0.05
        mover.rotation_euler.z += 0.05
        assert current().layout == read_hall(bpy.context.scene).layout, mover.name
