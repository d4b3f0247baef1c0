"""Use as Furniture takes a model as an import leaves it, and the model stays the user's."""

import math
import runpy
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import MIRROR_KEY, node_tree_of
from pvpp_addon.blender.exports import second_blender
from pvpp_addon.blender.own_models.describing import readable
from pvpp_addon.blender.own_models.simplifying import simplified
from pvpp_addon.blender.pieces.parking import parking_poses
from pvpp_addon.blender.pieces.shelf import shelved_models
from pvpp_addon.blender.pieces.traits import set_traits, traits_of
from pvpp_addon.formats import limits
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.geometry.body import Body
from pvpp_addon.model import Cell
from pvpp_addon.puzzle.grid.spots import cell_names, spot_of
from pvpp_addon.shapes.catalogue import mesh_of
from pvpp_addon.ui.modes.design.editing import pins_of
from pvpp_addon.ui.modes.design.own_furniture import adopting
from pvpp_addon.ui.modes.design.shelf import panel as shelf_panel
from pvpp_addon.ui.placing import hand
from tests.blender.scenes import add_cube, piece, seen, select
from tests.ui.puzzles import pose_of, put, reading, refused, sidebar
from tests.ui.screen import undo_step

AWAY = (0, -9, 0)


@pytest.fixture
def draft(addon):
    addon.new_puzzle()
    return addon


def ids():
    return [each.id for each in reading().layout.furniture]


def mesh(piece_id):
    return mesh_of(reading().layout, reading().layout.piece(piece_id))


def bounds(piece_id):
    pose = pose_of(piece_id) or parking_poses(reading().layout)[piece_id]
    return Body(mesh(piece_id), pose).bounds


def size(piece_id):
    return np.ptp(bounds(piece_id), axis=0)


def empty(name, location=AWAY):
    bpy.ops.object.empty_add(location=location)
    bpy.context.object.name = name
    return bpy.context.object


def child(name, parent, location=(0, 0, 0)):
    obj = add_cube(name, location)
    obj.parent = parent
    return obj


def paint(obj, colour=(1, 0.3, 0, 1)):
    material = bpy.data.materials.new("Paint")
    material.diffuse_color = colour
    obj.data.materials.clear()
    obj.data.materials.append(material)
    return material


def tower():
    """As an FBX comes: its y is up, in centimetres. It is 1 by 1 on the floor, and 2 high."""
    root = empty("tower")
    root.rotation_euler.x, root.scale = math.pi / 2, (0.01,) * 3
    base = child("base", root, (0, 50, 0))
    base.scale = (100,) * 3
    joint = empty("joint", (0, 1, 0))
    joint.parent = base
    return root, base, child("top", joint)


def test_any_member_stands_for_its_model_which_keeps_its_way_up_and_its_meshes(draft):
    root, base, top = tower()
    child("cutter", root).hide_render = True
    data = base.data
    select(top)
    draft.use_as_furniture(cells=1)
    put("tower", "c3")
    assert piece("tower") == root and base.data == data
    assert np.allclose(bounds("tower"), [(2.05, 2.05, 0), (2.95, 2.95, 1.8)], atol=1e-3)
    assert math.isclose(root.rotation_euler.x, math.pi / 2, abs_tol=1e-5)


def test_a_selected_parent_and_child_leave_the_rest_of_a_set_alone(draft):
    chest = child("chest", props := empty("props"))
    child("barrel", props, (3, 0, 0))
    child("lid", chest, (0, 0, 1))
    chest.select_set(True)
    draft.use_as_furniture()
    assert ids() == ["chest"] and len(mesh("chest").triangles) == 24


def test_a_script_may_set_only_the_active_object(draft):
    wanted, _ = add_cube("wanted", AWAY), add_cube("selected", AWAY)
    bpy.context.view_layer.objects.active = wanted
    draft.use_as_furniture()
    assert ids() == ["wanted"]


