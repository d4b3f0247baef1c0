"""Building a document in a scene, and getting it back."""

from dataclasses import replace

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.pieces.arrange import adopt, move_pieces, show, tidy
from pvpp_addon.blender.pieces.look import RULINGS
from pvpp_addon.blender.pieces.shelf import is_shelved
from pvpp_addon.blender.scene.build import EXTENT, build_hall, made_ready, mark_saved
from pvpp_addon.blender.scene.decor import decor_inside
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scene.status import update_status
from pvpp_addon.blender.scene.tags import find_root, roots
from pvpp_addon.games.replay import position
from pvpp_addon.model import Appearance, Image, Material, Shape, finish
from pvpp_addon.model.appearance import png
from pvpp_addon.model.document import Document
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Furniture
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import Puzzle
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.clear_faces import Ruling
from pvpp_addon.ui.core.mode import mode_of
from tests.blender.scenes import (
    GAME,
    PUZZLE,
    SCREEN,
    SMALL_HALL,
    add_cube,
    empty_scene,
    piece,
    reopened,
    start_up_scene,
)


def test_a_document_comes_back_exactly():
    scene = empty_scene()
    build_hall(scene, SMALL_HALL)
    reading = read_hall(scene)
    assert reading.document == SMALL_HALL
    assert (mode_of(reading).name, reading.notices, reading.unsaved) == ("hall", (), False)


@pytest.mark.parametrize(
    ("document", "solving", "use"),
    [(GAME, False, "game"), (PUZZLE, False, "design"), (PUZZLE, True, "solve")],
)
def test_state_survives_saving_the_blend(tmp_path, document, solving, use):
    scene = empty_scene()
    update_status(build_hall(scene, document, solving=solving), door="W2")
    shown = read_hall(scene).layout
    reading = read_hall(reopened(tmp_path / "hall.blend"))
    assert (reading.document, mode_of(reading).name, reading.layout) == (document, use, shown)
    assert reading.status.door == "W2"


def test_a_game_shows_its_position_and_a_puzzle_to_solve_hides_its_answer():
    scene = empty_scene()
    build_hall(scene, GAME)
    assert read_hall(scene).layout == position(GAME)
    build_hall(scene, PUZZLE, solving=True)
    assert read_hall(scene).layout == PUZZLE.layout.with_poses({"screen": None})


def test_the_start_up_file_is_left_alone():
    scene = start_up_scene()
    before = {obj.name: obj.matrix_world.copy() for obj in scene.objects}
    settings = (scene.camera, scene.world, scene.render.engine, bpy.context.active_object)
    root = build_hall(scene, SMALL_HALL)
    assert all(scene.objects[name].matrix_world == matrix for name, matrix in before.items())
    assert settings == (scene.camera, scene.world, scene.render.engine, bpy.context.active_object)
    assert root.location.x + EXTENT[0, 0] > 1
    assert decor_inside(scene) == ()
    assert set(root.children_recursive) == {o for o in scene.objects if o.name not in before} - {
        root
    }


def test_all_of_the_hall_is_within_its_extent():
    scene = empty_scene()
    build_hall(scene, GAME)
    meshes = [obj for obj in scene.objects if obj.type == "MESH" and not obj.hide_viewport]
    points = [obj.matrix_world @ v.co for obj in meshes for v in obj.data.vertices]
    for axis in (0, 1):
        along = [point[axis] for point in points]
        assert EXTENT[0, axis] <= min(along) and max(along) <= EXTENT[1, axis]


def test_an_artists_work_survives_other_documents():
    scene = empty_scene()
    root = build_hall(scene, SMALL_HALL)
    velvet = bpy.data.materials.new("Velvet")
    piece("table").data.materials[0] = velvet
    vase = add_cube("Vase", (0, 0, 1), 0.1)
    vase.parent = piece("table")
    bpy.context.view_layer.update()
    stood = vase.matrix_world.copy()
    light = next(obj for obj in scene.objects if obj.type == "LIGHT")
    light.data.energy = 7
    build_hall(scene, GAME)
    assert build_hall(scene, SMALL_HALL) == root
    assert piece("table").data.materials[0] == velvet
    assert light.data.energy == 7
    assert (vase.matrix_world.translation - stood.translation).length < 1e-5
    assert read_hall(scene).document == SMALL_HALL


