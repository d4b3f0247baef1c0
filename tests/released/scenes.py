"""Each state that a user can save a .blend in. They are reached by operators, where those can.

A function sets the scene, and returns the steps by which the user will carry on from it. No bot
or die has a part in those steps, since a later release may change their choices.
"""

from pathlib import Path

import bpy

from pvpp_addon import api
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.hall import borrowed
from pvpp_addon.ui.play.window import workspace
from tests.released.models import crate, cube, lattice, pane


def play_on(addon):
    (addon.continue_game if addon.continue_game.poll() else addon.play_bot)()


def no_hall(addon):
    shots = bpy.context.scene.pvpp_shots
    shots.doors, shots.quality, shots.size, shots.directory = "SIDE", "FINAL", 200, "shots"
    shots.annotate = shots.plan = shots.solution = shots.use_render_settings = True
    return [("build_hall", {"preset": "lobby"})]


def furnished(addon):
    """Saved at the keyhole, with the user's own mirror and decor, and the root moved."""
    addon.build_hall(preset="recital")
    cube("Miroir", (0.6, 0.6, 0.4), 0.8)
    addon.use_as_furniture()
    bpy.ops.object.mode_set(mode="EDIT")
    addon.mark_mirror()
    bpy.ops.object.mode_set(mode="OBJECT")
    cube("Lamp", (20, 0, 0), 1)
    addon.attach_to_hall()
    addon.place_piece(piece="red-large-1", location=(2.6, 1.5))
    bpy.context.scene.pvpp_title = "Chez Zoé"
    bpy.data.objects["Lamp"].parent.location = (10, -3, 1)
    addon.choose_door(door="W2")
    addon.view_keyhole()
    return [("look", {}), ("place_piece", {"piece": "blue-small-1", "location": (5.5, 0.5)})]


def two_halls(addon):
    """The one in use is not the first by name."""
    addon.build_hall(preset="lobby")
    other = bpy.data.scenes.new("Other")
    root = api.build(api.generate(1, 3), other)
    bpy.context.scene.collection.children.link(root.users_collection[0])
    bpy.data.scenes.remove(other)
    root.location.x = 20
    piece = next(obj for obj in root.children if obj["pvpp_role"] == "furniture")
    bpy.context.view_layer.objects.active = piece
    addon.use_hall()
    return [("toggle_door", {"door": "E1"})]


def design(addon):
    addon.new_puzzle()
    for door in ("S3", "W4"):
        addon.toggle_door(door=door)
    addon.add_ghost(size="medium")
    addon.place_piece(piece="red-medium-1", location=(2.5, 2.5))
    for shape, place in (("trolley", (4.5, 4.5)), ("piano", (1, 5.5))):
        addon.add_furniture(shape=shape)
        addon.place_piece(piece=shape, location=place, rotation=(0, 0, 180))
    addon.set_free(piece="piano", free=False)
    bpy.context.scene.pvpp_title = "Room Service"
    options = bpy.context.scene.pvpp_design
    options.author, options.note, options.level = "Zoé", "Look behind you", "2"
    options.live_sight, options.snap, options.map_size, options.map_doors = 0, 0, "large", "N"
    options.generator_level, options.generator_seed = "3", 42
    return [("check_puzzle", {}), ("show_solution", {})]


def free_hand(addon):
    """The free piece has been moved away from the recorded solution."""
    addon.new_puzzle()
    bpy.context.scene.pvpp_design.kind = "free-hand"
    addon.toggle_door(door="S3")
    addon.add_ghost(size="small")
    addon.place_piece(piece="red-small-1", location=(2.5, 3.5))
    addon.add_furniture(shape="piano")
    addon.place_piece(piece="piano", location=(2.5, 2), rotation=(0, 0, 10))
    addon.record_solution()
    addon.place_piece(piece="piano", location=(4.5, 5))
    return [("show_recorded_solution", {})]


def trying_a_draft(addon):
    design(addon)
    addon.test_play()
    addon.place_piece(piece="trolley", location=(0.5, 0.5))
    return [("end_test_play", {})]


def half_solved(addon):
    addon.generate_puzzle(level=3, seed=1)
    addon.hint()
    addon.follow_hint()
    waiting = len(api.read_scene()["puzzle"]["free"]) - 1
    assert waiting
    return [("hint", {}), ("follow_hint", {})] * waiting + [("am_i_hidden", {})]


