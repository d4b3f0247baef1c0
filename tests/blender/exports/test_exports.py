"""The exported .blend: what it holds, what it doesn't, and that it can be played."""

import re
import subprocess
from pathlib import Path

import bpy
import numpy as np
import pytest
import zstandard  # It comes with bpy.
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

from pvpp_addon.blender.appearance.materials import paint_material
from pvpp_addon.blender.exports import second_blender
from pvpp_addon.blender.exports.export import export
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scenery.door_rig import aim_camera
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.present.solution import unsolved
from pvpp_addon.ui.core.mode import mode_of
from tests.blender.samples import HALL, PUZZLE, W2, game, users_file
from tests.blender.scenes import add_cube, empty_scene, piece, seen, start_up_scene
from tests.sight.scenes import KEYHOLE


def exported(document, path, style=None, **options):
    finish(export(document, path, Photographer(style=style), **options))
    return path


def opened(path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def content_of(path):
    """Every byte of a .blend, uncompressed."""
    with path.open("rb") as file:
        return zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True).read()


@pytest.mark.quick
def test_each_door_is_a_frame_whose_camera_holds_the_whole_opening(tmp_path):
    empty_scene()
    scene = opened(exported(HALL, tmp_path / "Été 1.BLEND"))
    markers = {marker.frame: marker.name for marker in scene.timeline_markers}
    assert markers == {frame: door.name for frame, door in enumerate(DOORS, 1)}
    assert (scene.frame_start, scene.frame_end, scene.render.engine) == (1, 24, "CYCLES")
    for frame, door in enumerate(DOORS, 1):
        scene.frame_set(frame)
        eye, camera = KEYHOLE.eye(door), scene.camera
        assert camera.data.type == "PERSP"
        assert np.allclose(camera.matrix_world.translation, eye, atol=1e-5)
        rim = eye + np.array([(*point, 1) for point in KEYHOLE.outline]) @ KEYHOLE.axes(door)
        framed = np.array([world_to_camera_view(scene, camera, Vector(point)) for point in rim])
        assert ((framed > 0) & (framed < (1, 1, 9))).all()
    roles = {obj["pvpp_id"]: (obj["pvpp_role"], obj.hide_render) for obj in scene.objects}
    assert roles["hall"] == ("hall", False) and roles["plate"] == ("plate", False)
    assert roles["piano"] == ("furniture", False) and roles["waiting"] == ("ghost", True)
    assert any(slot.material.get("pvpp_mirror") for slot in piece("mirror").material_slots)
    assert read_hall(scene).document == HALL and not read_hall(scene).unsaved

    camera = aim_camera(scene, W2)
    scene.frame_set(scene.frame_current)
    assert np.allclose(camera.location, KEYHOLE.eye(W2)), "With the add-on, a chosen door stays"


def test_a_puzzle_leaves_no_trace_of_its_solution_unless_that_is_asked_for(tmp_path):
    def has_trace(name):
        content = content_of(tmp_path / name)
        return [form in content for form in (b"[2.5, 1, 0]", np.array([2.5, 1, 0]).tobytes())]

    build_hall(scene := empty_scene(), PUZZLE)
    exported(PUZZLE, tmp_path / "solved.blend", scene, solution=True)
    reading = read_hall(opened(exported(PUZZLE, tmp_path / "puzzle.blend", scene)))
    assert (mode_of(reading).name, reading.document) == ("solve", unsolved(PUZZLE))
    assert piece("piano").hide_render and piece("piano").location.x > 8
    assert has_trace("puzzle.blend") == [False, False]
    reading = read_hall(opened(tmp_path / "solved.blend"))
    assert (mode_of(reading).name, reading.document) == ("design", PUZZLE)
    assert has_trace("solved.blend") == [True, True]


def test_a_game_goes_on_in_the_exported_file(tmp_path):
    reading = read_hall(opened(exported(game(), tmp_path / "game.blend")))
    assert (mode_of(reading).name, reading.document, reading.notices) == ("game", game(), ())


