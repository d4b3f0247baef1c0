"""What users stored with a release opens, whole, in this one."""

import json

import bpy
import pytest

from pvpp_addon import api
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.packs import solved
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.modes.game.snapshot import GameSnapshot
from tests.released.facts import facts_of

MODES = {"hall": "hall", "game": "game", "puzzle": "solve"}

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("kind", MODES)
def test_a_pvpp_and_a_blend_mean_what_they_meant(folder, kind):
    hall = api.load(folder / f"{kind}.pvpp")
    assert facts_of(hall) == json.loads((folder / "facts.json").read_text("utf-8"))[kind]

    bpy.ops.wm.open_mainfile(filepath=str(folder / f"{kind}.blend"))
    snapshot = read_hall(bpy.context.scene)
    assert (api.read_scene(), mode_of(snapshot).name, snapshot.notices) == (hall, MODES[kind], ())
    assert not snapshot.unsaved
    if kind == "game":
        assert GameSnapshot.of(snapshot).look and not GameSnapshot.of(snapshot).changed


def test_a_share_code_and_the_record_of_solved_puzzles(folder):
    puzzle = read(folder / "puzzle.pvpp")
    pasted = share_code.decode((folder / "code.txt").read_text())
    assert solved.fingerprint(pasted) == solved.fingerprint(puzzle)
    assert solved.read_record(folder).is_solved(puzzle)