def solved(addon):
    for name, properties in half_solved(addon):
        getattr(addon, name)(**properties)
    return [("am_i_hidden", {}), ("restart_puzzle", {})]


def mid_turn(addon):
    """A piece has been moved, and the turn not ended."""
    addon.new_game(red="PERSON", blue="PERSON", coach=True, covered_mirror=True, seed=4)
    addon.place_piece(piece="table", location=(1, 1), rotation=(0, 0, 45))
    return [("end_turn", {}), ("end_turn", {})]


def looking(addon):
    """A look is on show, and the ghost that it caught is not in the box yet."""
    addon.new_game(red="PERSON", blue="PERSON", seed=4)
    addon.end_turn()
    addon.end_turn()
    for ghost, place in (("red-large-1", (2.5, 0.5)), ("blue-large-1", (3.5, 0.5))):
        addon.place_piece(piece=ghost, location=place)
        addon.end_turn()
    addon.roll_die(number=3)
    return [("continue_game", {})]


def finished(addon, **options):
    addon.new_game(**{"red": "EASY", "blue": "RANDOM", "seed": 2, **options})
    while addon.play_bot.poll() or addon.continue_game.poll():
        play_on(addon)
    return [("show_move", {"number": 3})]


def stepping(addon):
    finished(addon)
    addon.show_move(number=3)
    return [("show_move", {"number": 4}), ("continue_game", {})]


def exported(addon):
    """Written by Export, then opened and saved by whoever was sent it."""
    path = Path("export.blend").resolve()
    api.export(api.generate(1, 3), path)
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return [("hint", {}), ("follow_hint", {})]


def own_models(addon):
    """Only the crate hides the ghost, which shows through the pane and the lattice. Two pins."""
    addon.new_puzzle()
    addon.toggle_door(door="S3")
    addon.add_ghost(size="small")
    addon.place_piece(piece="red-small-1", location=(2.5, 4.5))
    for row, model in enumerate((pane, lattice, crate), 1):
        model()
        addon.use_as_furniture()
        addon.place_piece(piece=model.__name__, location=(2.5, row + 0.5))
        addon.set_free(piece=model.__name__, free=model is crate)
    addon.set_traits(piece="crate", name="Malle d'été", credit="Zoé, CC0-1.0", turns=1, solid=True)
    addon.toggle_piece_pin(piece="pane")
    addon.toggle_door_pin(door="S3")
    return [("toggle_door_pin", {"door": "S3"}), ("remove_piece", {"piece": "lattice"})]


def shelf(addon):
    own_models(addon)
    addon.remove_piece(piece="crate")
    return [("add_from_shelf", {"model": "Crate"})]


def own_model_in_a_game(addon):
    """The game keeps a backup of the model."""
    addon.build_hall(preset="recital")
    crate()
    addon.use_as_furniture()
    addon.place_piece(piece="crate", location=(0.6, 0.6))
    addon.new_game(red="PERSON", blue="PERSON", hall="CURRENT", tie_break=True)
    return [("end_turn", {}), ("leave_mode", {})]


def walking(addon, deck=""):
    """A Standard game. A ghost has walked in, and the turn is not ended."""
    addon.new_game(rules="standard", red="PERSON", blue="PERSON", hall="lobby", seed=4, deck=deck)
    while api.replay(api.read_scene())["phase"] == "furniture":
        addon.end_turn()
    addon.place_piece(piece="red-large-1", location=(0.4, 1.5))
    return [("end_turn", {}), ("end_turn", {}), ("roll_die", {"number": 2})]


def play_view(addon):
    """A second game, in a borrowed hall. With no window, the workspace is not cut down."""
    finished(addon)
    addon.play_again()
    session.arrival.is_fresh = True  # As during a click.
    borrowed.borrow_if_new(bpy.context)
    workspace.enter(bpy.context)
    return [("leave_mode", {})]


# With the name of the mode that each must open in.
SCENES = {
    no_hall: "no hall",
    furnished: "hall",
    two_halls: "design",
    design: "design",
    free_hand: "design",
    trying_a_draft: "test-play",
    half_solved: "solve",
    solved: "solve",
    mid_turn: "game",
    looking: "game",
    finished: "review",
    stepping: "review",
    exported: "solve",
    own_models: "design",
    shelf: "design",
    own_model_in_a_game: "game",
    walking: "game",
    play_view: "game",
}