def paints_on(obj):
    return {slot.material["pvpp_paint"] for slot in obj.material_slots}


def painted(**paints):
    shapes = {name: Shape(SCREEN, Appearance(each)) for name, each in paints.items()}
    return Document(Layout(tuple(Furniture(name, name) for name in paints), shapes=shapes))


def test_equal_meshes_keep_their_own_paints_when_drawn_saved_and_replaced(tmp_path):
    first = painted(a=("oak",), b=("mint",), c=())
    build_hall(empty_scene(), first)
    scene = reopened(tmp_path / "hall.blend")
    assert [paints_on(piece(name)) for name in "abc"] == [{"oak"}, {"mint"}, {"plain"}]
    assert read_hall(scene).document == first
    build_hall(scene, second := painted(a=("mint",), b=(), c=("brass",)))
    assert [paints_on(piece(name)) for name in "abc"] == [{"mint"}, {"plain"}, {"brass"}]
    assert read_hall(scene).document == second != first


def test_a_stock_mesh_in_other_paints_is_not_drawn_as_the_stock_piece():
    bare = Shape(shape_set().furniture["table"].mesh)
    layout = Layout((Furniture("table", "table"), Furniture("bare", "bare")), shapes={"bare": bare})
    build_hall(empty_scene(), Document(layout))
    assert paints_on(piece("bare")) == {"plain"} != paints_on(piece("table"))


def test_building_again_and_again_piles_nothing_up():
    scene = empty_scene()
    counts = []
    for height in (1, 2, 3):
        shapes = {"screen": Shape(Mesh(SCREEN.vertices * height, SCREEN.faces))}
        build_hall(scene, replace(SMALL_HALL, layout=replace(SMALL_HALL.layout, shapes=shapes)))
        counts.append(
            [len(kind) for kind in (bpy.data.objects, bpy.data.meshes, bpy.data.materials)]
        )
    assert counts[0] == counts[1] == counts[2]


def test_a_refused_document_changes_nothing():
    scene = empty_scene()
    unknown = Document(Layout((Furniture("sofa", "sofa"),)))
    with pytest.raises(PvppError, match="sofa"):
        build_hall(scene, unknown)
    assert not scene.objects
    build_hall(scene, SMALL_HALL)
    with pytest.raises(PvppError):
        build_hall(scene, replace(GAME, puzzle=Puzzle()))
    assert read_hall(scene).document == SMALL_HALL


def test_only_pieces_in_the_hall_render():
    scene = empty_scene()
    build_hall(scene, SMALL_HALL)
    assert piece("mirror").hide_render and not piece("screen").hide_render
    move_pieces(scene, SMALL_HALL.layout, {"screen": None, "mirror": Pose((1.0, 1.0, 0.0))})
    assert piece("screen").hide_render and not piece("mirror").hide_render
    piece("screen").location = (3, 3, 0)
    tidy(scene, read_hall(scene))
    assert not piece("screen").hide_render


def test_a_huge_waiting_piece_stays_out_of_the_hall():
    scene = empty_scene()
    huge = Mesh(SCREEN.vertices * 30 - (9, 0, 4), SCREEN.faces)
    document = Document(Layout((Furniture("wall", "wall"),), shapes={"wall": Shape(huge)}))
    build_hall(scene, document)
    assert read_hall(scene).document == document


def test_a_covered_mirror_shows_cloth_and_is_still_the_stock_mirror():
    def shows_glass():
        return any("pvpp_mirror" in slot.material for slot in piece("mirror").material_slots)

    scene = empty_scene()
    covered = replace(SMALL_HALL, layout=replace(SMALL_HALL.layout, covered_mirror=True))
    build_hall(scene, covered)
    assert not shows_glass()
    assert read_hall(scene).document == covered
    build_hall(scene, SMALL_HALL)
    assert shows_glass()


def test_unsaved_work_is_noticed():
    scene = empty_scene()
    build_hall(scene, SMALL_HALL)
    piece("screen").location.x += 1
    assert read_hall(scene).unsaved
    mark_saved(scene)
    assert not read_hall(scene).unsaved


