"""The add-on's interface, registered in a Blender without a window."""

import bpy
import pytest

from pvpp_addon.ui import registry
from pvpp_addon.ui.modes.solve.library import user_folder
from tests.blender.scenes import empty_scene


@pytest.fixture
def addon():
    """Enabled in an empty scene. Gives `bpy.ops.pvpp`; an operator's error is a RuntimeError."""
    empty_scene()
    registry.register()
    yield bpy.ops.pvpp
    registry.unregister()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Where solved puzzles are remembered: never in the folder of whoever runs the tests."""
    monkeypatch.setattr(bpy.utils, "user_resource", lambda _, path: str(tmp_path / "home" / path))
    return user_folder()
