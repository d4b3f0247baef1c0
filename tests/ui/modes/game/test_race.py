"""A Standard game in the play view: the card, the walk, the roll-off, the side and the way out."""

import json
import math

import bpy
import pytest

from pvpp_addon.model import Cell, Side
from pvpp_addon.ui import preferences
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.game.choices import last_choices, remember
from pvpp_addon.ui.modes.game.play.race.floor import outside
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.play import gliding
from pvpp_addon.ui.play.cameras import project
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.stage import Peek
from pvpp_addon.ui.play.tiles import DieFace, Portrait
from tests.ui.games import table
from tests.ui.play_view import click, cue, enter, find, screen, texts

LARGE, SMALL = "red-large-1", "red-small-1"


@pytest.fixture
def race(addon, tmp_path):
    """Every card has six steps, and a look catches a ghost of Red's only in full view."""
    cards = [{"steps": 6, "furniture": ["table", "mirror"]}] * 10
    path = tmp_path / "deck.json"
    path.write_text(json.dumps({"format": "pvpp-deck", "version": 1, "deck": cards}), "utf-8")
    preferences.change(motion=False)
    addon.new_game(rules="standard", blue="PERSON", hall="lobby", deck=str(path), red_lenient=100)
    return addon


def end_turns(addon, count):
    for _ in range(count):
        addon.end_turn()


def finish_round(addon):
    while not table().state.chance:
        addon.end_turn()
    addon.roll_die(number=2)
    addon.roll_die(number=5)
    addon.choose_move(number=len(table().turn.choices))
    addon.roll_die(number=1)
    addon.continue_game()


def on_board(shown):
    return [tile for tile in shown.tiles if shown.zones.board.holds(*tile.rect.centre)]


def put(ghost, x, y, now):
    click("place_piece", now, piece=ghost)
    hand.carry_to(bpy.context, session.held, x, y)
    screen(now)
    hand.drop(bpy.context, session.held)


def place_on(shown, ghost):
    return shown.stage.layout.piece(ghost).pose.location


def test_the_cards_are_dealt_and_the_one_in_play_offers_its_furniture(race):
    preferences.change(motion=True)
    screen(0)
    dealt = [t.picture.piece for t in on_board(screen(1)) if isinstance(t.picture, Portrait)]
    assert dealt == ["table", "mirror"] * 2
    shown = screen(9)
    assert not on_board(shown) and not shown.timeline.running
    assert set(shown.stage.effects) == {"table", "mirror"}
    assert any("reconstructed" in text for text in texts(shown))
    assert any("small 1, medium 3, large 5" in text for text in texts(shown))
    offered = [t for t in shown.tiles if t.action and shown.zones.right.holds(*t.rect.centre)]
    assert [tile.action.properties["piece"] for tile in offered] == ["table", "mirror"]


def test_the_floor_shows_the_cost_of_each_cell_in_reach(race):
    end_turns(race, 2)
    race.place_piece(piece=LARGE, location=(0.4, 3.5))
    click("place_piece", piece=SMALL)
    hand.carry_to(bpy.context, session.held, 9, 9)
    shown = screen()
    assert sorted(str(tile.text) for tile in on_board(shown)) == ["1"] * 6 + ["2"] * 6
    assert find(shown, "Steps left: 2")
    hand.let_go()
    assert "You have steps left: walk another ghost, or click End Turn" in texts(screen())


def test_a_ghost_walks_its_path_once_and_is_tucked_in_for_nothing(race):
    end_turns(race, 2)
    preferences.change(motion=True)
    put(SMALL, 0.5, 3.5, now=0)
    assert place_on(screen(1), SMALL) == pytest.approx((0.5, -0.5, 0))
    assert place_on(screen(1 + gliding.SECONDS / 2), SMALL) == pytest.approx((0.5, 1.5, 0))
    screen(9)
    put(SMALL, 0.3, 3.2, now=10)
    assert place_on(screen(11), SMALL) == pytest.approx((0.3, 3.2, 0))
    assert table().turn.steps_left == 2


