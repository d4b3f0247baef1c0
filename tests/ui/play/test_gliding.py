"""Pieces glide to where a bot, an undo or a script put them."""

import math

import bpy
import pytest

from pvpp_addon.games.bonus.moves import Phase
from pvpp_addon.ui import preferences
from pvpp_addon.ui.modes.game.play import passing
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.play import gliding
from pvpp_addon.ui.play.sounds import Sound
from tests.ui.games import pass_until, table
from tests.ui.play_view import screen

HOME, THERE = (2.5, 1.5, 0), (1.0, 1.0, 0)
HALF = gliding.SECONDS / 2


@pytest.fixture
def game(addon):
    addon.new_game(blue="PERSON", seed=1)
    screen(0)
    return addon


def where(now, piece="table"):
    pose = screen(now).stage.layout.piece(piece).pose
    return pose and pytest.approx(pose.location, abs=1e-3)


def caption(now):
    shown = screen(now)
    return str(shown.tile_at(*shown.zones.caption.centre).text)


@pytest.mark.parametrize("rate", [5, 60])
def test_a_piece_goes_in_an_arc_is_marked_and_then_all_is_still(game, rate):
    game.place_piece(piece="table", location=THERE[:2])
    assert where(1) == HOME
    for frame in range(int(0.4 * rate)):
        screen(1 + frame / rate)
    x, y, z = screen(1 + HALF).stage.layout.piece("table").pose.location
    assert (x, y) == pytest.approx((1.75, 1.25), abs=1e-3) and z > 0.3
    landed, later = screen(2), screen(4)
    assert landed.stage.layout.piece("table") == table().layout.piece("table")
    assert landed.stage.effects["table"] != later.stage.effects["table"]
    assert len(landed.sketch.lines) == len(later.sketch.lines) + 1
    assert Sound.PUT_DOWN in landed.sounds.values() and not later.timeline.running


def test_one_that_is_sent_back_on_its_way_turns_round_where_it_is(game):
    game.place_piece(piece="table", location=THERE[:2])
    screen(1)
    midway = screen(1 + HALF).stage.layout.piece("table").pose.location
    game.put_back()
    assert where(1 + HALF) == midway and where(3) == HOME


def test_a_ghost_comes_from_beside_the_board_and_goes_back_there(game):
    pass_until(game, Phase.GHOSTS)
    game.place_piece(piece="red-large-1", location=(3, 3))
    first = screen(1)  # A slow machine shows it for long, so it tells where the ghost will be.
    assert first.stage.effects["red-large-1"].opacity == 1
    (goal,) = (line for line in first.sketch.lines if line.on_top)
    assert goal.points.mean(axis=0) == pytest.approx((3, 3, 0), abs=0.03)
    assert screen(1 + HALF).stage.layout.piece("red-large-1").pose.location[0] < 1
    screen(5)
    game.put_back()
    assert where(6, "red-large-1") == (3, 3, 0) and where(7, "red-large-1") is None


def test_the_piece_in_the_hand_does_not_glide_nor_when_it_is_put_down(game):
    held = hand.take(bpy.context, "table", in_play_view=True)
    assert Sound.PICK_UP in screen(1).sounds.values()
    hand.carry_to(bpy.context, held, 3, 3)
    assert math.dist(screen(1).stage.layout.piece("table").pose.location, (3, 3, 0)) < 0.2
    hand.carry_to(bpy.context, held, 1, 1)
    hand.drop(bpy.context, held)
    shown = screen(1)
    assert Sound.PUT_DOWN in shown.sounds.values() and not shown.timeline.running


def test_a_new_game_does_not_glide_from_the_old_one(game):
    game.place_piece(piece="table", location=THERE[:2])
    game.end_turn()
    screen(1), screen(5)
    game.new_game(blue="PERSON", seed=2)
    assert where(6) == HOME


def test_with_motion_off_it_is_there_at_once_and_still_marked(game):
    preferences.change(motion=False)
    game.place_piece(piece="table", location=THERE[:2])
    assert where(1) == THERE
    assert screen(2).stage.effects["table"] != screen(4).stage.effects["table"]


def test_a_bots_pass_is_told_for_a_moment(addon, monkeypatch):
    addon.new_game(blue="EASY", seed=1)
    addon.end_turn()
    assert caption(0).startswith("Blue may move")

    def think(state):
        return state.move_with(())
        yield

    monkeypatch.setattr("pvpp_addon.ui.modes.game.bots.think", think)
    addon.play_bot()
    assert caption(1) == "Blue passed" and caption(1 + passing.SECONDS).startswith("Red ")
