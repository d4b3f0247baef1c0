"""Choosing a door and looking: what is flagged, and when it is put away."""

from dataclasses import replace

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.tags import Role, hall_root, members
from pvpp_addon.model.hall import DOORS, Door
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Furniture
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sighting import Sighting, Via
from pvpp_addon.ui.overlay.layers import sketch_of
from pvpp_addon.ui.sight import words
from pvpp_addon.ui.sight.result import LookResult
from tests.blender.scenes import GAME, PUZZLE, SMALL_HALL, add_cube, piece, seen
from tests.ui.screen import overlay_texts, panels

# Without the table, which floats.
HALL = replace(SMALL_HALL, layout=SMALL_HALL.layout.with_poses({"table": None}))


@pytest.fixture
def hall(addon):
    build_hall(bpy.context.scene, HALL)
    return addon


def verdicts():
    return [text for text in overlay_texts() if text != "Breaks a rule"]


def test_a_look_is_on_show_only_while_it_is_true(hall):
    assert verdicts() == ["Door S3"]
    hall.look()
    flagged = ["Seen from S3: 1 of 2", "Door S3", "Hidden", "Seen"]
    assert verdicts() == flagged
    piece("screen").location.x += 0.001
    assert verdicts() == ["Door S3"]
    piece("screen").location.x -= 0.001
    assert verdicts() == flagged
    hall.clear_look()
    assert verdicts() == ["Door S3"]


def test_another_door_moves_the_keyhole_and_looks_again(hall):
    hall.look()
    hall.choose_door(door="N4")
    assert verdicts() == ["Seen from N4: 2 of 2", "Door N4", "Seen", "Seen"]
    eye = shape_set().keyhole.eye(Door.named("N4"))
    (camera,) = members(bpy.context.scene, hall_root(bpy.context.scene), Role.CAMERA)
    assert np.allclose(camera.location, eye)
    assert sum(np.allclose(line.points[0], eye) for line in sketch_of(bpy.context).lines) == 2


def test_the_mirror_is_said(hall):
    glass = Mesh([(0, 1, 0), (0, -0.9, 0), (0, -0.9, 2), (0, 1, 2)], [(0, 1, 2, 3)], [0])
    layout = replace(
        HALL.layout,
        furniture=(*HALL.layout.furniture, Furniture("glass", "glass", Pose((4.0, 1.0, 0.0)))),
        ghosts=HALL.layout.ghosts[:1],
        shapes={**HALL.layout.shapes, "glass": Shape(glass)},
    )
    build_hall(bpy.context.scene, replace(HALL, layout=layout))
    hall.look()
    assert "In the mirror" in verdicts()


def test_all_doors_counts_who_is_seen_from_where(hall):
    hall.look_from_all_doors()
    count = sum("red-small-1" in seen(door=door) for door in DOORS)
    assert verdicts()[0] == "Seen from any door: 2 of 2"
    assert verdicts()[2] == f"{count} doors"


def test_doors_are_listed_in_runs_with_the_mirror_apart():
    ghost = HALL.layout.ghosts[0]
    ways = dict.fromkeys(["S1", "S2", "S3", "S6", "W1"], Via.DIRECT) | {"W2": Via.MIRROR}
    sightings = {Door.named(name): {ghost.id: Sighting(via, ())} for name, via in ways.items()}
    listed = words.door_list(LookResult(0, HALL.layout, sightings, ()), ghost)
    assert str(listed) == "S1–3, S6, W1; in the mirror: W2"


def test_look_names_decor_in_the_hall(hall, capfd):
    add_cube("Crate", (1, 1, 0.5))
    hall.look()
    assert "hide nobody: Crate" in "".join(capfd.readouterr())


def test_the_sight_tools_are_put_away_from_players_without_coach(addon):
    coached = replace(GAME, game=replace(GAME.game, coach=True))
    addon.more_tools()
    for document, solving, allowed in (
        (coached, False, True),
        (GAME, False, False),
        (PUZZLE, False, True),
        (PUZZLE, True, False),
    ):
        build_hall(bpy.context.scene, document, solving=solving)
        assert ("Keyhole" in panels()) == allowed
        for tool in (addon.look, addon.look_from_all_doors, addon.view_keyhole, addon.choose_door):
            assert tool.poll() == allowed
