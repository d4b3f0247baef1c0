"""However a model is edited during play, Put Back leaves it the piece, and keeps the edit."""

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import MIRROR_KEY
from pvpp_addon.blender.pieces.shelf import shelved_models
from pvpp_addon.blender.pieces.surfaces import Surfaces
from pvpp_addon.blender.render.studio.studio import export_studio
from pvpp_addon.blender.scene.snapshot import evaluated
from pvpp_addon.blender.scene.tags import root_above
from pvpp_addon.model import Message, PvppError
from pvpp_addon.ui.modes.game import turns
from tests.blender.scenes import add_cube, piece, select
from tests.ui.modes.design.test_adopting import AWAY, child, empty, mesh, paint, tower
from tests.ui.puzzles import put, reading, refused


def named(name):
    return bpy.data.objects[name]


def crate():
    obj = add_cube("model", AWAY)
    obj.shape_key_add(name="Basis")
    obj.shape_key_add(name="Dent").data[0].co.x += 0.3
    obj.data.shape_keys.key_blocks["Dent"].value = 0
    return obj


def hierarchy():
    root, base, top = tower()
    root.name = "model"
    paint(base)
    base.modifiers.new("Bevel", "BEVEL").width = 0.1
    top.modifiers.new("Twice", "ARRAY").relative_offset_displace = (0, 0.5, 0)
    return root


def pipe():
    bpy.ops.curve.primitive_bezier_curve_add(location=AWAY)
    bpy.context.object.name, bpy.context.object.data.bevel_depth = "model", 0.2
    bpy.context.object.data.resolution_u = bpy.context.object.data.bevel_resolution = 2
    return bpy.context.object


def sign():
    bpy.ops.object.text_add(location=AWAY)
    obj = bpy.context.object
    obj.name, obj.data.body, obj.data.extrude = "model", "LI", 0.2
    return obj


def instance():
    cube, kit = add_cube("seat", (0, 0, 0)), bpy.data.collections.new("kit")
    cube.users_collection[0].objects.unlink(cube)
    kit.objects.link(cube)
    obj = empty("model")
    obj.instance_type, obj.instance_collection = "COLLECTION", kit
    return obj


def cone_of_nodes():
    obj, tree = add_cube("model", AWAY), bpy.data.node_groups.new("Cone", "GeometryNodeTree")
    tree.interface.new_socket("Sides", socket_type="NodeSocketInt").default_value = 5
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeMeshCone", "NodeGroupOutput")
    given, cone, made = map(tree.nodes.new, kinds)
    tree.links.new(given.outputs[0], cone.inputs[0])
    tree.links.new(cone.outputs[0], made.inputs[0])
    obj.modifiers.new("Cone", "NODES").node_group = tree
    return obj


def dent(name):
    named(name).data.vertices[0].co.x -= 0.2
    named(name).data.update()


def subdivide():
    select(named("model"))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.subdivide()
    bpy.ops.object.mode_set(mode="OBJECT")


def more_sides():
    modifier = named("model").modifiers[0]
    key = modifier.node_group.interface.items_tree["Sides"].identifier
    if hasattr(modifier, "properties"):
        getattr(modifier.properties.inputs, key).value = 7
    else:
        modifier[key] = 7
    named("model").update_tag()


def more_rings():
    nodes = named("model").modifiers[0].node_group.nodes
    next(it for it in nodes if it.bl_idname == "GeometryNodeMeshCone").inputs[1].default_value = 3


def wreck():
    dent("top")
    named("top").name = "lid"
    named("lid").modifiers.clear()
    named("base").modifiers[0].width = 0.2
    named("base").modifiers.new("Mine", "TRIANGULATE")
    bpy.data.objects.remove(named("joint"))
    child("flag", named("base"), (1, 0, 0))


EDITS = {
    "subdivided": (crate, subdivide),
    "modifier added": (crate, lambda: named("model").modifiers.new("Mine", "BEVEL")),
    "shape key": (crate, lambda: setattr(named("model").data.shape_keys.key_blocks[1], "value", 1)),
    "part's mesh": (hierarchy, lambda: dent("top")),
    "part's modifier": (hierarchy, lambda: setattr(named("base").modifiers[0], "segments", 2)),
    "modifier removed": (hierarchy, lambda: named("top").modifiers.clear()),
    "part added": (hierarchy, lambda: child("flag", named("top"), (1, 0, 0))),
    "curve": (pipe, lambda: setattr(named("model").data, "bevel_depth", 0.3)),
    "text": (sign, lambda: setattr(named("model").data, "body", "LIT")),
    "collection": (instance, lambda: dent("seat")),
    "nodes' input": (cone_of_nodes, more_sides),
    "node group": (cone_of_nodes, more_rings),
}


def play(addon, make, placed=True):
    addon.new_puzzle()
    select(make())
    addon.use_as_furniture(cells=1)
    if placed:
        put("model", "c3")
    addon.new_game(hall="CURRENT")
    return named("model"), mesh("model")


def outline(model):
    """The model's objects, with their parents, kinds, modifiers and materials."""
    return {
        (o, o.name, o.parent, o.type, o.active_material, *(m.name for m in o.modifiers))
        for o in (model, *model.children_recursive)
    }


