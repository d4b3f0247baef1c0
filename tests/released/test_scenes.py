"""A .blend that a release saved opens in the same state, and its user can carry on from there."""

import re

import bpy
import pytest

from pvpp_addon.formats.packs import solved
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.modes.hall import borrowed
from pvpp_addon.ui.sight import keyhole_view
from pvpp_addon.ui.sight.doors import chosen_door
from tests.released.conftest import FOLDERS, recorded, since_format_2
from tests.released.facts import carry_on, enabled_operators, facts_of_scene
from tests.ui.puzzles import sidebar
from tests.ui.screen import overlay_texts, panels

pytestmark = pytest.mark.quick

RECORDS = {
    f"{folder.name}/{name}": record
    for folder in FOLDERS
    for name, record in recorded(folder / "scenes.json").items()
}
# For each mode, a panel that must be on show.
PANELS = {
    "no hall": "Play",
    "hall": "Play",
    "design": "Pieces",
    "test-play": "Puzzle",
    "solve": "Puzzle",
    "game": "Game",
    "review": "Game",
}


def assert_scene_is(record):
    """Facts and options that were added since are no part of the record."""
    facts = facts_of_scene()
    facts["options"] = {name: facts["options"].get(name) for name in record["options"]}
    assert {name: facts[name] for name in record} == record


@pytest.mark.parametrize("name", RECORDS)
def test_a_scene_opens_as_it_was_saved_and_goes_on_as_it_did(addon, unpacked, name):
    record = RECORDS[name]
    bpy.ops.wm.open_mainfile(filepath=str(unpacked / f"{name}.blend"))
    assert mode_of(watch.current(bpy.context)).name == record["mode"]
    assert_scene_is(record["opened"])
    assert set(record["enabled"]) - set(enabled_operators()) == set()
    assert PANELS[record["mode"]] in panels() and sidebar(None)
    if record["mode"] in ("game", "review"):
        assert overlay_texts()

    carry_on(record["steps"])
    assert_scene_is(record["after"])


def test_a_hall_saved_at_the_keyhole_keeps_its_door_and_can_leave_it(addon, unpacked, folder):
    bpy.ops.wm.open_mainfile(filepath=str(unpacked / folder.name / "furnished.blend"))
    assert chosen_door(watch.required(bpy.context)).name == "W2"
    assert keyhole_view.is_on(bpy.context)
    addon.leave_keyhole()
    assert not keyhole_view.is_on(bpy.context)


def test_a_half_solved_puzzle_can_be_finished_and_is_remembered(addon, unpacked, folder, home):
    bpy.ops.wm.open_mainfile(filepath=str(unpacked / folder.name / "half_solved.blend"))
    carry_on(RECORDS[f"{folder.name}/half_solved"]["steps"])
    assert solved.read_record(home).is_solved(watch.required(bpy.context).stored)


@since_format_2
def test_a_borrowed_hall_is_still_given_back(addon, unpacked, folder):
    bpy.ops.wm.open_mainfile(filepath=str(unpacked / folder.name / "play_view.blend"))
    assert borrowed.give_back(bpy.context) and not bpy.context.scene.objects


def test_no_file_names_the_folder_that_it_was_made_in(unpacked, folder):
    for path in (*(unpacked / folder.name).iterdir(), *folder.glob("*.json")):
        assert not re.findall(rb"/(?:tmp/\w|home/|root|Users/)[ -~]*", path.read_bytes()), path.name
