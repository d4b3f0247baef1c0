"""A ghost has pixels only if sight flagged it: on the real stage, with the real materials.

Cycles is deterministic, so the unflagged ghosts are rendered twice, dark and blazing. The least
glimpse of one, and any light that it sheds, would tell the two pictures apart.
"""

from dataclasses import replace
from functools import cache

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import socket
from pvpp_addon.blender.exports.export import export
from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.views import KeyholeView
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.model.document import Document
from pvpp_addon.model.hall import Door
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Size
from pvpp_addon.model.progress import finish
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.sight.sighting import Via
from tests.blender.samples import HALL, S3, changed_pixels, strip
from tests.blender.scenes import empty_scene
from tests.sight.crowded import crowded_hall
from tests.sight.scenes import ghost_at, hall_of, screen, sheet

SAMPLES = 16  # More than a draft takes: each is a chance to glimpse a ghost.


def blazing_pixels(ids, render):
    """How many pixels change when these ghosts of the current scene begin to blaze."""
    ghosts = [obj for obj in bpy.context.scene.objects if obj.get("pvpp_role") == "ghost"]
    for tree in {slot.material.node_tree for obj in ghosts for slot in obj.material_slots}:
        surface = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
        colour = socket(tree.nodes.new("ShaderNodeObjectInfo").outputs, "Color")
        tree.links.new(colour, socket(surface.inputs, "Emission Color"))
    pictures = []
    for glow in (0.01, 10_000):
        for obj in ghosts:
            obj.color = (*[glow if obj["pvpp_id"] in ids else 0.01] * 3, 1)
        pictures.append(render())
    return int((pictures[0] != pictures[1]).any(axis=2).sum())


def shot_pixels(layout, door, ids):
    scene = empty_scene()
    build_hall(scene, Document(layout))
    return blazing_pixels(ids, lambda: strip(layout, door, scene, samples=SAMPLES))


def verdicts(layout, door):
    seen = sight_of(layout).look(door, layout.ghosts)
    return {ghost.id: seen[ghost.id].via if ghost.id in seen else None for ghost in layout.ghosts}


def unflagged(layout, door):
    return {name for name, via in verdicts(layout, door).items() if via is None}


@pytest.mark.parametrize(("seed", "door"), [(1, "S3"), (2, "W5"), (3, "N2"), (4, "E4")])
def test_in_a_crowded_hall_no_unflagged_ghost_has_a_pixel(seed, door):
    layout, door = crowded_hall(seed, tumbled=seed == 4), Door.named(door)
    assert len(unflagged(layout, door)) >= 2
    assert shot_pixels(layout, door, unflagged(layout, door)) == 0


@pytest.mark.parametrize(
    ("name", "via"), [("open", Via.DIRECT), ("reflected", Via.MIRROR), ("hidden", None)]
)
def test_a_flagged_ghost_has_pixels_directly_or_in_the_mirror(name, via):
    assert verdicts(HALL.layout, S3)[name] is via
    assert (shot_pixels(HALL.layout, S3, {name}) > 0) == (via is not None)


def test_a_covered_mirror_shows_nobody():
    layout = replace(HALL.layout, covered_mirror=True)
    assert shot_pixels(layout, S3, {"reflected"}) == 0


def test_a_second_reflection_shows_nobody():
    """The ghost stands between a screen and a low wall, and faces glass on the screen's back."""
    far_glass, low_wall = screen(5.9, bottom=0.2, mirror=True), screen(3.2, left=3, top=0.46)
    back_glass = screen(2, left=6, right=3.4, mirror=True)
    layout = hall_of(ghost_at(5.6, 2.9), far_glass, low_wall, back_glass)
    assert verdicts(layout, S3) == {"ghost": None}
    assert shot_pixels(layout, S3, {"ghost"}) == 0


GLASS = [(0.2, 4.3, 0.1), (5.8, 3.7, 0.1), (5.8, 3.9, 2.9), (0.2, 4.5, 2.9)]
FRONT, BACK = (0, 1, 2, 3), (3, 2, 1, 0)


@cache
def pixels_before(*glass):
    """Those of a ghost that a screen hides from the door, but not from the glass."""
    layout = hall_of(ghost_at(4.2, 2.3, size=Size.LARGE), screen(1.8, 3.55, 4.4, top=1.2), *glass)
    return verdicts(layout, S3)["ghost"], shot_pixels(layout, S3, {"ghost"})


def test_the_back_of_the_glass_shows_nobody():
    assert pixels_before(Mesh(GLASS, [BACK], [0])) == (None, 0)


@pytest.mark.parametrize(
    "glass",
    [
        [Mesh(GLASS, [FRONT, FRONT, BACK], [1])],
        [Mesh(GLASS, [BACK, FRONT, BACK], [0, 1, 2])],
        [Mesh(GLASS, [FRONT]), Mesh(GLASS, [FRONT], [0]), Mesh(GLASS, [BACK])],
    ],
    ids=["on the same corners", "of more glass", "of another piece"],
)
def test_glass_beats_its_backing(glass):
    via, backed = pixels_before(*glass)
    _, bare = pixels_before(Mesh(GLASS, [FRONT], [0]))
    assert via is Via.MIRROR
    assert backed == pytest.approx(bare, rel=0.05) and bare > 10


def test_a_sheet_hides_the_base_of_the_ghost_that_stands_on_it():
    height = 2.07
    shelf = sheet((0, 0, height), (6, 0, height), (6, 6, height), (0, 6, height))
    layout = hall_of(ghost_at(2.6, 4, height, Size.MEDIUM), shelf)
    assert verdicts(layout, S3) == {"ghost": None}
    scene = empty_scene()
    build_hall(scene, Document(layout))
    photographer, at_its_base = (
        Photographer(style=scene, samples=SAMPLES),
        KeyholeView(S3, (0.02, 0.2), 0.06),
    )
    assert not blazing_pixels(
        {"ghost"}, lambda: finish(photographer.take(layout, at_its_base, (32, 32)))
    )


def test_a_hidden_ghost_casts_no_shadow():
    layout = HALL.layout.with_poses({"hidden": ghost_at(3.1, 1.9).pose})
    assert verdicts(layout, S3)["hidden"] is None
    without = layout.with_poses({"hidden": None})
    assert changed_pixels(strip(layout), strip(without)) == 0


def test_the_frames_of_the_exported_blend_agree_too(tmp_path):
    layout = crowded_hall(3)
    finish(export(Document(layout), tmp_path / "hall.blend", Photographer(size=96)))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "hall.blend"))
    scene = bpy.context.scene
    scene.cycles.samples, scene.render.filepath = 4, str(tmp_path / "frame.png")

    def render():
        bpy.ops.render.render(write_still=True)
        return pixels.load(tmp_path / "frame.png")

    for door in map(Door.named, ("S1", "W4", "N6", "E3")):
        scene.frame_set(scene.timeline_markers[door.name].frame)
        assert blazing_pixels(unflagged(layout, door), render) == 0
    shares = sight_of(layout).shares(door, layout.ghosts)
    assert blazing_pixels({max(shares, key=shares.get)}, render) > 0
    assert np.ptp(render()[..., :3]) > 0.9