def test_a_collection_instance_brings_its_credit(draft):
    cube, kit = add_cube("cube", (0, 0, 0)), bpy.data.collections.new("kit")
    cube.users_collection[0].objects.unlink(cube)
    kit.objects.link(cube)
    cube.scale = (1, 2, 0.5)
    kit.asset_mark()
    kit.asset_data.author, kit.asset_data.license = "Ada", "CC0"
    bench = empty("park_bench.001")
    bench.instance_type, bench.instance_collection = "COLLECTION", kit
    bench.rotation_mode, bench.rotation_quaternion = "QUATERNION", (0.5**0.5, 0.5**0.5, 0, 0)
    draft.use_as_furniture(cells=2)
    assert np.allclose(size("park_bench.001"), np.array([1, 0.5, 2]) * 2.9 / 2, atol=1e-3)
    assert (traits_of(bench).name, traits_of(bench).credit) == ("Park bench", "Ada, CC0")
    assert "Park bench" in sidebar() and "park_bench" not in sidebar()


def test_several_models_wait_apart_and_lights_do_not_count(draft):
    models = [add_cube(name, (0, 0, 0)) for name in "abcde"]
    bpy.ops.object.light_add()
    for model in models:
        model.select_set(True)
    draft.use_as_furniture(cells=2)
    assert list(reading().document.puzzle.free) == ids() == list("abcde")
    assert [traits_of(model).name for model in models] == list("ABCDE")
    for first, second in ("ab", "bc", "cd", "de", "ae"):
        (low, high), (other_low, other_high) = bounds(first), bounds(second)
        assert ((high < other_low) | (other_high < low)).any()
    assert np.allclose([model.location for model in models], [bounds(k).mean(0) for k in "abcde"])


@pytest.mark.parametrize(("cells", "height", "taken"), [(0, 0, 4), (0, 2, 4), (1, 2, 1)])
def test_a_model_in_the_hall_stays_there_on_the_floor(draft, cells, height, taken):
    add_cube("crate", (2.2, 2.2, height))
    draft.use_as_furniture(cells=cells)
    layout = reading().layout
    assert not reading().document.puzzle.free and abs(bounds("crate")[0, 2]) < 1e-3
    assert len(cell_names(layout, layout.piece("crate"))) == taken


def test_parts_come_and_go_and_outlive_their_piece(draft):
    root, base, top = tower()
    draft.use_as_furniture()
    flag = child("flag", top, (0, 1, 0))
    assert math.isclose(size("tower")[2], 3, abs_tol=1e-3) and flag.hide_render
    flag.parent = None
    assert math.isclose(size("tower")[2], 2, abs_tol=1e-3) and not flag.hide_render
    hand.take(bpy.context, "tower")
    hand.let_go()
    bpy.ops.object.duplicate()
    assert ids() == ["tower", "tower-2"] and np.allclose(size("tower-2"), (1, 1, 2), atol=1e-3)
    bpy.data.objects.remove(root)
    assert ids() == ["tower-2"] and not base.hide_render and not top.keys()


def test_fading_and_the_cloth_reach_parts(draft):
    _, base, top = tower()
    wood, glass = paint(base), paint(top)
    glass[MIRROR_KEY] = True
    draft.use_as_furniture(cells=1)
    draft.add_ghost()
    hand.take(bpy.context, reading().layout.ghosts[0].id)
    assert wood.diffuse_color[3] < 0.5
    hand.let_go()
    put("tower", "c3")
    draft.new_game(hall="CURRENT", covered_mirror=True)
    assert wood.diffuse_color[3] == 1 and top.material_slots[0].material != glass


@pytest.mark.parametrize("scale", [(0.02, 0.01, 0.013), (-0.01, 0.01, 0.01)])
def test_put_back_undoes_a_scale_and_leaves_new_paint(draft, scale):
    root, base, _ = tower()
    draft.use_as_furniture(cells=1)
    put("tower", "c3")
    draft.new_game(hall="CURRENT")
    before = mesh("tower")
    root.scale, blue = scale, paint(base, (0, 0, 1, 1))
    draft.put_back()
    assert piece("tower") == root and mesh("tower") == before and base.active_material == blue
    assert np.allclose(root.scale, 0.009)


