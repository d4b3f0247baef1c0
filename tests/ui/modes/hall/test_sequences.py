"""Seeded sequences of operators, edits, undo and reopening: the add-on never loses track."""

import random

import bpy

from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.hall import DOORS
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.sight import result
from tests.blender.scenes import piece, reopened, select
from tests.ui.puzzles import sidebar
from tests.ui.screen import overlay_texts, undo_step


def edit(chance, addon):
    layout = watch.current(bpy.context).layout
    obj = piece(chance.choice(layout.pieces[:10]).id)
    match chance.randrange(8):
        case 0:
            obj.scale.x *= chance.choice((-1, 0.7))
        case 1:
            select(obj)
            bpy.ops.object.duplicate(linked=chance.random() < 0.5)
            bpy.context.object.location = (chance.uniform(1, 5), chance.uniform(1, 5), 0)
        case 2:
            bpy.data.objects.remove(obj)
        case 3:
            obj.name = f"Thing {chance.randrange(3)}"
        case 4:
            addon.choose_door(door=chance.choice(DOORS).name)
        case 5 if addon.restore_pieces.poll():
            addon.restore_pieces()
        case _:
            obj.location = (chance.uniform(-1, 7), chance.uniform(-1, 7), 0)
            obj.rotation_euler.z = chance.uniform(0, 7)


def test_undo_files_and_looks_agree_with_the_scene(addon, tmp_path):
    def state():
        reading = watch.current(bpy.context)
        assert reading.document == read_hall(bpy.context.scene).document
        return reading.document, reading.status.door

    chance = random.Random(2)
    addon.build_hall()
    undo_step()
    for _ in range(24):
        before = state()
        edit(chance, addon)
        after = state()
        undo_step()
        if chance.random() < 0.4:
            bpy.ops.ed.undo()
            assert state() == before
            bpy.ops.ed.redo()
            assert state() == after
        if chance.random() < 0.3:
            addon.look()
            assert overlay_texts() and sidebar(None)
        look = result.on_show(bpy.context, watch.current(bpy.context))
        assert look is None or look.layout == after[0].layout
    reopened(tmp_path / "hall.blend")
    assert state() == after
    addon.save(filepath=str(tmp_path / "hall.pvpp"))
    assert read(tmp_path / "hall.pvpp") == after[0]
    addon.build_hall()
    addon.open(filepath=str(tmp_path / "hall.pvpp"))
    assert state()[0] == after[0]