def restyle(root, texture):
    """Decor on the root, a textured paint, and a piano that a cutter of the user's has holed."""
    add_cube("Vase", (3, 7, 0)).parent = root
    tree = paint_material("mahogany").node_tree
    image = bpy.data.images.new("Veneer", 2, 2)
    image.save(filepath=str(texture))
    tree.nodes.new("ShaderNodeTexImage").image = bpy.data.images.load(str(texture))
    tree.nodes.new("ShaderNodeTexCoord").object = root
    cutter = add_cube("Secret cutter", (root.location.x + 2.2, 1.2, 0.4), size=1.3)
    piece("piano").modifiers.new("Hole", "BOOLEAN").object = cutter
    return tree


def linked_paint(path):
    """A material from one of the user's libraries."""
    paint = bpy.data.materials.new("Marble")
    bpy.data.libraries.write(str(path), {paint})
    bpy.data.materials.remove(paint)
    with bpy.data.libraries.load(str(path), link=True) as (_, linked):
        linked.materials = ["Marble"]
    return linked.materials[0]


def entangle(root, tree):
    """Ways in which the user's other things could be drawn into the file."""
    secret, diary = add_cube("Secret cube", (-20, 0, 0)), bpy.data.texts.new("Secret diary.py")
    diary.use_module = True
    tree.nodes.new("ShaderNodeTexCoord").object = secret
    tree.nodes.new("ShaderNodeScript").script = diary
    driver = tree.nodes.new("ShaderNodeValue").outputs[0].driver_add("default_value").driver
    driver.expression, target = "len('Secret')", driver.variables.new().targets[0]
    target.id_type, target.id = "SCENE", bpy.data.scenes.new("Secret scene")
    root["note"] = diary
    piece("open").constraints.new("COPY_SCALE").target = secret
    piece("mirror").driver_add("color", 0).driver.expression = "len('Secret')"


@pytest.mark.quick
def test_an_export_holds_the_artists_hall_and_nothing_else_of_the_users(tmp_path):
    root = build_hall(scene := start_up_scene(), HALL)
    (tmp_path / "Secret folder").mkdir()
    entangle(root, restyle(root, tmp_path / "Secret folder" / "veneer.png"))
    bpy.data.objects["Vase"].data.materials.append(linked_paint(tmp_path / "Secret library.blend"))
    piece("mirror").name = "My glass"
    document, verdict, before = read_hall(scene).document, seen(), users_file()
    assert "hidden" in verdict
    exported(document, tmp_path / "hall.blend", scene)
    assert users_file() == before

    scene = opened(tmp_path / "hall.blend")
    assert re.findall(rb"[ -~]*Secret[ -~]*", content_of(tmp_path / "hall.blend")) == []
    assert {obj.name for obj in bpy.data.objects if "pvpp_role" not in obj} == {"Vase"}
    assert bpy.data.objects["Vase"].active_material.name == "Marble"
    assert (piece("mirror").name, piece("piano").name) == ("My glass", "piano")
    assert [image.packed_file.size > 0 for image in bpy.data.images] == [True]
    assert (len(bpy.data.scenes), len(bpy.data.texts), len(bpy.data.libraries)) == (1, 0, 0)
    assert seen() == verdict
    anchors = [
        n.object for n in paint_material("mahogany").node_tree.nodes if n.type == "TEX_COORD"
    ]
    assert anchors == [piece("piano").parent, None]


def test_a_failed_or_stopped_export_leaves_the_earlier_file_and_no_process(tmp_path, monkeypatch):
    build_hall(scene := start_up_scene(), HALL)
    path, before, started, start = tmp_path / "hall.glb", users_file(), [], subprocess.Popen
    path.write_text("earlier")

    def noted(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", noted)
    work = export(HALL, path, Photographer(style=scene))
    next(work)
    work.close()
    assert started[0].returncode is not None and not Path(started[0].args[-1]).exists()
    failing = [second_blender.sys.executable, "-c", "raise OSError('No room')"]
    monkeypatch.setattr(second_blender, "_command", lambda _: failing)
    with pytest.raises(PvppError, match=r"hall.glb: Blender could not export: .*No room"):
        exported(HALL, path, scene)
    assert users_file() == before
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


def test_a_pvpp_keeps_the_solution_unless_told_not_to(tmp_path):
    assert read(exported(PUZZLE, tmp_path / "a.pvpp")) == PUZZLE
    assert read(exported(PUZZLE, tmp_path / "a.pvpp", solution=False)) == unsolved(PUZZLE)