def test_the_users_mesh_becomes_furniture_and_is_never_deleted():
    scene = empty_scene()
    build_hall(scene, SMALL_HALL).location = (5, 0, 0)
    crate = add_cube("Crate", (6, 1, 0.5))
    crate.modifiers.new("Bevel", "BEVEL")
    assert adopt(scene, crate) == "crate"
    document = read_hall(scene).document
    assert document.layout.piece("crate").pose == Pose((1.0, 1.0, 0.5))
    build_hall(scene, document)
    assert piece("crate") == crate and len(crate.modifiers) == 1
    assert read_hall(scene).document == document
    build_hall(scene, SMALL_HALL)
    assert "Crate" in scene.objects and is_shelved(crate)
    assert decor_inside(scene) == ()


def test_what_cannot_be_furniture_is_refused():
    scene = start_up_scene()
    build_hall(scene, SMALL_HALL)
    with pytest.raises(PvppError, match="no faces"):
        adopt(scene, scene.objects["Light"])
    with pytest.raises(PvppError, match="already"):
        adopt(scene, piece("table"))


def test_a_hall_whose_root_was_deleted_is_mended_and_not_doubled():
    scene = empty_scene()
    root = build_hall(scene, SMALL_HALL)
    count = len(scene.objects)
    bpy.data.objects.remove(root)
    assert find_root(scene) is None
    build_hall(scene, SMALL_HALL)
    assert (len(scene.objects), len(roots(scene))) == (count, 1)
    assert read_hall(scene).document == SMALL_HALL


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("pvpp_version", 99, "newer"),
        ("pvpp_shape_keys", 3, "damaged"),
        ("pvpp_extras", "[", "damaged"),
    ],
)
def test_stored_state_that_cannot_be_read_says_why_and_can_be_replaced(name, value, cause):
    scene = empty_scene()
    build_hall(scene, SMALL_HALL)[name] = value
    with pytest.raises(PvppError, match=cause):
        read_hall(scene)
    build_hall(scene, GAME)
    assert read_hall(scene).document == GAME


def test_show_leaves_the_stored_document_alone():
    scene = empty_scene()
    build_hall(scene, GAME)
    show(scene, SMALL_HALL.layout)
    reading = read_hall(scene)
    assert reading.stored == GAME
    assert reading.layout.piece("table") == SMALL_HALL.layout.piece("table")


def test_each_texture_is_decoded_in_a_step_of_its_own_before_the_build(monkeypatch):
    images = [Image(png.encode(np.full((2, 2, 3), grey, np.uint8))) for grey in (0, 99, 255)]
    look = Appearance(materials=tuple(Material(texture=image) for image in images))
    document = Document(Layout(shapes={"screen": Shape(SCREEN, look)}))
    events, decode = [], png.decode
    monkeypatch.setattr(png, "decode", lambda content: events.append("d") or decode(content))
    assert finish(made_ready(document), lambda _: events.append("-")) is document
    assert "".join(events).strip("-") == "d-d-d"


@pytest.mark.parametrize("change", ["shared paint", "own material", "on the object", "ruling"])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_furniture_made_see_through_hides_again_in_the_next_hall(change, is_deleted):
    scene = empty_scene()
    build_hall(scene, SMALL_HALL)
    for obj in (piece("table"), piece("screen")):
        if change == "ruling":
            obj.data.attributes.new(RULINGS, "INT", "FACE").data[0].value = Ruling.CLEAR
            obj.data.update()
            continue
        if change == "on the object":
            obj.material_slots[0].link = "OBJECT"
        if change != "shared paint":
            obj.active_material = bpy.data.materials.new("Glass")
            obj.active_material.use_nodes = True
        obj.active_material.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.1
    assert sum(bool(it.mesh.clear_faces) for it in read_hall(scene).layout.shapes.values()) >= 2
    if is_deleted:
        bpy.data.objects.remove(piece("table"))
    build_hall(scene, SMALL_HALL, opening=True)
    assert read_hall(scene).document == SMALL_HALL
