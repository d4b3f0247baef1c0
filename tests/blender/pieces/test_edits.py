"""What users do to a hall's objects ends in the right verdict, or in a clear notice."""

import math
from dataclasses import replace

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import mirror_material
from pvpp_addon.blender.pieces import surfaces
from pvpp_addon.blender.pieces.arrange import adopt, move_pieces, tidy
from pvpp_addon.blender.scene.build import build_hall, restore
from pvpp_addon.blender.scene.decor import decor_inside
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scene.tags import find_root, hall_root, use_root
from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import Puzzle
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.shapes.catalogue import body_of
from tests.blender.scenes import (
    S3,
    SMALL_HALL,
    add_cube,
    corners_as_blender_shows_them,
    empty_scene,
    notices,
    piece,
    seen,
    select,
)

HIDING, IN_THE_OPEN = "red-small-1", "blue-large-1"


@pytest.fixture
def scene():
    scene = empty_scene()
    build_hall(scene, SMALL_HALL)
    return scene


def body(piece_id):
    layout = read_hall(bpy.context.scene).layout
    return body_of(layout, layout.piece(piece_id))


def test_a_moved_piece_gets_a_rounded_pose_and_the_others_keep_theirs(scene):
    assert seen() == {IN_THE_OPEN}
    piece("screen").location = (0.7000001, 4.3, 0)
    piece("screen").rotation_euler.z = math.radians(33.3)
    moved = Pose((0.7, 4.3, 0.0), (0.0, 0.0, 33.3))
    assert read_hall(scene).layout == SMALL_HALL.layout.with_poses({"screen": moved})
    assert seen() == {IN_THE_OPEN, HIDING}


@pytest.mark.parametrize("scale", [(0.001,) * 3, (250, 250, 250), (1, -2, 3)])
def test_the_root_may_be_moved_turned_and_scaled(scene, scale):
    root = hall_root(scene)
    root.location, root.rotation_euler, root.scale = (9000, -4000, 70), (0.3, 1.1, 2.0), scale
    assert read_hall(scene).document == SMALL_HALL


def test_a_scene_in_millimetres():
    scene = empty_scene()
    scene.unit_settings.scale_length, scene.unit_settings.length_unit = 0.001, "MILLIMETERS"
    build_hall(scene, SMALL_HALL)
    assert read_hall(scene).document == SMALL_HALL


def test_a_piece_dragged_out_of_the_hall_waits(scene):
    piece("screen").location.y = -4
    assert read_hall(scene).layout.piece("screen").pose is None


def test_a_pose_outside_the_hall_is_kept_as_it_was_loaded(scene):
    outside = SMALL_HALL.layout.with_poses({"screen": Pose((20.0, 0.0, 0.0))})
    build_hall(scene, replace(SMALL_HALL, layout=outside))
    assert read_hall(scene).layout == outside
    assert piece("screen").hide_render


def scale(obj):
    obj.scale = (0.5, 1.25, 2)


def mirror(obj):
    obj.scale = (1, -1, 1)


def flatten(obj):
    obj.scale.z = 0


def shear(obj):
    parent = bpy.data.objects.new("Parent", None)
    bpy.context.scene.collection.objects.link(parent)
    parent.scale, parent.rotation_euler.z = (0.7, 1, 1), 0.1
    obj.parent = parent


def edit(obj):
    obj.data.vertices[0].co.z += 0.25
    obj.data.update()


def add_modifier(obj):
    obj.modifiers.new("Array", "ARRAY").relative_offset_displace = (0, 0, -1)


def add_shape_key(obj):
    obj.shape_key_add()
    key = obj.shape_key_add()
    key.data[0].co.x += 0.3
    key.value = 1


@pytest.mark.parametrize(
    "change", [scale, mirror, flatten, shear, edit, add_modifier, add_shape_key]
)
def test_changed_furniture_is_the_shape_that_blender_shows_and_stays_so(scene, change):
    change(piece("table"))
    document = read_hall(scene).document
    assert document.layout.piece("table").shape in document.layout.shapes
    assert np.allclose(
        body("table").vertices, corners_as_blender_shows_them(piece("table")), atol=2e-4
    )
    assert parse(dumps(document)) == document

    was = body("table").vertices
    build_hall(scene, document)
    assert read_hall(scene).document == document
    move_pieces(scene, document.layout, {"table": document.layout.piece("table").pose.shifted(-1)})
    assert np.allclose(corners_as_blender_shows_them(piece("table")), was - (1, 0, 0), atol=2e-4)
    build_hall(scene, SMALL_HALL)
    assert read_hall(scene).document == SMALL_HALL