def test_put_back_gives_an_upright_model_its_plain_scale_again(draft):
    bpy.ops.mesh.primitive_monkey_add(location=AWAY)
    head = bpy.context.object
    draft.use_as_furniture(cells=1)
    draft.new_game(hall="CURRENT")
    scale = head.scale.copy()
    head.scale *= 1.3
    draft.put_back()
    assert head.scale == scale and head.matrix_parent_inverse.is_identity


def test_a_part_moved_in_test_play_goes_back(draft):
    draft.toggle_door(door="S3")
    draft.add_ghost()
    put("red-small-1", "e5")
    root, _, top = tower()
    draft.use_as_furniture(cells=1)
    draft.test_play()
    top.location.x = 0.3
    draft.restore_puzzle()
    assert piece("tower") == root and top.location.x == 0


def test_put_back_keeps_the_object_and_shelves_an_edit_of_its_mesh(draft):
    crate = add_cube("crate", (2.5, 2.5, 0.5))
    material = paint(crate)
    draft.use_as_furniture()
    draft.new_game(hall="CURRENT")
    before, edited = mesh("crate"), crate.data
    edited.vertices[0].co.x -= 0.2
    edited.update()
    draft.put_back()
    assert piece("crate") == crate and mesh("crate") == before and crate.active_material == material
    assert [model.data for model in shelved_models(bpy.context.scene)] == [edited]


def test_like_models_keep_their_own_clear_faces_in_a_game_whatever_their_materials_become(draft):
    alphas = []
    for x, alpha in ((1.5, 1.0), (3.5, 0.1)):
        tree = node_tree_of(paint(add_cube("crate", (x, 2.5, 0.5))))
        shader = tree.nodes.new("ShaderNodeBsdfPrincipled")
        tree.links.new(shader.outputs[0], tree.nodes.new("ShaderNodeOutputMaterial").inputs[0])
        alphas.append(shader.inputs["Alpha"])
        alphas[-1].default_value = alpha
        draft.use_as_furniture()
    draft.new_game(hall="CURRENT")
    alphas[0].default_value, alphas[1].default_value = 0.1, 1.0
    draft.end_turn()
    assert [len(mesh(key).clear_faces) for key in ids()] == [0, 12]


def test_reopening_finds_the_users_object_unless_it_looks_different(draft, tmp_path):
    root, base, _ = tower()
    paint(base)
    draft.use_as_furniture(cells=1)
    path, saved = str(tmp_path / "tower.pvpp"), mesh("tower")
    draft.save(filepath=path)
    root.scale *= 2
    draft.open(filepath=path, show_solution=True)
    assert piece("tower") == root and mesh("tower") == saved
    draft.new_puzzle()
    draft.open(filepath=path, show_solution=True)
    assert piece("tower") == root and mesh("tower") == saved
    paint(base, (0, 0, 1, 1))
    draft.open(filepath=path, show_solution=True)
    assert shelved_models(bpy.context.scene) == [root] and mesh("tower") == saved


def test_a_piece_that_we_built_takes_the_look_of_each_file(draft, tmp_path):
    crate = add_cube("crate", AWAY)
    draft.use_as_furniture()
    colours = {"red.pvpp": (1, 0, 0, 1), "blue.pvpp": (0, 0, 1, 1)}
    for name, colour in colours.items():
        paint(crate, colour)
        draft.save(filepath=str(tmp_path / name))
    bpy.data.objects.remove(crate)
    for name, colour in colours.items():
        draft.open(filepath=str(tmp_path / name), show_solution=True)
        assert tuple(piece("crate").active_material.diffuse_color) == colour


def test_applying_a_rotation_does_not_topple_a_piece(draft):
    plank = add_cube("plank", AWAY)
    plank.scale, plank.rotation_euler.x = (0.5, 2, 0.5), math.pi / 2
    draft.use_as_furniture()
    bpy.ops.object.transform_apply(location=False)
    put("plank", "c3")
    assert np.allclose(size("plank"), (0.5, 0.5, 2), atol=1e-3)


