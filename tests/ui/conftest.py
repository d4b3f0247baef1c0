"""The add-on's interface, registered in a Blender without a window."""

import bpy
import pytest

from pvpp_addon.ui import registry
from tests.blender.scenes import empty_scene


@pytest.fixture
def addon():
    """Enabled in an empty scene. Gives `bpy.ops.pvpp`; an operator's error is a RuntimeError."""
    empty_scene()
    registry.register()
    yield bpy.ops.pvpp
    registry.unregister()
