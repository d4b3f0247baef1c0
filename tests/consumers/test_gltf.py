"""The .glb in Khronos's validator."""

import json
import math
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from mathutils import Quaternion, Vector

from pvpp_addon.model.hall import DOORS
from tests.blender.samples import HALL, HOSTILE, PUZZLE, TWIN, game
from tests.blender.scenes import SMALL_HALL
from tests.sight.scenes import KEYHOLE

VALIDATE = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then(report => console.log(JSON.stringify(report)));
"""


def issues_of(path):
    command = ["node", "-e", VALIDATE, path]
    report = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, check=True)
    return json.loads(report.stdout)["issues"]


def outline_of(path):
    content = path.read_bytes()
    return json.loads(content[20 : 20 + int.from_bytes(content[12:16], "little")])


def z_up(vector):
    x, y, z = vector
    return (x, -z, y)


@pytest.mark.parametrize("document", [replace(SMALL_HALL, title=HOSTILE), game()])
def test_the_validator_finds_no_error_or_warning(exported, document):
    issues = issues_of(exported(document, "hall.glb"))
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"]


def test_it_has_the_pieces_their_materials_and_a_camera_at_each_door(exported):
    gltf = outline_of(exported(HALL, "hall.glb"))
    nodes = {node["extras"]["pvpp_id"]: node for node in gltf["nodes"]}
    assert z_up(nodes["piano"]["translation"]) == (2.5, 1, 0) and "mesh" in nodes["waiting"]
    for door in DOORS:
        node = nodes[door.name]
        x, y, z, w = node.get("rotation", (0, 0, 0, 1))
        forward = Quaternion((w, x, y, z)) @ Vector((0, 0, -1))
        assert np.allclose(z_up(node["translation"]), KEYHOLE.eye(door), atol=1e-5)
        assert np.allclose(z_up(forward), door.side.inward, atol=1e-5)
        lens = gltf["cameras"][node["camera"]]["perspective"]
        assert math.tan(lens["yfov"] / 2) >= np.abs(KEYHOLE.outline).max() - 1e-5
    materials = {material["name"]: material for material in gltf["materials"]}
    red, green, blue, _ = materials["Hall mahogany"]["pbrMetallicRoughness"]["baseColorFactor"]
    assert red > green > blue and materials["Hall glass"]["extras"]["pvpp_mirror"]
    ghost = materials["Hall blue ghost"]
    assert ghost["alphaMode"] == "BLEND" and np.argmax(ghost["emissiveFactor"]) == 2


def test_an_unsolved_puzzle_is_the_same_file_whatever_its_solution(exported):
    first, second = (exported(puzzle, "puzzle.glb").read_bytes() for puzzle in (PUZZLE, TWIN))
    assert first == second


def test_a_viewer_finds_it_lit_with_nothing_over_the_board(exported):
    """As seen in three.js, which has no light of its own, and in model-viewer, which has."""
    gltf = outline_of(exported(HALL, "hall.glb"))
    assert "extensionsRequired" not in gltf, "A viewer that lacks one must refuse the file"
    lights, on_the_board = gltf["extensions"]["KHR_lights_punctual"]["lights"], 0
    for node in gltf["nodes"]:
        place = np.array(z_up(node.get("translation", (0, 0, 0))))
        if lamp := node.get("extensions", {}).get("KHR_lights_punctual"):
            distance = np.linalg.norm(place - (3, 3, 0))
            on_the_board += lights[lamp["light"]]["intensity"] * place[2] / distance**3
        if "mesh" in node:
            parts = gltf["meshes"][node["mesh"]]["primitives"]
            top = max(gltf["accessors"][part["attributes"]["POSITION"]]["max"][1] for part in parts)
            assert place[2] + top < 2.5, node["name"]
    assert 0.5 < on_the_board < math.pi, "From π on, a light tile would be plain white"
