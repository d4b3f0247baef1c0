"""Enabling and disabling, and what every operator owes the user."""

import inspect
import re

import bpy
import pytest

from pvpp_addon.ui import registry
from pvpp_addon.ui.core.command import Command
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
    monkeypatch.setattr(registry.modules()[-1], "register", lambda _: 1 / 0, raising=False)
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


def test_the_strings_of_a_changing_list_outlive_the_call_that_gave_them(addon):
    """Blender keeps only pointers into them."""
    found = [cls for module in registry.modules() for cls in registry.classes(module)]
    declared = [each for cls in found for each in vars(cls).get("__annotations__", {}).values()]
    lists = [
        items for each in declared if callable(items := getattr(each, "keywords", {}).get("items"))
    ]
    assert lists
    owner = bpy.context.window_manager.pvpp_browser  # The chapters' list reads its pack.
    for items in lists:
        assert items(owner, bpy.context) is items(owner, bpy.context)


def test_the_overlay_relies_on_no_point_size_or_line_width():
    """Vulkan and Metal ignore them."""
    sources = "".join(inspect.getsource(module) for module in registry.modules())
    assert "POLYLINE" in sources
    assert not re.search('point_size_set|line_width_set|"POINTS"', sources)