def test_a_move_from_elsewhere_glides_along_its_path_too(race):
    end_turns(race, 2)
    race.place_piece(piece=SMALL, location=(0.5, 0.5))
    finish_round(race)
    end_turns(race, 3)
    preferences.change(motion=True)
    screen(0)
    race.place_piece(piece=SMALL, location=(1.5, 1.5))
    race.end_turn()
    screen(1)
    halfway = place_on(screen(1 + gliding.SECONDS / 2), SMALL)
    assert min(math.dist(halfway, Cell.named(name).centre) for name in ("a2", "b1")) < 1e-6


def test_the_roll_off_shows_each_die_and_then_a_side_is_clicked(race):
    def dice(now):
        solid = (tile.picture for tile in on_board(screen(now)) if tile.opacity == 1)
        return [picture.number for picture in solid if isinstance(picture, DieFace)]

    end_turns(race, 4)
    race.roll_die(number=3)
    assert dice(0) == [3]
    race.roll_die(number=3)
    assert dice(1) == [3, 3] and dice(9) == []
    race.roll_die(number=6)
    race.roll_die(number=1)
    assert dice(10) == [6, 1]
    shown = screen(20)
    assert [tile.picture for tile in on_board(shown)] == [Icon.EYE] * 4
    assert not shown.stage.plates and bpy.data.objects["Keyhole"].hide_viewport
    enter()
    shown.on_click(bpy.context, *shown.zones.board.centre)
    assert cue() == "Click something that glows"
    west = project(shown.board_camera, shown.zones.whole, outside(Side.WEST, 1, 0.5))
    shown.on_click(bpy.context, *west)
    assert [plate.side for plate in screen(21).stage.plates] == [Side.WEST]
    assert not bpy.data.objects["Keyhole"].hide_viewport


@pytest.mark.parametrize("is_held", [False, True])
def test_either_of_two_twins_walks_out_and_stands_beyond_the_finish(race, is_held):
    end_turns(race, 2)
    race.place_piece(piece=SMALL, location=(0.2, 2.2))
    race.place_piece(piece="red-small-2", location=(0.2, 2.8))
    finish_round(race)
    end_turns(race, 3)
    first, second = (tile for tile in screen().tiles if str(tile.tip).startswith("Walk out"))
    assert abs(first.rect.left - second.rect.left) >= first.rect.width
    if is_held:
        hand.take(bpy.context, "red-small-2", in_play_view=True)
        assert "Click the flag to walk it out, or a cell to stop there" in texts(screen())
    click(str(second.tip))
    assert table().state.escaped == {"red-small-2": 1} and not session.held
    shown = screen()
    assert [y for _, y, _ in shown.ways["red-small-2"]] == pytest.approx([2.8, 3.5, 4.5, 5.5, 6.5])
    assert place_on(shown, "red-small-2")[1] > 6 and str(find(shown, Icon.STAR).text) == "1"


def test_the_ending_has_five_looks_and_says_what_broke_the_tie(race):
    end_turns(race, 2)
    race.place_piece(piece=SMALL, location=(3.1, 0.9))  # Beside the trolley.
    for _ in range(5):
        finish_round(race)
    shown = screen()
    assert sum(isinstance(tile.picture, Peek) for tile in shown.tiles) == 5
    assert find(shown, "Red wins. Tie-break, by ghosts in the hall: Red 1, Blue 0")


def test_play_now_keeps_the_rules_and_the_deck(race, tmp_path):
    choices = last_choices()
    choices.rules, choices.deck = "standard", str(tmp_path / "deck.json")
    remember(choices)
    earlier = table().state.game
    race.play_now()
    game = table().state.game
    assert game.rules == "standard" and game.options == earlier.options


def test_the_play_panels_switch_chooses_the_rules_for_play_now(addon):
    for rules in ("standard", "bonus"):
        bpy.context.window_manager.pvpp_rules = rules
        addon.play_now()
        assert table().state.game.rules == rules
        assert bpy.context.window_manager.pvpp_rules == rules
