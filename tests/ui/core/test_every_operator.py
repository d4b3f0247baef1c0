"""One tour of every operator. What changes the file is an undo step, and undoes exactly."""

import bpy

from pvpp_addon.blender.scene.tags import find_root
from pvpp_addon.formats.packs import presets
from pvpp_addon.ui.core import watch
from tests.ui import tour
from tests.ui.screen import overlay_texts, undo_step


def snapshot():
    reading, scene = watch.current(bpy.context), bpy.context.scene
    objects = {
        obj.name: (obj.parent and obj.parent.name, obj.location[:], obj.select_get())
        for obj in scene.objects
    }
    hall = reading and (reading.stored, reading.layout, reading.status, find_root(scene).name)
    return objects, hall


def test_undo_and_redo_across_every_operator(addon, tmp_path):
    operators = tour.operators()
    # Some need a window, which the windowed tests have, and one needs another rule set.
    visited = {"stop", "refresh_buttons", "ignore_echo", "choose_move"}
    visited |= {"enter_play_view", "leave_play_view", "play_input"}
    for part in tour.PARTS:
        for name, properties in part(tmp_path):
            before = snapshot()
            undo_step()
            assert getattr(addon, name)(**properties) == {"FINISHED"}, name
            if bpy.context.mode != "OBJECT":
                bpy.ops.object.mode_set(mode="OBJECT")
            visited.add(name)
            if (after := snapshot()) == before:
                continue
            assert tour.is_undo_step(operators[name]), name
            undo_step()
            for step, expected in ((bpy.ops.ed.undo, before), (bpy.ops.ed.redo, after)):
                step()
                assert snapshot() == expected, name
                overlay_texts()
    assert visited == set(operators)


def test_every_tooltip_of_its_own_has_words(addon):
    addon.build_hall()
    given = {
        "roll_die": {"number": 3},
        "start_puzzle": {"filepath": str(presets.puzzles().puzzles[0])},
    }
    told = {name: cls for name, cls in tour.operators().items() if hasattr(cls, "description")}
    assert len(told) > 5
    for name, cls in told.items():
        properties = bpy.context.window_manager.operator_properties_last(cls.bl_idname)
        for key, value in given.get(name, {}).items():
            setattr(properties, key, value)
        assert cls.description(bpy.context, properties), name