def vertices(model):
    shown = Surfaces(evaluated(bpy.context.scene)).read(model, np.eye(3))
    return np.sort(shown.shape.mesh.vertices, axis=0)


def shelf():
    return shelved_models(bpy.context.scene)


@pytest.mark.parametrize("name", EDITS)
def test_the_model_is_the_piece_again_and_the_edit_is_shelved(addon, capfd, name):
    make, edit = EDITS[name]
    model, shape = play(addon, make)
    before = outline(model)
    edit()
    edited = vertices(model)
    assert mesh("model") != shape
    addon.put_back()
    assert piece("model") == model and mesh("model") == shape and outline(model) == before
    (kept,) = shelf()
    assert np.allclose(vertices(kept), edited, atol=1e-3)
    assert "Your edit is on the shelf, as “model edited”" in capfd.readouterr().out
    addon.end_turn()


@pytest.mark.parametrize("name", ["base", "joint", "top"])
def test_a_deleted_object_comes_back_and_nothing_is_shelved(addon, name):
    model, shape = play(addon, hierarchy)
    select(named(name))
    bpy.ops.object.delete()
    addon.put_back()
    assert piece("model") == model and mesh("model") == shape and not shelf()
    assert [named(key).parent.name for key in ("base", "joint", "top")] == [
        "model",
        "base",
        "joint",
    ]


def test_what_an_edit_left_alone_stays_the_users(addon):
    play(addon, hierarchy)
    data = named("base").data
    dent("top")
    blue = paint(named("top"), (0, 0, 1, 1))
    addon.put_back()
    assert named("base").data == data and named("top").active_material == blue


@pytest.mark.parametrize("make", [crate, hierarchy, pipe])
def test_a_cause_outside_the_model_leaves_it_a_plain_mesh_and_says_so(addon, capfd, make):
    def capped():
        cap, model = add_cube("cap", AWAY), make()
        array = (named("top") if make is hierarchy else model).modifiers.new("Capped", "ARRAY")
        array.count, array.end_cap = 1, cap
        return model

    model, shape = play(addon, capped, placed=False)
    dent("cap")
    addon.put_back()
    assert piece("model") == model and mesh("model") == shape and len(shelf()) == 1
    assert "as a plain mesh" in capfd.readouterr().out
    addon.end_turn()


def test_a_second_edit_is_undone_too_and_the_cloth_stays_on(addon):
    addon.new_puzzle()
    select(model := hierarchy())
    paint(named("top"))[MIRROR_KEY] = True
    addon.use_as_furniture(cells=1)
    addon.new_game(hall="CURRENT", covered_mirror=True)
    shape = mesh("model")
    for edit in (lambda: bpy.data.objects.remove(named("top")), lambda: dent("top"), wreck):
        edit()
        addon.put_back()
        assert piece("model") == model and mesh("model") == shape
    assert len(shelf()) == 2 and named("lid").material_slots[0].link == "OBJECT"


def test_an_export_takes_neither_an_edit_nor_a_backup(addon):
    play(addon, hierarchy)
    dent("top")
    with export_studio(reading().document, bpy.context.scene, solving=False) as (scene, _):
        assert [obj.name for obj in scene.objects if root_above(obj) is None] == []


def test_a_refusal_leaves_the_edit_as_it_was(addon, monkeypatch):
    def show_and_refuse(*given, show=turns.show, **options):
        show(*given, **options)
        raise PvppError(Message("No piece needs it"))

    model, shape = play(addon, hierarchy)
    wreck()
    before = outline(model), outline(named("lid")), mesh("model"), set(bpy.data.objects)
    with monkeypatch.context() as patch, refused("No piece needs it"):
        patch.setattr(turns, "show", show_and_refuse)
        addon.put_back()
    assert before == (outline(model), outline(named("lid")), mesh("model"), set(bpy.data.objects))
    addon.put_back()
    assert piece("model") == model and mesh("model") == shape


def test_it_survives_reopening_and_undo(addon, tmp_path):
    _, shape = play(addon, hierarchy)
    wreck()
    edited = mesh("model")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "game.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "game.blend"))
    bpy.ops.ed.undo_push()
    for _ in range(2):
        assert mesh("model") == edited and not shelf()
        addon.put_back()
        bpy.ops.ed.undo_push()
        assert piece("model") == named("model") and mesh("model") == shape
        assert named("flag").parent.parent == shelf()[0] and named("lid").parent.name == "joint"
        bpy.ops.ed.undo()


def test_test_play_is_mended_and_leaves_no_backup(addon, capfd):
    addon.new_puzzle()
    addon.toggle_door(door="S3")
    addon.add_ghost()
    put("red-small-1", "e5")
    select(model := instance())
    addon.use_as_furniture(cells=1)
    shape = mesh("model")
    addon.test_play()
    dent("seat")
    addon.restore_puzzle()
    assert piece("model") == model and mesh("model") == shape
    assert shelf()[0].instance_collection.name == "kit" and "Your edit" in capfd.readouterr().out
    addon.end_test_play()
    blocks = (*bpy.data.objects, *bpy.data.meshes, *bpy.data.collections)
    assert not [block.name for block in blocks if block.name.startswith(".")]
    assert mesh("model") == shape and not reading().is_being_played
