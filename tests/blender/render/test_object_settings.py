"""Whatever is set on an object either counts in the verdict, or is overridden in the picture."""

from functools import cache

import bpy
import numpy as np
import pytest
from mathutils import Matrix

from pvpp_addon.blender.appearance.materials import paint_material, socket
from pvpp_addon.blender.exports.export import export
from pvpp_addon.blender.pieces.arrange import move_pieces
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.decor import decor_inside
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scene.tags import Role, hall_root, members
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.present.solution import unsolved
from tests.blender.samples import HALL, PUZZLE, changed_pixels, strip
from tests.blender.scenes import add_cube, empty_scene, notices, piece, reopened, seen

# From the piano to a place between door S3 and the ghost that stands in the open.
BEFORE_THE_GHOST = (1.45, -0.55, 0.5)
RAYS = ("camera", "glossy", "transmission", "volume_scatter")


@pytest.fixture
def scene():
    build_hall(scene := empty_scene(), HALL)
    return scene


def shot(scene, **options):
    return strip(read_hall(scene).layout, style=scene, **options)


@cache
def untouched_shot():
    return strip(HALL.layout)


def instancing(obj, make, location=BEFORE_THE_GHOST, turn=0.0):
    """Geometry Nodes that add, as an instance, the first output of the node that `make` gives."""
    tree = bpy.data.node_groups.new("Extra", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ("GeometryToInstance", "Transform", "JoinGeometry")
    instance, move, join = (tree.nodes.new(f"GeometryNode{kind}") for kind in kinds)
    first, last = tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")
    move.inputs["Translation"].default_value = location
    move.inputs["Rotation"].default_value = (0, 0, turn)
    made = next(output for output in make(tree).outputs if output.type == "GEOMETRY")
    tree.links.new(made, instance.inputs[0])
    for source, target in ((instance, move), (move, join), (first, join), (join, last)):
        tree.links.new(source.outputs[0], target.inputs[0])
    obj.modifiers.new("Extra", "NODES").node_group = tree


def a_cube(tree):
    return tree.nodes.new("GeometryNodeMeshCube")


def a_cube_from_outside(tree):
    node = tree.nodes.new("GeometryNodeObjectInfo")
    node.inputs[0].default_value = add_cube("Template", (50, 0, 0))
    return node


def by_nodes(obj):
    instancing(obj, a_cube, turn=0.123)


def by_another_object(obj):
    instancing(obj, a_cube_from_outside)


def by_a_face(obj):
    obj.data = obj.data.copy()
    obj.instance_type, obj.show_instancer_for_render = "FACES", False
    template = add_cube("Template", BEFORE_THE_GHOST, 0.6)
    template.parent, template.matrix_parent_inverse = obj, Matrix.Translation((0, 0, 0))
    obj.data.clear_geometry()
    obj.data.from_pydata([(0, 0, 0), (0.01, 0, 0), (0, 0.01, 0)], [], [(0, 1, 2)])
    template.location = np.add(obj.location, BEFORE_THE_GHOST)
    template.matrix_parent_inverse = obj.matrix_basis.inverted()
    template.scale = (1.7, 1.7, 1.7)


@pytest.mark.quick
def test_no_setting_makes_a_piece_or_the_plate_vanish(scene):
    layer = bpy.context.view_layer.layer_collection.children[0]
    layer.holdout = layer.indirect_only = True
    roles = (Role.FURNITURE, Role.GHOST, Role.PLATE)
    for obj in members(scene, hall_root(scene), *roles):
        for ray in RAYS:
            setattr(obj, f"visible_{ray}", False)
        obj.is_holdout = obj.is_shadow_catcher = obj.hide_render = obj.hide_viewport = True
        obj.cycles.use_camera_cull = obj.cycles.use_distance_cull = True
        obj.display_type, obj.show_instancer_for_render = "BOUNDS", False
    assert seen() == {"open", "reflected"}
    assert changed_pixels(shot(scene), untouched_shot()) == 0


def test_the_users_view_layer_cannot_blind_a_shot(scene):
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
    before = shot(scene, use_render_settings=True)
    layer = scene.view_layers[0]
    scene.cycles.transparent_max_bounces = 0
    layer.use_solid, layer.material_override = False, bpy.data.materials.new("Clay")
    assert changed_pixels(shot(scene, use_render_settings=True), before) == 0


def test_smooth_shading_and_displacement_bend_no_reflection_and_no_outline(scene):
    mirror = piece("mirror").data
    glass = {n for n, material in enumerate(mirror.materials) if material.get("pvpp_mirror")}
    normals = [normal.vector[:] for normal in mirror.corner_normals]
    for face in (face for face in mirror.polygons if face.material_index in glass):
        face.use_smooth = True
        for corner in face.loop_indices:
            normals[corner] = (0, -0.8, 0.6)
    mirror.normals_split_custom_set(normals)
    wood = paint_material("mahogany")
    wood.displacement_method, tree = "DISPLACEMENT", wood.node_tree
    output = next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL")
    swell = tree.nodes.new("ShaderNodeDisplacement")
    socket(swell.inputs, "Height").default_value = 1.0
    tree.links.new(swell.outputs[0], socket(output.inputs, "Displacement"))
    assert changed_pixels(shot(scene), untouched_shot()) < 5
    assert wood.displacement_method == "DISPLACEMENT" and mirror.has_custom_normals


@pytest.mark.quick
@pytest.mark.parametrize("add_instance", [by_nodes, by_another_object, by_a_face])
def test_a_pieces_instances_hide_a_ghost_in_the_verdict_and_in_the_shot(scene, add_instance):
    add_instance(piece("piano"))
    layout = read_hall(scene).layout
    assert "open" not in seen() and notices() == []
    without_the_ghost = strip(layout.with_poses({"open": None}), style=scene)
    assert changed_pixels(shot(scene), without_the_ghost) == 0
    assert changed_pixels(shot(scene), untouched_shot()) > 100
    assert set(decor_inside(scene)) <= {"Template"}


def test_instances_keep_their_shape_through_moves_and_reopening_and_exports(scene, tmp_path):
    by_nodes(piece("piano"))
    piece("piano").data.materials[0].name = "Mine"
    document = read_hall(scene).document
    build_hall(scene, document)
    for step in range(20):
        pose = Pose((2 + step / 7, 3.1, 0.0), (0.0, 0.0, 17.3 * step))
        move_pieces(scene, document.layout, {"piano": pose})
        assert read_hall(scene).layout == document.layout.with_poses({"piano": pose})
    build_hall(scene, document)
    assert (
        piece("piano").modifiers and read_hall(reopened(tmp_path / "a.blend")).document == document
    )
    finish(export(document, tmp_path / "b.blend", Photographer(style=bpy.context.scene)))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "b.blend"))
    assert read_hall(bpy.context.scene).document == document
    assert len(piece("piano").children) == 1 and "Mine" in piece("piano").data.materials
    build_hall(bpy.context.scene, HALL)
    assert not piece("piano").children and read_hall(bpy.context.scene).document == HALL