def test_a_heavy_model_is_refused_and_a_simpler_copy_offered(draft, monkeypatch):
    monkeypatch.setattr(limits, "TRIANGLES", 900)
    root = empty("statue")
    material = paint(child("plinth", root))
    bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 1.5))
    head = bpy.context.object
    head.parent, marble = root, paint(head, (1, 1, 1, 1))
    with refused("too heavy"):
        draft.use_as_furniture(cells=1)
    assert "“statue” is heavy" in sidebar() and not ids()
    draft.simplify_copy(triangles=200, cells=1)
    copy = piece("statue simplified")
    assert 150 < len(mesh("statue simplified").triangles) <= 200
    assert {copy.data.materials[face.material_index] for face in copy.data.polygons} == {
        material,
        marble,
    }
    assert len({tuple(corner.uv) for corner in copy.data.uv_layers[0].data}) > 50
    assert len(head.data.polygons) == 512 and root.scale.x == 1 and not root.keys()
    assert not bpy.data.libraries and copy.data.library_weak_reference is None


@pytest.mark.parametrize("is_free", [True, False])
def test_a_simple_copy_takes_the_place_of_a_heavy_piece(draft, monkeypatch, is_free):
    monkeypatch.setattr(adopting, "SLOW_TRIANGLES", 500)
    monkeypatch.setattr(shelf_panel, "SLOW_TRIANGLES", 500)
    bpy.ops.mesh.primitive_uv_sphere_add(location=AWAY)
    globe = bpy.context.object
    globe.name = "globe"
    draft.use_as_furniture(cells=1)
    put("globe", "c2")
    draft.set_free(piece="globe", free=is_free)
    draft.toggle_piece_pin(piece="globe")
    undo_step()
    draft.simplify_copy(triangles=100, cells=2)
    undo_step()
    (copy,), hall = ids(), reading()
    assert copy == "globe simplified" and bpy.context.object == piece(copy)
    assert spot_of(hall.layout, hall.layout.piece(copy)).cells == {Cell.named("c2")}
    assert hall.document.puzzle.free == (copy,) * is_free and pins_of(hall).pieces == {copy}
    assert shelved_models(bpy.context.scene) == [globe] and len(globe.data.polygons) == 512
    assert "is heavy" not in sidebar() and sidebar().count("Heavy") == 1
    bpy.ops.ed.undo()
    assert ids() == ["globe"] and "“globe” is heavy" in sidebar()


def test_in_a_plain_hall_too_a_simple_copy_replaces_its_piece(addon):
    addon.build_hall()
    count, pose = len(ids()), pose_of("piano")
    select(piece("piano"))
    addon.simplify_copy(triangles=300)
    assert len(ids()) == count and "piano" not in ids()
    assert pose_of(ids()[-1]).location == pytest.approx(pose.location, abs=0.02)


def test_a_simple_copy_has_each_instance_with_its_faces_outward(draft):
    root = empty("pair")
    left, right = child("left", root), child("right", root)
    right.data, right.location.x, right.scale.x = left.data, left.location.x + 3, -1
    draft.simplify_copy()
    faces = bpy.data.objects["pair simplified"].data.polygons
    assert len(faces) == 12 and not faces.data.materials
    volume = sum(face.center.dot(face.normal) * face.area for face in faces) / 3
    assert volume == pytest.approx(2 * math.prod(left.dimensions))


