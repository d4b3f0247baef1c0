"""Seeded games with meddling, undo and reopening: the scene and the game always agree."""

import random

import bpy
import pytest

from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.bonus.moves import Phase
from pvpp_addon.games.replay import position_problems, state_of
from pvpp_addon.shapes.catalogue import bodies_of
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.modes.game.words import next_step
from tests.blender.scenes import piece, reopened, select
from tests.ui.games import table
from tests.ui.puzzles import sidebar
from tests.ui.screen import overlay_texts, undo_step

STEPS = 90
#: After these the objects must show the game exactly.
COMMITTING = {"end_turn", "roll_die", "play_bot", "continue_game", "take_back", "show_move"}


def attempt(addon, name, **properties):
    """A refusal must be a message, and must change nothing."""
    operator, before = getattr(addon, name), snapshot()
    if not operator.poll():
        return
    try:
        operator(**properties)
    except RuntimeError as error:
        assert "Traceback" not in str(error)
        assert snapshot() == before
    else:
        if name in COMMITTING:
            assert bodies_of(table().layout) == bodies_of(table().state.layout)
            assert not table().changed and not watch.required(bpy.context).notices


def play(chance, addon):
    now = table()
    if now.problem or (now.changed and not now.playable):
        attempt(addon, chance.choice(("put_back", "put_back", "settle_turn", "end_turn")))
    elif now.number is not None:
        attempt(addon, "continue_game")
    elif now.is_over:
        attempt(addon, "show_move", number=chance.randrange(len(now.moves) + 2))
    elif now.is_bots_turn:
        attempt(addon, "play_bot")
    elif now.state.phase is Phase.LOOK:
        attempt(addon, "roll_die", number=chance.randrange(7))
    elif "End Turn" in str(next_step(now)) or chance.random() < 0.1:
        attempt(addon, "end_turn")
    else:
        attempt(
            addon,
            "place_piece",
            piece=chance.choice(now.playable),
            location=(chance.uniform(0, 6), chance.uniform(0, 6)),
            rotation=(chance.choice((0, 0, 90)), 0, chance.uniform(-180, 180)),
            on_top=chance.random() < 0.4,
            lean=chance.random() < 0.4,
        )


def meddle(chance, addon):
    obj = piece(chance.choice(table().layout.pieces[:12]).id)
    match chance.randrange(9):
        case 0:
            obj.scale.x *= chance.choice((-1, 0.7))
        case 1 if obj.visible_get():
            select(obj)
            bpy.ops.object.duplicate(linked=chance.random() < 0.5)
        case 2:
            bpy.data.objects.remove(obj)
        case 3:
            obj.name = f"Thing {chance.randrange(3)}"
        case 4:
            obj.hide_viewport = not obj.hide_viewport
        case 5:
            root = hall_root(bpy.context.scene)
            root.location, root.scale = (
                (chance.uniform(-50, 50), 3, 1),
                [chance.uniform(0.1, 9)] * 3,
            )
            root.rotation_euler.z = chance.uniform(0, 7)
        case 6:
            attempt(addon, "take_back")
        case _:
            obj.location = (chance.uniform(-1, 7), chance.uniform(-1, 7), chance.choice((0, 0.3)))


def snapshot():
    reading, afresh = watch.required(bpy.context), read_hall(bpy.context.scene)
    assert (reading.stored, reading.layout) == (afresh.stored, afresh.layout)
    return reading.stored, reading.layout, reading.status


@pytest.mark.parametrize(("seed", "others"), [(1, {}), (2, {"green": "PERSON", "coach": True})])
def test_the_scene_and_the_game_agree_after_every_step(addon, tmp_path, seed, others):
    chance = random.Random(seed)
    addon.new_game(blue="RANDOM", hall="SHUFFLED", seed=seed, **others)
    undo_step()
    furthest = 0
    for _ in range(STEPS):
        before = snapshot()
        (meddle if chance.random() < 0.2 else play)(chance, addon)
        after = snapshot()
        undo_step()
        if chance.random() < 0.12:
            bpy.ops.ed.undo()
            assert snapshot() == before
            bpy.ops.ed.redo()
        elif chance.random() < 0.04:
            reopened(tmp_path / "game.blend")
            undo_step()
        assert snapshot() == after and overlay_texts() and sidebar(None)
        if after[0] != before[0]:
            assert state_of(parse(dumps(after[0]))) == table().states[-1]
            assert not position_problems(after[0])
        furthest = max(furthest, table().state.round)
    assert furthest >= 3
