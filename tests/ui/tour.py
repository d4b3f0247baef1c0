"""A tour of every operator. Each part sets the scene, and yields the next name and properties."""

from datetime import date

import bpy

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.ui import registry
from pvpp_addon.ui.modes.design.pieces import Adding
from pvpp_addon.ui.modes.solve.library import daily_entry
from tests.blender.scenes import add_cube, piece, select
from tests.ui import play_view
from tests.ui.games import play_on, table
from tests.ui.puzzles import FREE_HAND, ONE, SLIVER, THREE, designing, put, solving


def the_hall(folder):
    yield "build_hall", {}
    yield "place_piece", {"piece": "red-small-1", "location": (3, 1)}
    yield "choose_door", {"door": "W2"}
    for name in ("look", "look_from_all_doors", "clear_look", "view_keyhole", "leave_keyhole"):
        yield name, {}
    for name in ("frame_hall", "turn_view", "select_hall"):
        yield name, {}
    yield "select_piece", {"piece": "piano"}
    piece("table").location.z, piece("red-small-1").scale.z = 1, 2
    yield "restore_pieces", {}
    yield "set_down", {}
    add_cube("Lamp", (20, 0, 0))
    yield "attach_to_hall", {}
    add_cube("Trunk", (30, 0, 0))
    yield "simplify_copy", {}
    select(bpy.data.objects["Trunk"])
    yield "use_as_furniture", {}
    yield "set_traits", {"piece": "trunk", "name": "Trunk", "turns": 2}
    bpy.ops.object.mode_set(mode="EDIT")
    yield "mark_clear", {}
    bpy.ops.object.mode_set(mode="EDIT")
    yield "mark_mirror", {}
    yield "save", {"filepath": str(folder / "hall.pvpp")}
    yield "render_shots", {"size": 32, "directory": str(folder)}
    yield "export", {"filepath": str(folder / "hall.glb")}
    yield "save_kit", {"filepath": str(folder / "kit.pvpp")}


def a_game(folder):
    yield "new_game", {"blue": "RANDOM"}
    piece("table").location = (1, 1, 1)
    yield "settle_turn", {}
    for name in ("put_back", "end_turn", "play_bot"):
        yield name, {}
    yield "place_piece", {"piece": "red-large-1", "location": (3, 0.5)}
    for name in ("end_turn", "play_bot", "roll_die", "continue_game", "take_back"):
        yield name, {}
    yield "new_game", {"red": "EASY", "blue": "EASY"}
    while not table().is_over:
        play_on(bpy.ops.pvpp)
    yield "show_move", {"number": 3}
    yield "play_again", {}
    yield "play_now", {}
    yield "open", {"filepath": str(folder / "hall.pvpp")}


def designing_puzzles(folder):
    yield "design_from_hall", {}
    yield "new_puzzle", {}
    yield "toggle_door", {"door": "S3"}
    yield "add_furniture", {}
    yield "add_ghost", {}
    yield "set_free", {"piece": "piano", "free": False}
    yield "remove_piece", {"piece": "piano"}
    yield "add_from_shelf", {"model": "Trunk"}
    yield "remove_piece", {"piece": "trunk"}
    yield "remove_from_shelf", {"model": "Trunk"}
    yield "add_kit", {"filepath": str(folder / "kit.pvpp")}
    designing(THREE)
    yield "check_puzzle", {"steps": 1}
    for name in (
        "keep_searching",
        "show_solution",
        "apply_suggestion",
        "test_play",
        "end_test_play",
    ):
        yield name, {}
    designing(ONE)
    yield "toggle_piece_pin", {"piece": "boo"}
    yield "toggle_door_pin", {"door": "S3"}
    yield "finish_puzzle", {"level": 1}
    for name in ("show_offer", "take_offer", "check_puzzle", "show_step", "more_tools"):
        yield name, {}
    designing(SLIVER)
    yield "check_puzzle", {}
    yield "show_near_miss", {}
    designing(FREE_HAND)
    yield "keep_on_shelf", {"model": piece("crate").name}
    yield "record_solution", {}
    piece("crate").location.x += 1
    yield "show_recorded_solution", {}
    yield "generate_puzzle", {"level": 1}
    pack = {"directory": str(folder / "pack")}
    write(ONE, folder / "pack" / "one.pvpp")
    for name in ("make_pack", "check_pack", "add_pack"):
        yield name, pack
    yield "move_in_pack", {"filepath": str(folder / "pack" / "one.pvpp"), "number": 1}
    yield "export_booklet", {"filepath": str(folder / "pack.html"), "size": 32}
    yield "export_booklet", {"filepath": str(folder / "play.html"), "play": True}
    yield "remove_pack", {}


def solving_puzzles(folder):
    first = presets.puzzles().puzzles[0]
    yield "paste_code", {"code": share_code.encode(read(first))}
    yield "copy_code", {}
    yield "start_puzzle", {"filepath": str(first)}
    piece("piano").location.x += 1
    for name in ("restore_puzzle", "hint", "turn_hint", "follow_hint", "am_i_hidden"):
        yield name, {}
    yield "restart_puzzle", {}
    solving(ONE)
    play_view.screen()
    put("crate", "f6")
    for name in ("am_i_hidden", "next_catch", "undo_move"):
        yield name, {}
    yield "next_puzzle", {}
    write(ONE, daily_entry(date.today()).path)  # As if it had been made earlier today.
    yield "daily_puzzle", {}
    yield "leave_mode", {}
    other = bpy.data.scenes.new("Other")
    bpy.context.scene.collection.children.link(build_hall(other, ONE).users_collection[0])
    select(piece("boo", other))
    yield "use_hall", {}


PARTS = (the_hall, a_game, designing_puzzles, solving_puzzles)


def operators():
    found = (cls for module in registry.modules() for cls in registry.classes(module))
    return {c.bl_idname[5:]: c for c in found if issubclass(c, bpy.types.Operator)}


def is_undo_step(operator):
    return "UNDO" in operator.bl_options or issubclass(operator, Adding)
