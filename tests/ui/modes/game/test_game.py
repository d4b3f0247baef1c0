"""A game at the table, through its operators."""

import bpy
import pytest

from pvpp_addon.blender.pieces.arrange import adopt
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.games.bonus.moves import Phase
from pvpp_addon.model.game import Player
from pvpp_addon.model.hall import Side
from pvpp_addon.model.pieces import Colour
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.modes.game.starting import warning_for
from pvpp_addon.ui.sight.doors import chosen_door
from tests.blender.scenes import add_cube, piece, reopened, select
from tests.games.bonus.games import rolled
from tests.ui.games import hide, pass_until, play_on, table
from tests.ui.puzzles import sidebar
from tests.ui.screen import overlay_texts, panels, undo_step


@pytest.fixture
def game(addon):
    addon.new_game(blue="PERSON", seed=1)
    return addon


def test_new_game_seats_the_players_with_the_first_one_leading(addon):
    addon.new_game(
        red_lenient=40, orange="STRONG", blue="NOBODY", green="PERSON", green_side="N", lead="GREEN"
    )
    assert table().state.players == (
        Player(Colour.GREEN, Side.NORTH),
        Player(Colour.RED, Side.SOUTH, lenient=0.4),
        Player(Colour.ORANGE, Side.WEST, "strong"),
    )
    assert chosen_door(watch.required(bpy.context)).side is Side.NORTH
    assert len(table().layout.ghosts) == 21
    assert overlay_texts()[:2] == [
        "Green may move one piece of furniture, or pass",
        "Round 1 of 4 · Ghosts in the hall: Green 0, Red 0, Orange 0",
    ]


def test_the_dialog_warns_of_a_hall_that_no_game_can_open_on(addon):
    choices = bpy.context.window_manager.operator_properties_last("pvpp.new_game")
    choices.hall = "CURRENT"
    assert "no hall" in str(warning_for(choices, bpy.context))
    addon.build_hall()
    assert warning_for(choices, bpy.context) is None
    piece("table").location.z = 1
    assert "can't float" in str(warning_for(choices, bpy.context))


def test_the_viewport_says_when_a_bot_waits(addon):
    waits = "The bot waits: click Let the Bot Play"
    addon.new_game(lead="BLUE", seed=1)
    assert waits in overlay_texts()
    addon.play_bot()
    assert waits not in overlay_texts()


def test_the_panel_names_a_ghost_that_was_deleted_in_mid_turn(game):
    pass_until(game, Phase.GHOSTS)
    game.place_piece(piece="red-small-1", location=(1, 1))
    bpy.data.objects.remove(piece("red-small-2"))
    assert "put back Small red ghost 2" in sidebar(["game"])


def test_there_is_nothing_to_render_before_the_first_look(game):
    pass_until(game, Phase.GHOSTS)
    hide(game, {"red-large-1": (1, 1)})
    hide(game, {"blue-large-1": (5, 1)})
    assert not game.render_shots.poll()
    game.roll_die()
    assert game.render_shots.poll()


def test_young_child_is_one_choice(addon):
    addon.new_game(red="CHILD", blue="STRONG", green="PERSON")
    state = table().state
    assert [(p.lenient, p.bot) for p in state.players] == [(0.5, None), (0, "easy"), (0, None)]
    assert state.game.coach and state.layout.covered_mirror


def test_a_game_opens_on_a_shuffled_hall_or_on_the_hall_as_it_stands(addon):
    addon.new_game(hall="SHUFFLED", seed=1)
    first = table().state.opening
    addon.new_game(hall="SHUFFLED", seed=2)
    assert table().state.opening != first

    addon.build_hall()
    crate = add_cube("Crate", (0.5, 0.5, 0.3), 0.6)
    adopt(bpy.context.scene, crate)
    piece("red-small-1").location = (3, 0.5, 0)
    addon.new_game(hall="CURRENT")
    assert "crate" in table().state.movable and not table().state.hidden and not table().changed


