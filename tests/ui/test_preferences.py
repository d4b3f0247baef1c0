"""The preferences, where the add-on is installed and where it isn't."""

import bpy
import pytest

from pvpp_addon.ui import preferences


@pytest.fixture
def installed(addon):
    """Blender's own place for them, as an enabled extension has."""
    entry = bpy.context.preferences.addons.new()
    entry.module = preferences.PVPP_Preferences.bl_idname
    yield entry.preferences
    bpy.context.preferences.addons.remove(entry)


def test_they_work_without_being_installed(addon):
    assert preferences.get() == preferences.Preferences()
    preferences.change(motion=False)
    assert not preferences.get().motion and preferences.get().sound
    with pytest.raises(TypeError, match="colour"):
        preferences.change(colour=1)


def test_a_change_reaches_blenders_own_and_is_marked_to_be_saved(installed):
    bpy.context.preferences.is_dirty = False
    preferences.change(sound=True)
    assert not bpy.context.preferences.is_dirty
    preferences.change(sound=False)
    assert not installed.sound and bpy.context.preferences.is_dirty
    installed.covered_keyholes = True
    assert preferences.get().covered_keyholes


def test_the_last_players_come_back(installed):
    assert preferences.last_players() is None
    preferences.remember_players({"red": "PERSON"})
    assert preferences.last_players() == {"red": "PERSON"}


@pytest.mark.parametrize("stored", ["{", "[1]", '{"version": 2, "players": {}}'])
def test_players_that_were_stored_otherwise_are_left_alone(addon, stored):
    preferences.change(stored_players=stored)
    assert preferences.last_players() is None and preferences.get().stored_players == stored