def test_what_cannot_be_judged_is_left_out_and_named(scene):
    instancing(piece("piano"), lambda tree: tree.nodes.new("GeometryNodePoints"))
    assert "hair, points or volume of “piano”" in notices()[0]
    assert changed_pixels(shot(scene), untouched_shot()) == 0
    piece("piano").hide_set(True)
    assert "“piano” is hidden" in notices()[0]


def test_decor_brings_the_instances_of_objects_that_stay_behind(scene, tmp_path):
    vase = add_cube("Vase", (2.5, 1, 0), 0.01)
    vase.parent = hall_root(scene)
    by_another_object(vase)
    finish(export(HALL, tmp_path / "a.blend", Photographer(style=scene)))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    assert "Template" not in bpy.data.objects and "open" in seen()
    assert changed_pixels(shot(bpy.context.scene), untouched_shot()) > 100


def mirrored_and_sheared(obj):
    obj.scale = (-1.2, 1, 0.8)
    obj.matrix_parent_inverse = Matrix.Shear("XY", 4, (0.2, 0))


def by_deltas(obj):
    obj.rotation_mode, obj.delta_scale = "QUATERNION", (1, 1, 0.5)
    obj.delta_rotation_quaternion, obj.delta_location = (0.9, 0, 0, 0.4), (0.5, 1, 0)