def test_simplifying_that_is_stopped_or_fails_leaves_nothing(draft, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    crate = add_cube("crate", AWAY)
    before = set(bpy.data.user_map())
    work = simplified(bpy.context.scene, crate, 6)
    assert next(work).doing.text() == "Simplifying “crate”" and any(scratch.iterdir())
    work.close()
    failing = [sys.executable, "-c", "raise MemoryError('No room')"]
    monkeypatch.setattr(second_blender, "_command", lambda _: failing)
    with refused("could not simplify it.*No room"):
        draft.simplify_copy()
    assert set(bpy.data.user_map()) == before and not any(scratch.iterdir())


def test_a_late_refusal_leaves_an_unselected_root_as_it_was(draft, monkeypatch):
    monkeypatch.setattr(limits, "MATERIALS", 0)
    root, base, top = tower()
    paint(base)
    before = root.matrix_basis.copy()
    with refused("too heavy"):
        draft.use_as_furniture(cells=1)
    assert root.matrix_basis == before and root.parent is None and not ids()
    assert not any(obj.keys() or obj.hide_render for obj in (root, base, top))


def test_a_slow_model_gets_a_warning(draft, monkeypatch, capfd):
    monkeypatch.setattr(adopting, "SLOW_TRIANGLES", 11)
    add_cube("crate", AWAY)
    draft.use_as_furniture()
    assert "12 triangles" in capfd.readouterr().out and "“crate” is heavy" in sidebar()


@pytest.mark.parametrize("alphas", [(1, 0.2), (0.2, 1)])
def test_a_model_plays_as_itself_beside_a_piece_of_its_earlier_look(addon, alphas):
    addon.build_hall()
    material = paint(add_cube("crate", AWAY))
    material.use_nodes = True
    alpha = material.node_tree.nodes["Principled BSDF"].inputs["Alpha"]
    alpha.default_value = alphas[0]
    addon.use_as_furniture()
    addon.add_from_shelf(model="crate")
    alpha.default_value = alphas[1]
    before = mesh("crate"), mesh("crate-2")
    addon.new_game(hall="CURRENT")
    assert (mesh("crate"), mesh("crate-2")) == before and before[0] != before[1]


def test_names_are_readable():
    assert readable("pumpkin_orange.001") == "Pumpkin orange"
    assert readable("shelf_B__large") == "Shelf B large"


def test_the_manuals_walk_through(draft, tmp_path):
    draft.toggle_door(door="S3")
    draft.add_ghost(size="medium")
    put("red-medium-1", "c3")
    runpy.run_path(str(Path(__file__).parents[4] / "docs" / "trunk.py"))
    trunk = bpy.context.object
    draft.use_as_furniture(cells=1)
    assert seen() and {"Steamer trunk"} == {traits_of(trunk).name} and traits_of(trunk).solid
    put("steamer_trunk", "c2")
    assert not seen() and traits_of(trunk).turns == 2
    set_traits(trunk, replace(traits_of(trunk), credit="Ada, CC0"))
    draft.save(filepath=str(tmp_path / "trunk.pvpp"))
    (shape,) = read(tmp_path / "trunk.pvpp").layout.shapes.values()
    assert shape.traits.credit == "Ada, CC0" and shape.appearance.materials[0].texture
    draft.remove_piece(piece="steamer_trunk")
    assert shelved_models(bpy.context.scene) == [trunk]


@pytest.mark.parametrize(("depth", "cells"), [(1.06, 2), (1.3, 4)])
def test_a_fit_shrinks_a_little_more_to_save_a_row_of_cells(draft, depth, cells):
    add_cube("couch", (3, 3, 0.5)).scale = (1.9, depth, 1)
    draft.use_as_furniture(cells=2)
    assert len(cell_names(reading().layout, reading().layout.piece("couch"))) == cells
    assert 1.7 < size("couch")[0] < 2


def test_a_player_reads_a_pieces_name_its_rules_and_its_credit(draft):
    draft.toggle_door(door="S3")
    draft.add_ghost()
    put("red-small-1", "c3")
    add_cube("prop_07", AWAY)
    draft.use_as_furniture(cells=1)
    draft.set_traits(piece="prop_07", name="Plinth", credit="Zoé, CC0")
    draft.test_play()
    draft.hint()
    assert "Plinth: Zoé, CC0" in sidebar() and "No ghost shares a cell with: Plinth" in sidebar()
    assert "Put “Plinth” on c2" in sidebar() and "prop_07" not in sidebar()
