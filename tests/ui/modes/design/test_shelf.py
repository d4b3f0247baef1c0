"""The shelf: where removed models go, what it lists, and kits."""

from itertools import combinations

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.pieces.shelf import is_shelved, shelved_models
from pvpp_addon.blender.pieces.traits import set_traits, traits_of
from pvpp_addon.blender.render.studio.studio import picture_studio
from pvpp_addon.blender.scene.build import EXTENT
from pvpp_addon.blender.scene.decor import decor_inside
from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import Message, PvppError, Shape, Traits
from pvpp_addon.shapes.catalogue import shape_of
from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.modes.design import editing
from pvpp_addon.ui.modes.design.shelf import thumbnails
from pvpp_addon.ui.modes.design.shelf.drawing import SIZE, picture_of
from pvpp_addon.ui.modes.design.shelf.entries import entries
from tests.blender.scenes import (
    SCREEN,
    add_cube,
    corners_as_blender_shows_them,
    empty_scene,
    piece,
    reopened,
    select,
)
from tests.ui.games import play_on, table
from tests.ui.puzzles import sidebar

TRAITS = Traits("Old trunk", "Ada, CC0", turns=2, solid=True)


def layout():
    return watch.required(bpy.context).layout


def listed():
    return [(entry.name, entry.where.name) for entry in entries(bpy.context)]


def adopted(addon, name, size=0.8, colour=(1, 0, 0, 1)):
    """A textured cube that is furniture. All its data-blocks have its name."""
    obj, material = add_cube(name, (0, -9, 0), size), bpy.data.materials.new(name)
    obj.data.name, material.use_nodes = name, True
    nodes = material.node_tree.nodes
    texture = nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new(name, 2, 2)
    texture.image.pixels = colour * 4
    texture.image.pack()
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    obj.data.materials.append(material)
    addon.use_as_furniture()
    return obj


def box_of(obj):
    corners = corners_as_blender_shows_them(obj)
    return corners.min(axis=0), corners.max(axis=0)


def test_shelved_models_stand_apart_at_their_size_in_a_turned_hall(addon):
    addon.new_puzzle()
    root = hall_root(bpy.context.scene)
    root.rotation_euler.z, root.scale = 1, (2, 2, 2)
    models = [adopted(addon, name, size) for name, size in (("A", 1), ("B", 5), ("C", 2))]
    addon.remove_piece(piece="a")
    addon.remove_from_shelf(model="A")
    addon.new_puzzle()
    boxes = [box_of(obj) for obj in models]
    assert np.allclose([high - low for low, high in boxes], [[0.5], [2.5], [1]], atol=1e-4)
    assert all(low[1] > EXTENT[1, 1] and abs(low[2]) < 1e-4 for low, _ in boxes)
    assert all(a[1][0] < b[0][0] or b[1][0] < a[0][0] for a, b in combinations(boxes, 2))
    assert not any(obj.parent for obj in models) and listed() == [("B", "SHELF"), ("C", "SHELF")]


def test_traits_from_a_newer_release_are_named_as_such(addon):
    trunk = add_cube("Trunk", (0, 0, 0))
    set_traits(trunk, TRAITS)
    trunk["pvpp_traits"] = trunk["pvpp_traits"].replace('"version": 1', '"version": 2, "mass": 3')
    with pytest.raises(PvppError, match="newer release"):
        traits_of(trunk)


def test_the_object_comes_back_as_it_was_and_a_second_click_copies_it(addon, tmp_path):
    addon.new_puzzle()
    trunk, lid = adopted(addon, "Trunk"), add_cube("Lid", (0, 0, 0.5), 0.2)
    lid.parent, trunk.scale.z = trunk, 1.5
    set_traits(trunk, TRAITS)
    before = shape_of(layout(), layout().piece("trunk"))
    addon.new_game()
    reopened(tmp_path / "shelf.blend")
    addon.new_puzzle()
    assert listed() == [("Old trunk", "SHELF")] and "Old trunk" in sidebar()
    for _ in range(2):
        addon.add_from_shelf(model="Trunk")
    assert piece("trunk") == bpy.data.objects["Trunk"] == bpy.data.objects["Lid"].parent
    assert [shape_of(layout(), each) for each in layout().furniture] == [before, before]
    assert editing.current(bpy.context).puzzle.free == ("trunk", "trunk-2")
    assert listed() == [("Old trunk", "HALL")]


def test_a_refusal_leaves_a_model_where_it_was(addon, monkeypatch):
    def refuse(*_, **__):
        raise PvppError(Message("No"))

    addon.new_puzzle()
    trunk = adopted(addon, "Trunk")
    addon.remove_piece(piece="trunk")
    select(add_cube("Other", (20, 0, 0)))
    place = trunk.location.copy()
    monkeypatch.setattr(editing, "change_puzzle", refuse)
    for model, reason in ("Trunk", "No"), ("Other", "not on the shelf"):
        with pytest.raises(RuntimeError, match=reason):
            addon.add_from_shelf(model=model)
    assert is_shelved(trunk) and trunk.parent is None and trunk.location == place
    assert not layout().furniture and bpy.context.active_object.name == "Other"


def test_a_piece_that_hung_from_a_removed_model_stays_in_the_hall(addon):
    addon.new_puzzle()
    trunk = adopted(addon, "Trunk")
    addon.add_furniture(shape="piano")
    addon.place_piece(piece="piano", location=(3, 2.5))
    piano, pose = piece("piano"), layout().piece("piano").pose
    piano.parent, piano.matrix_parent_inverse = trunk, trunk.matrix_world.inverted()
    addon.remove_piece(piece="trunk")
    assert layout().piece("piano").pose == pose and not is_shelved(piano)