@pytest.mark.parametrize(
    ("choices", "cause"),
    [({"blue": "NOBODY"}, "2 to 4"), ({"blue_side": "S"}, "same side"), ({}, "can't float")],
)
def test_a_refused_set_up_changes_nothing(addon, choices, cause):
    addon.build_hall()
    piece("table").location.z = 1
    before = watch.required(bpy.context).document
    with pytest.raises(RuntimeError, match=cause):
        addon.new_game(hall="CURRENT", **choices)
    assert watch.required(bpy.context).document == before


def test_nothing_counts_until_end_turn(game):
    game.place_piece(piece="table", location=(1, 1), rotation=(0, 0, 45))
    assert not table().moves
    with pytest.raises(RuntimeError, match=r"moved one piece already \(Table\)"):
        game.place_piece(piece="trolley", location=(3, 1))
    assert "click End Turn, or Put Back" in " ".join(overlay_texts())
    game.put_back()
    game.place_piece(piece="trolley", location=(3, 0.7))
    game.end_turn()
    assert table().state.moved == ("trolley",) and "Moved" in overlay_texts()
    with pytest.raises(RuntimeError, match="has been moved this round"):
        game.place_piece(piece="trolley", location=(1, 1))


def test_a_turn_hides_the_large_ghost_or_two_others(game):
    pass_until(game, Phase.GHOSTS)
    with pytest.raises(RuntimeError, match="Not that piece: Red must hide"):
        game.place_piece(piece="blue-small-1", location=(1, 1))
    game.place_piece(piece="red-small-1", location=(1, 1))
    assert "Now hide a second ghost" in overlay_texts()
    with pytest.raises(RuntimeError, match="one large ghost or two others"):
        game.end_turn()
    with pytest.raises(RuntimeError, match="large ghost or two others"):
        game.place_piece(piece="red-large-1", location=(2, 1))
    with pytest.raises(RuntimeError, match="into another"):
        game.place_piece(piece="red-small-2", location=(1, 1))
    x, y, _ = table().layout.piece("table").pose.location
    game.place_piece(piece="red-small-2", location=(x, y), on_top=True)
    game.end_turn()
    assert [ghost.pose.location[2] > 0.5 for ghost in table().state.hidden] == [False, True]


def duplicate(obj):
    select(obj)
    bpy.ops.object.duplicate()


@pytest.mark.parametrize(
    ("name", "edit", "said"),
    [
        ("red-small-1", lambda obj: setattr(obj, "location", (1, 1, 0)), "may not move"),
        ("table", lambda obj: setattr(obj, "location", (20, 1, 0)), "may not move or remove"),
        ("piano", lambda obj: bpy.data.objects.remove(obj), "deleted"),
        ("blue-small-4", lambda obj: bpy.data.objects.remove(obj), "deleted"),
        ("desk", lambda obj: setattr(obj, "scale", (1, 1, 2)), "changes shape"),
        ("mirror", duplicate, "join a game"),
    ],
)
def test_end_turn_names_what_was_tampered_with_and_put_back_keeps_the_move(game, name, edit, said):
    game.place_piece(piece="trolley", location=(3, 0.7))
    edit(piece(name))
    with pytest.raises(RuntimeError, match=f"{said}.*{name}"):
        game.end_turn()
    assert not table().moves
    game.put_back()
    game.end_turn()
    assert table().state.moved == ("trolley",) and not table().changed


def test_blenders_own_tools_make_a_move_and_set_down_lands_it(game):
    piece("table").location = (1, 1, 0.4)
    piece("table").rotation_euler.z = 0.5
    assert "Breaks a rule" in overlay_texts()
    with pytest.raises(RuntimeError, match="can't float"):
        game.end_turn()
    game.settle_turn()
    game.end_turn()
    assert table().state.layout.piece("table").pose.location == (1, 1, 0)


