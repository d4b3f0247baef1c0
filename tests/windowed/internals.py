"""All that the real-input tests, and `Window`, know of the installed add-on's modules."""

import importlib
from pathlib import Path

import bpy

EXTENSION = "bl_ext.user_default.pvpp"


def module(name):
    """A module of the installed add-on, such as "games.replay"."""
    return importlib.import_module(f"{EXTENSION}.pvpp_addon.{name}")


def registry():
    return module("ui.registry")


def tab_name():
    return module("ui.core.sidebar").TAB


def reading():
    return module("ui.core.watch").current(bpy.context)


def why_unreadable():
    return module("ui.core.watch").read_error(bpy.context)


def mode():
    """Its name, or None without a hall."""
    return reading() and module("ui.core.mode").mode_of(reading()).name


def sketch():
    return module("ui.overlay.layers").sketch_of(bpy.context)


def is_working():
    return module("ui.core.work").progress() is not None


def is_bots_turn():
    return module("ui.modes.game.snapshot").GameSnapshot.now(bpy.context).is_bots_turn


def held():
    return module("ui.core.session").session.held


def is_in_play_view():
    return module("ui.play.window.status").is_on(bpy.context)


def play_state():
    return module("ui.core.session").session.play


def is_echo(x, y):
    return module("ui.play.window.clicks").is_echo(x, y)


def tile_names(tile):
    """What a test may call a tile: its text, its tip, its icon's name or its operator."""
    operator = getattr(tile.action, "operator", None)
    return str(tile.text), str(tile.tip), getattr(tile.picture, "name", None), operator


def control_boxes():
    """The on-screen controls of the piece in the hand, by name."""
    context = bpy.context
    boxes = module("ui.placing.toolbar").buttons(context.area, held().controls)
    return {control.name: box for control, box in boxes.items()}


def piece_objects():
    root = module("blender.scene.tags").hall_root(bpy.context.scene)
    return module("blender.pieces.identity").piece_objects(bpy.context.scene, root)


def may_take(piece_id):
    return module("ui.placing.handling").handling_of(reading()).refusal(piece_id) is None


def placing_problem(piece):
    return module("rules.placement").placing_problem(reading().layout, piece.id, piece.pose)


def puzzle_files():
    root = importlib.import_module(EXTENSION).__path__[0]
    return sorted(Path(root).glob("presets/puzzles/*.pvpp"))


def replayed_moves():
    """The stored game's moves, written as a file, read back and played by the rules."""
    text = module("formats.pvpp.writer").dumps(reading().stored)
    return module("games.replay").history(module("formats.pvpp.reader").parse(text))[-1].game.moves


def pieces_out_of_place():
    """What the add-on flags as changed against the rules of a game or a puzzle."""
    if mode() in ("solve", "test-play"):
        return module("ui.modes.solve.attempt").tampering(reading())
    if mode() in ("game", "review"):
        table = module("ui.modes.game.snapshot").GameSnapshot.now(bpy.context)
        return module("games.common.turn").strays(table.state, table.layout)
    return None


def is_solved():
    return module("ui.modes.solve.attempt").is_solved(reading())