def test_nothing_of_a_shelved_model_is_in_a_picture_or_an_export(addon, tmp_path):
    addon.new_puzzle()
    paid = adopted(addon, "Paid")
    addon.add_from_shelf(model="Paid")
    add_cube("Paid lid", (0, 0, 0.5), 0.2).parent = paid
    addon.remove_piece(piece="paid")
    bpy.data.objects.remove(piece("paid-2"))  # The root still keeps its mesh.
    paid.location = (3, 3, 0.5)
    assert not addon.attach_to_hall.poll()
    scene, document = bpy.context.scene, watch.required(bpy.context).document
    assert decor_inside(scene) == ()
    with picture_studio(document, scene, with_its_settings=True) as studio:
        assert not [obj for obj in studio.objects if "Paid" in obj.name]
    for suffix in ("pvpp", "glb", "blend"):
        addon.export(filepath=str(tmp_path / f"a.{suffix}"))
    for suffix in ("pvpp", "glb"):
        assert b"paid" not in (tmp_path / f"a.{suffix}").read_bytes().lower()
    with bpy.data.libraries.load(str(tmp_path / "a.blend")) as (held, _):
        assert not held.images
        assert "paid" not in str([held.objects, held.meshes, held.materials]).lower()


def test_a_kit_brings_looks_and_traits_to_another_file_once(addon, tmp_path):
    kit = str(tmp_path / "kit.pvpp")
    addon.new_puzzle()
    assert not addon.save_kit.poll()
    set_traits(adopted(addon, "Trunk"), TRAITS)
    adopted(addon, "Piano", colour=(0, 0, 1, 1))
    shapes = {shape_of(layout(), each) for each in layout().furniture}
    addon.remove_piece(piece="trunk")
    addon.save_kit(filepath=kit)
    assert set(read(tmp_path / "kit.pvpp").layout.shapes.values()) == shapes
    empty_scene()
    for _ in range(2):
        addon.new_puzzle()
        addon.add_kit(filepath=kit)
        assert [place for _, place in listed()] == ["SHELF", "SHELF"]
        for entry in entries(bpy.context) * 2:
            addon.add_from_shelf(model=entry.model)
        addon.add_kit(filepath=kit)
        assert {shape_of(layout(), each) for each in layout().furniture} == shapes
        assert len(layout().furniture) == 4 and not shelved_models(bpy.context.scene)
    addon.new_puzzle()
    addon.remove_from_shelf(model="Old trunk")
    assert "Old trunk" not in bpy.data.objects and len(listed()) == 1


def test_a_kit_that_was_passed_on_adds_nothing_to_the_shelf_that_it_came_from(addon, tmp_path):
    kit = str(tmp_path / "kit.pvpp")
    addon.new_puzzle()
    bpy.ops.mesh.primitive_monkey_add(size=0.5, location=(0, -9, 0))
    bpy.ops.object.shade_smooth()
    addon.use_as_furniture()
    addon.save_kit(filepath=kit)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "first.blend"))
    empty_scene()
    addon.new_puzzle()
    addon.add_kit(filepath=kit)
    addon.save_kit(filepath=kit)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "first.blend"))
    addon.add_kit(filepath=kit)
    assert len(listed()) == 1


def test_a_piece_of_an_opened_file_stays_only_if_it_is_kept(addon, tmp_path):
    addon.new_puzzle()
    set_traits(adopted(addon, "Trunk"), TRAITS)
    adopted(addon, "Other", 0.5)
    addon.save(filepath=str(tmp_path / "a.pvpp"))
    empty_scene()
    addon.open(filepath=str(tmp_path / "a.pvpp"), show_solution=True)
    assert [place for _, place in listed()] == ["VISITING", "VISITING"]
    addon.keep_on_shelf(model=piece("trunk").name)
    assert [place for _, place in listed()] == ["SHELF", "VISITING"]
    addon.new_puzzle()
    assert listed() == [("Old trunk", "SHELF")]
    assert [traits_of(obj) for obj in shelved_models(bpy.context.scene)] == [TRAITS]


def test_a_game_is_played_with_a_seventh_piece_from_the_shelf(addon):
    addon.new_puzzle()
    trunk = adopted(addon, "Trunk", 0.6)
    addon.build_hall()
    for number in ("", "-2"):
        addon.add_from_shelf(model="Trunk")
        assert layout().piece(f"trunk{number}").pose is None
    addon.place_piece(piece="trunk", location=(0.5, 0.5))
    addon.new_game(hall="CURRENT", red="RANDOM", blue="RANDOM")
    while not table().is_over:
        play_on(addon)
    assert piece("trunk") == trunk and sum(bool(each.pose) for each in layout().furniture) == 7


def test_a_thumbnail_shows_the_shape_and_is_freed(addon):
    assert 0.2 < picture_of(Shape(SCREEN))[..., 3].mean() < 0.6
    addon.new_puzzle()
    adopted(addon, "Trunk", colour=(0, 1, 0, 1))
    sidebar()
    previews = thumbnails.previews()
    (preview,) = previews.values()
    pixels = np.array(preview.image_pixels_float).reshape(SIZE, SIZE, 4)
    red, green, blue, alpha = pixels[SIZE // 2, SIZE // 2]
    assert green > 0.5 and alpha == 1 and red == blue == pixels[0, 0, 3] == 0
    registry.unregister()
    assert not previews