def test_the_look_is_shown_before_anybody_goes_to_the_box(game):
    pass_until(game, Phase.GHOSTS)
    hide(game, {"red-large-1": (2.5, 0.7)})
    hide(game, {"blue-small-1": (0.2, 0.2), "blue-small-2": (5.8, 0.2)})
    assert not game.look.poll() and not {"Keyhole", "Puzzles"} & {*panels()}
    game.roll_die(number=3)
    assert overlay_texts()[0] == "Caught from S3: 1" and "Caught" in overlay_texts()
    game.leave_keyhole()
    assert overlay_texts().count("Hidden") == 2
    assert body_of(table().layout, table().layout.piece("red-large-1"))
    assert not game.end_turn.poll()

    game.continue_game()
    assert table().state.boxed == ("red-large-1",) and not table().changed
    assert piece("red-large-1").location.x > 8 and piece("red-large-1").hide_render
    assert chosen_door(watch.required(bpy.context)).side is Side.WEST
    with pytest.raises(RuntimeError, match="in the box for good"):
        game.place_piece(piece="red-large-1", location=(1, 1))


def test_coach_keeps_the_sight_tools_and_says_which_rolls_catch(addon):
    addon.new_game(blue="PERSON", coach=True)
    pass_until(addon, Phase.GHOSTS)
    addon.place_piece(piece="red-small-1", location=(0.2, 0.2))
    assert "Caught on 1, 2" in overlay_texts()
    assert addon.look() == {"FINISHED"}


def test_undo_and_take_back_return_to_the_persons_move_and_the_die_stays(addon, tmp_path):
    addon.new_game(seed=5)
    addon.end_turn()
    addon.play_bot()
    undo_step()
    hide(addon, {"red-large-1": (2.5, 0.7)})
    undo_step()
    addon.play_bot()
    undo_step()
    number = rolled(table().state)
    addon.roll_die()
    undo_step()
    assert table().look.door.number == number
    bpy.ops.ed.undo()
    bpy.ops.ed.undo()
    assert table().is_bots_turn and len(table().moves) == 3 and not table().changed
    bpy.ops.ed.redo()
    bpy.ops.ed.redo()
    reopened(tmp_path / "game.blend")
    assert table().look.door.number == number

    addon.take_back()
    assert (len(table().moves), table().number, table().changed) == (2, None, ())
    hide(addon, {"red-large-1": (3, 5.5)})
    addon.play_bot()
    assert rolled(table().state) == number


def test_a_bot_does_not_play_over_a_changed_hall(addon):
    addon.new_game(lead="BLUE")
    piece("table").location.x += 0.5
    with pytest.raises(RuntimeError, match="put that back"):
        addon.play_bot()
    assert not addon.end_turn.poll()


def test_a_game_goes_on_from_a_pvpp_file_and_is_stepped_through_at_its_end(addon, tmp_path):
    addon.new_game(red="RANDOM", blue="RANDOM", seed=3)
    for _ in range(7):
        play_on(addon)
    assert not addon.show_move.poll()
    before = table().state
    addon.save(filepath=str(tmp_path / "game.pvpp"))
    addon.build_hall()
    addon.open(filepath=str(tmp_path / "game.pvpp"))
    assert table().state == before and not table().changed
    while not table().is_over or table().look:
        play_on(addon)
    assert "win" in overlay_texts()[0] and addon.look.poll()

    finished, doors = table().document, []
    for number in range(len(table().moves) + 1):
        addon.show_move(number=number)
        assert not table().changed
        doors += [table().look.door.side] if table().look else []
    assert doors == list(Side)
    with pytest.raises(RuntimeError, match="last move is number 20"):
        addon.show_move(number=21)
    addon.show_move(number=0)
    addon.save(filepath=str(tmp_path / "game.pvpp"))
    assert read(tmp_path / "game.pvpp") == finished