def test_a_shrunken_screen_no_longer_hides_and_scaled_back_is_itself_again(scene):
    piece("screen").scale.z = 0.1
    assert HIDING in seen()
    piece("screen").scale.z = 1
    assert read_hall(scene).document == SMALL_HALL


def test_edit_mode_is_read_as_it_goes(scene):
    import bmesh  # It loads only after bpy.

    select(piece("screen"))
    bpy.ops.object.mode_set(mode="EDIT")
    assert read_hall(scene).document == SMALL_HALL
    data = piece("screen").data
    for vertex in bmesh.from_edit_mesh(data).verts:
        vertex.co.z *= 0.1
    bmesh.update_edit_mesh(data)
    assert HIDING in seen()
    build_hall(scene, SMALL_HALL)
    assert read_hall(scene).document == SMALL_HALL


def test_in_and_out_of_edit_mode_changes_nothing(scene):
    for piece_id in ("table", HIDING):
        select(piece(piece_id))
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.object.mode_set(mode="OBJECT")
    assert (read_hall(scene).document, notices()) == (SMALL_HALL, [])


@pytest.mark.parametrize(
    ("scale", "reflects"), [((1, 1, 1), True), ((1, -1, 1), True), ((-1, 1, 1), False)]
)
def test_a_face_with_the_mirror_material_reflects_on_the_side_that_blender_shows(
    scene, scale, reflects
):
    bpy.ops.mesh.primitive_plane_add(size=1.8, location=(4, 1, 1), rotation=(0, -math.pi / 2, 0))
    bpy.ops.object.transform_apply(location=False, scale=False)
    plane = bpy.context.object
    adopt(scene, plane)
    assert HIDING not in seen()
    plane.data.materials.append(mirror_material())
    plane.scale = scale
    assert (HIDING in seen()) == reflects


@pytest.mark.parametrize(
    "hide", [lambda o: o.hide_set(True), lambda o: setattr(o, "hide_viewport", True)]
)
def test_a_hidden_piece_still_blocks_and_is_read_where_it_is(scene, hide):
    hide(piece("screen"))
    assert (seen(), notices()) == ({IN_THE_OPEN}, [])
    piece("screen").location.x = 0.5
    assert HIDING in seen()


def test_modifiers_that_a_render_would_show_differently_are_pointed_out(scene):
    piece("screen").modifiers.new("Subdivision", "SUBSURF").render_levels = 3
    assert "differs between viewport and render" in notices()[0]
    piece("screen").hide_viewport = True
    assert "disabled in viewports" in notices()[0]


def test_pieces_may_be_unparented_reparented_or_constrained(scene):
    hall_root(scene).location = (3, 2, 1)
    bpy.context.view_layer.update()
    for piece_id, parent in (("screen", None), (HIDING, piece("screen"))):
        stood = piece(piece_id).matrix_world.copy()
        piece(piece_id).parent = parent
        bpy.context.view_layer.update()
        piece(piece_id).matrix_world = stood
    assert read_hall(scene).document == SMALL_HALL
    piece("screen").constraints.new("COPY_LOCATION").target = piece(IN_THE_OPEN)
    assert read_hall(scene).layout.piece(HIDING).pose.location == (4.5, 4, 0)
    build_hall(scene, SMALL_HALL)
    assert read_hall(scene).document == SMALL_HALL


def tilt(obj):
    obj.rotation_euler.x = 0.5


@pytest.mark.parametrize("change", [scale, tilt, edit, add_modifier, add_shape_key])
def test_an_altered_ghost_is_reported_and_restored_where_it_stands(scene, change):
    piece(HIDING).location.x = 2.4
    change(piece(HIDING))
    (notice,) = read_hall(scene).notices
    assert HIDING in notice.restorable
    assert HIDING not in seen()
    restore(scene, notice.restorable)
    assert notices() == []
    assert read_hall(scene).layout == SMALL_HALL.layout.with_poses({HIDING: Pose((2.4, 3.0, 0.0))})


def test_names_do_not_matter(scene):
    for number, obj in enumerate(list(scene.objects)):
        obj.name = f"Objet {number}"
    bpy.data.collections[0].name = "Décor"
    assert read_hall(scene).document == SMALL_HALL


def test_a_duplicate_is_a_new_piece_and_the_original_keeps_its_id(scene):
    select(piece(HIDING))
    bpy.ops.object.duplicate()
    copy = bpy.context.object
    copy.name, copy.location.x = "A copy", 0.9
    assert seen() == {IN_THE_OPEN, "red-small-3"}
    assert notices() == []
    tidy(scene, read_hall(scene))
    bpy.data.objects.remove(piece(HIDING))
    assert copy["pvpp_id"] == "red-small-3"
    assert HIDING not in {ghost.id for ghost in read_hall(scene).layout.ghosts}


