"""Enabling and disabling, and what every operator owes the user."""

import bpy
import pytest

from pvpp_addon.ui import registry
from pvpp_addon.ui.command import Command
from tests.blender.scenes import empty_scene


def traces():
    handlers = {name: getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)}
    return (
        {name: list(kept) for name, kept in handlers.items() if isinstance(kept, list)},
        dir(bpy.ops.pvpp),
        [name for name in dir(bpy.types) if name.startswith("PVPP")],
        [kind.bl_rna.properties.keys() for kind in (bpy.types.Scene, bpy.types.WindowManager)],
    )


def test_enabling_disabling_and_enabling_again_leaves_nothing_behind():
    empty_scene()
    before = traces()
    for _ in range(2):
        registry.register()
        assert traces() != before
        assert bpy.ops.pvpp.build_hall() == bpy.ops.pvpp.look() == {"FINISHED"}
        registry.unregister()
        assert traces() == before


def test_a_failed_registration_is_taken_back(monkeypatch):
    before = traces()
    monkeypatch.setattr(registry.modules()[-1], "register", lambda: 1 / 0, raising=False)
    with pytest.raises(ZeroDivisionError):
        registry.register()
    assert traces() == before


def test_every_operator_is_a_command_with_a_tooltip_in_blenders_style():
    found = [cls for module in registry.modules() for cls in registry.classes(module)]
    operators = [cls for cls in found if issubclass(cls, bpy.types.Operator)]
    assert operators
    for cls in operators:
        assert issubclass(cls, Command) and cls.bl_idname.startswith("pvpp."), cls
        assert cls.__doc__ and not cls.__doc__.endswith("."), cls