def on_a_path(obj):
    bpy.ops.curve.primitive_bezier_circle_add(radius=0.5)
    obj.parent = bpy.context.object
    obj.parent.data.use_path = True


def as_a_rigid_body(obj):
    hall_root(bpy.context.scene).scale = (2, 2, 2)
    falling(obj)


@pytest.mark.parametrize("change", [mirrored_and_sheared, by_deltas, on_a_path, as_a_rigid_body])
def test_a_piece_is_pictured_where_blender_shows_it_and_in_its_own_paint(scene, change):
    piano = piece("piano")
    piano.data = piano.data.copy()
    green = paint_material("green rim")
    for index in range(len(piano.data.materials)):
        piano.data.materials[index] = green
    change(piano)
    layout = read_hall(scene).layout
    in_hall = np.array(hall_root(scene).matrix_world.inverted() @ piano.matrix_world)
    assert layout.piece("piano").pose.location == pytest.approx(in_hall[:3, 3], abs=1e-3)
    picture = shot(scene)
    is_green = picture[..., 1] > 1.5 * np.maximum(picture[..., 0], picture[..., 2])
    assert is_green.sum() > 200


def keyed(obj):
    obj.keyframe_insert("location", frame=1)


def driven(obj):
    obj.driver_add("location", 0).driver.expression = "2.5"


def in_a_strip(obj):
    keyed(obj)
    animation = obj.animation_data
    animation.nla_tracks.new().strips.new("Take", 1, animation.action)
    animation.action = None


def falling(obj):
    with bpy.context.temp_override(object=obj):
        bpy.ops.rigidbody.object_add()


@pytest.mark.parametrize("animate", [keyed, driven, in_a_strip, falling])
def test_left_over_animation_does_not_take_a_move_back(scene, animate, tmp_path):
    animate(piece("piano"))
    twin = piece("piano").copy()
    del twin["pvpp_role"]
    scene.collection.objects.link(twin)
    twin.name, twin.location.x, pose = "Twin", 9, Pose((4.0, 3.0, 0.0))
    move_pieces(scene, HALL.layout, {"piano": pose})
    scene = reopened(tmp_path / "a.blend")
    scene.frame_set(2)
    assert read_hall(scene).layout.piece("piano").pose == pose
    if animate is not falling:
        assert bpy.data.objects["Twin"].location.x == 2.5, "What shares the action still plays it"


def test_animated_paint_shows_as_it_is_on_the_users_frame(scene, tmp_path):
    tree = paint_material("mahogany").node_tree
    colour = socket(next(n for n in tree.nodes if n.type == "BSDF_PRINCIPLED").inputs, "Base Color")
    colour.keyframe_insert("default_value", frame=50)
    colour.default_value = (0, 0, 1, 1)
    colour.keyframe_insert("default_value", frame=1)
    scene.frame_set(50)
    assert changed_pixels(shot(scene), untouched_shot()) == 0
    finish(export(HALL, tmp_path / "a.blend", Photographer(style=scene)))
    assert colour.default_value[2] < 0.1
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    assert bpy.context.scene.frame_current == 3
    assert changed_pixels(shot(bpy.context.scene), untouched_shot()) == 0


def test_a_linked_light_still_shines_on_its_piece(scene):
    lamp = bpy.data.objects.new("Spot", bpy.data.lights.new("Spot", "POINT"))
    lamp.data.energy, lamp.location, lamp.parent = 500, (2.5, -0.5, 2), hall_root(scene)
    scene.collection.objects.link(lamp)
    lamp.light_linking.receiver_collection = bpy.data.collections.new("Lit")
    lamp.light_linking.receiver_collection.objects.link(piece("piano"))
    assert changed_pixels(shot(scene), untouched_shot()) > 100


def test_what_a_free_piece_carries_does_not_mark_its_place():
    build_hall(scene := empty_scene(), PUZZLE)
    add_cube("Candle", (0, 0, 0.5)).parent = piece("piano")
    layout = unsolved(PUZZLE).layout
    assert changed_pixels(strip(layout, style=scene), strip(layout)) == 0