def test_a_deleted_piece_leaves_a_draft_but_is_missed_by_a_player(scene):
    puzzle = replace(SMALL_HALL, puzzle=Puzzle((S3,), ("screen", HIDING)))
    build_hall(scene, puzzle)
    bpy.data.objects.remove(piece("screen"))
    draft = read_hall(scene).document
    assert (draft.puzzle.free, draft.layout.shapes, notices()) == ((HIDING,), {}, [])
    build_hall(scene, puzzle, solving=True)
    bpy.data.objects.remove(piece("table"))
    assert notices() == ["These pieces were deleted: table"]
    with pytest.raises(PvppError, match="deleted"):
        move_pieces(scene, puzzle.layout, {"table": None})
    restore(scene, ["table"])
    assert read_hall(scene).layout == puzzle.layout.with_poses({"screen": None, HIDING: None})


def test_furniture_without_faces_is_left_out(scene):
    piece("screen").data.clear_geometry()
    assert notices() == ["“screen” has no faces, so it is left out"]
    assert HIDING in seen()


def test_decor_inside_the_hall_is_named_and_hides_nobody(scene):
    add_cube("Crate", (4, 1.5, 1), 2)
    add_cube("Outside", (3, 12, 0))
    add_cube("Sky", (3, 3, 0), 100)
    bpy.ops.mesh.primitive_plane_add(location=(3, 3, 0.001))  # A rug.
    plants = bpy.data.collections.new("Plants")
    plants.objects.link(bpy.data.objects.new("Pot", bpy.data.objects["Outside"].data))
    bpy.ops.object.collection_instance_add(collection="Plants", location=(1, 1, 1))
    assert decor_inside(scene) == ("Crate", "Plants")
    assert IN_THE_OPEN in seen()


def test_two_scenes_have_a_hall_each(scene):
    other = bpy.data.scenes.new("Other")
    build_hall(other, replace(SMALL_HALL, title="Other"))
    piece("screen", other).scale.z = 0.1
    piece("table", other).modifiers.new("Array", "ARRAY")
    assert read_hall(scene).document == SMALL_HALL
    assert read_hall(other).stored.title == "Other"
    assert HIDING in seen(other)
    assert read_hall(other).layout.piece("table").shape != "table"


def test_a_full_copy_of_the_scene_is_a_hall_of_its_own(scene):
    bpy.ops.scene.new(type="FULL_COPY")
    copy = bpy.context.scene
    assert (read_hall(copy).document, notices(copy)) == (SMALL_HALL, [])
    piece("screen", copy).location.x = 0.5
    assert read_hall(scene).document == SMALL_HALL


def bring_in(path, scene, *, link):
    with bpy.data.libraries.load(str(path), link=link) as (there, here):
        here.collections = there.collections
    scene.collection.children.link(here.collections[0])
    return next(obj for obj in here.collections[0].objects if obj.parent is None)


def test_an_appended_hall_works_alone_and_beside_another(scene, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hall.blend"))
    scene = empty_scene()
    first = bring_in(tmp_path / "hall.blend", scene, link=False)
    assert (read_hall(scene).document, notices()) == (SMALL_HALL, [])
    piece("screen").location.x = 0.5
    second = bring_in(tmp_path / "hall.blend", scene, link=False)
    assert find_root(scene) == first and HIDING in seen()
    assert "several halls" in notices()[0]
    use_root(scene, second)
    assert read_hall(scene).document == SMALL_HALL


def test_a_linked_hall_is_read_but_not_changed(scene, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hall.blend"))
    scene = empty_scene()
    bring_in(tmp_path / "hall.blend", scene, link=True)
    assert read_hall(scene).document == SMALL_HALL
    with pytest.raises(PvppError, match="linked"):
        build_hall(scene, SMALL_HALL)


def test_dragging_and_turning_a_home_made_piece_never_reads_its_mesh_again(scene, monkeypatch):
    crate = add_cube("Crate", (1, 1, 1))
    crate.scale = (0.3, 0.7, 1.1)
    adopt(scene, crate)
    shapes = read_hall(scene).layout.shapes
    monkeypatch.setattr(surfaces, "joined", None)
    for step in range(20):
        crate.location.x, crate.rotation_euler = 1 + step / 7, (step / 9, step / 5, step / 3)
        assert read_hall(scene).layout.shapes == shapes
