"""A game in the play view, played by clicking its tiles."""

from itertools import combinations
from types import SimpleNamespace

import bpy
import pytest

from pvpp_addon.games.bonus.moves import Phase
from pvpp_addon.games.common.look import catching_doors
from pvpp_addon.games.rule_sets import RULE_SETS
from pvpp_addon.model import Colour, Message, Side
from pvpp_addon.ui import preferences
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.core.text import translated
from pvpp_addon.ui.modes.game.choices import last_choices, remember
from pvpp_addon.ui.modes.game.series import wins_of
from pvpp_addon.ui.modes.game.starting import warning_for
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.play.cameras import project
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.stage import Peek
from pvpp_addon.ui.play.tiles import DieFace, Portrait, Run, Style
from pvpp_addon.ui.play.zones import Zones
from tests.blender.scenes import piece, reopened
from tests.games.dash import DASH
from tests.ui.games import hide, pass_until, table
from tests.ui.play_view import click, find, screen, texts
from tests.ui.puzzles import sidebar
from tests.ui.screen import undo_step


@pytest.fixture
def game(addon):
    preferences.change(motion=False)
    addon.new_game(blue="PERSON", seed=1)
    return addon


@pytest.fixture
def dash(addon, monkeypatch):
    """The rule set of three moves, which soon ends."""
    monkeypatch.setitem(RULE_SETS, DASH.name, DASH)
    preferences.change(motion=False)
    addon.new_game(rules="dash", blue="PERSON", seed=1)
    return addon


def main():
    shown = screen()
    (tile,) = (tile for tile in shown.tiles if tile.style is Style.MAIN)
    assert tile.rect == shown.zones.main
    return tile.picture, tile.action and tile.action.operator, tile.glows


def within(zone):
    shown = screen()
    return [tile for tile in shown.tiles if getattr(shown.zones, zone).holds(*tile.rect.centre)]


def glowing_in_tray():
    return {tile.action.properties["piece"] for tile in within("tray") if tile.glows}


def pictures(zone):
    return [tile.picture for tile in within(zone)]


def finish_dash(addon):
    """Whoever leads walks a ghost in unseen, and so wins."""
    addon.place_piece(piece=table().playable[0], location=(5.7, 0.3))
    addon.end_turn()
    addon.choose_move(number=1)
    addon.roll_die(number=1)
    addon.continue_game()


def wins():
    return wins_of(watch.required(bpy.context))


def test_passing_looks_unlike_confirming_and_moved_furniture_is_locked(game):
    furniture = {each.id for each in table().layout.furniture}
    assert main() == (Icon.SKIP, "end_turn", False) and glowing_in_tray() == furniture
    assert {key for key, effect in screen().stage.effects.items() if effect.glow} == furniture
    game.place_piece(piece="table", location=(1, 1))
    assert main() == (Icon.TICK, "end_turn", True) and not glowing_in_tray()
    assert Icon.LOCK not in pictures("tray")
    click("end_turn")
    assert glowing_in_tray() == furniture - {"table"} and pictures("tray").count(Icon.LOCK) == 1
    (lit,) = (tile for tile in within("left") if tile.glows)
    assert lit.rect.holds(*find(screen(), "Blue").rect.centre)


def test_the_tray_shows_what_a_turn_needs_and_what_is_placed(game):
    pass_until(game, Phase.GHOSTS)
    assert main() == (Icon.TICK, None, False) and len(glowing_in_tray()) == 7
    assert pictures("tray").count(Icon.RING) == 3 and "or" in texts(screen())
    game.place_piece(piece="red-small-1", location=(2.5, 0.5))
    assert main()[1] is None and "Now hide a second ghost" in texts(screen())
    assert pictures("tray").count(Icon.RING) == 2 and "red-large-1" not in glowing_in_tray()
    game.place_piece(piece="red-small-2", location=(3.5, 0.5))
    assert main() == (Icon.TICK, "end_turn", True) and not glowing_in_tray()


def test_a_real_die_is_folded_away_and_the_caught_go_to_the_box(game):
    pass_until(game, Phase.GHOSTS)
    hide(game, {"red-large-1": (2.5, 0.6)})
    hide(game, {"blue-large-1": (3.5, 0.6)})
    assert main()[1:] == ("roll_die", True) and DieFace(3) not in pictures("tray")
    click("A Real Die")
    click("roll_die", number=3)
    assert table().look.door.name == "S3"
    game.continue_game()
    boxed = {each.piece for each in pictures("right") if isinstance(each, Portrait)}
    assert boxed == set(table().state.boxed) and "red-large-1" in boxed
    stage = screen().stage
    assert stage.layout.piece("red-large-1").pose is None
    assert [plate.side for plate in stage.plates] == [Side.WEST]


def test_the_main_button_mends_a_problem_and_wakes_a_bot(addon):
    addon.new_game()
    piece("table").location = (1, 1, 1)
    watch.forget()
    assert main() == (Icon.SET_DOWN, "settle_turn", True)
    piece("blue-small-1").location = (3, 0.5, 0)
    watch.forget()
    assert main() == (Icon.BACK, "put_back", True)
    addon.put_back()
    addon.put_back()
    addon.end_turn()
    assert main() == (Icon.BOT, "play_bot", True) and not glowing_in_tray()


def test_coach_shows_the_rolls_that_would_catch_a_held_ghost(addon):
    addon.new_game(red="CHILD", blue="PERSON")
    pass_until(addon, Phase.GHOSTS)
    assert Icon.CHILD in pictures("left")
    click("place_piece", piece="red-small-1")
    seen = set()
    for place in ((0.4, 0.5), (3, 1)):
        hand.carry_to(bpy.context, session.held, *place)
        ghost = session.held.piece.at(session.held.preview.pose)
        doors = catching_doors(table().state, [ghost])[ghost.id]
        dice = [each.number for each in pictures("right") if isinstance(each, DieFace)]
        assert dice == [door.number for door in doors]
        seen.add(doors)
    assert len(seen) == 2


def test_coach_shows_no_tick_by_a_warning_and_lights_what_a_door_sees(addon):
    addon.new_game(red="CHILD", blue="PERSON")
    pass_until(addon, Phase.GHOSTS)
    shown = screen()
    place = project(shown.board_camera, shown.zones.whole, (3.5, -0.57, 0))
    assert shown.pointed_at(*place).name == "S4" and shown.pointed_at(640, 400) is None
    session.play.mouse = place
    assert len(screen().sketch.patches) > len(shown.sketch.patches)
    click("place_piece", piece="red-small-1")
    hand.carry_to(bpy.context, session.held, 3, 1)
    assert session.held.preview.remark and pictures("caption") == [Icon.BULB]


def test_a_refusal_names_no_piece_by_a_number_or_in_quotes(game):
    pass_until(game, Phase.GHOSTS)
    hide(game, {"red-small-1": (2.5, 0.6), "red-small-2": (3.5, 0.6)})
    click("place_piece", piece="blue-medium-2")
    hand.carry_to(bpy.context, session.held, 3.5, 0.6)
    said, names = session.held.preview.refusal, watch.required(bpy.context).phrases
    assert translated(said, in_play=True).endswith(
        ": move the medium blue ghost clear of the small red ghost"
    )
    assert said.text("fr", names).endswith(
        "séparez le fantôme moyen bleu et le petit fantôme rouge"
    )
    locked = Message("“{piece}” is locked: move one of the other pieces", piece="table")
    assert translated(locked, in_play=True).startswith("The table is locked")


def test_new_game_warns_only_of_a_game_in_progress(dash):
    assert warning_for(last_choices(), bpy.context) is None
    finish_dash(dash)
    assert warning_for(last_choices(), bpy.context) is None
    assert {"Games won so far", "Points"} <= {*texts(screen())}
    dash.take_back()
    assert str(warning_for(last_choices(), bpy.context)) == "This ends the game in progress"


def test_pointing_at_a_row_of_coach_lights_up_its_ghost(addon):
    addon.new_game(red="CHILD", blue="PERSON")
    pass_until(addon, Phase.GHOSTS)
    hide(addon, {"red-small-1": (2.5, 0.6), "red-small-2": (3.5, 0.6)})
    hide(addon, {"blue-large-1": (0.5, 0.6)})
    preferences.change(motion=False)
    for tile in within("right"):
        if isinstance(tile.picture, Portrait):
            session.play.mouse = tile.rect.centre
            assert list(screen().stage.effects) == [tile.picture.piece]
    assert list(screen().stage.effects) == ["red-small-2"]


@pytest.mark.parametrize("size", [(1280, 830), (1366, 715), (700, 900)])
def test_with_four_players_no_tile_lies_on_the_board_or_on_a_button(addon, size):
    addon.new_game(red="CHILD", orange="PERSON", blue="PERSON", green="PERSON")
    pass_until(addon, Phase.GHOSTS)
    addon.place_piece(piece="red-small-1", location=(2.5, 0.5))
    shown = screen(zones=Zones.of(*size))

    def overlap(a, b):
        return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom

    assert not [tile for tile in shown.tiles if overlap(tile.rect, shown.zones.board)]
    buttons = [tile for tile in shown.tiles if tile.action]
    assert all(shown.tile_at(*tile.rect.centre) is tile for tile in buttons)
    assert not any(overlap(a.rect, b.rect) for a, b in combinations(buttons, 2))


def test_another_rule_set_is_played_to_its_ending(dash):
    assert main()[1] is None and sum(tile.glows for tile in within("tray")) == 5
    click("Face West")
    dash.place_piece(piece="blue-small-1", location=(5.7, 0.3))
    click("Go!")
    click("roll_die")
    dash.continue_game()
    shown = screen()
    assert table().is_over and str(table().state.prompt) in texts(shown) and shown.sounds
    (peek,) = (tile for tile in shown.tiles if isinstance(tile.picture, Peek))
    assert peek.picture.door.side is Side.WEST
    assert shown.tile_at(*peek.rect.centre).action == Run("show_move", {"number": 3})
    assert main() == (Icon.AGAIN, "play_again", True)


def test_one_click_too_many_on_continue_does_not_skip_the_ending(dash):
    finish_dash(dash)
    preferences.change(motion=True)
    click("Play Again", now=0)
    assert table().is_over
    click("Play Again", now=2)
    assert not table().moves


def test_play_again_passes_the_lead_and_counts_each_win_once(dash, tmp_path):
    finish_dash(dash)
    first = table().document
    assert wins() == {Colour.RED: 1}
    dash.take_back()
    assert not wins()
    dash.roll_die(number=1)
    dash.continue_game()
    undo_step()
    dash.play_again()
    undo_step()
    again = table().document
    assert again.game.players == first.game.players[::-1] and not again.game.moves
    assert again.game.seed != first.game.seed and again.layout == first.layout
    bpy.ops.ed.undo()
    assert table().is_over and wins() == {Colour.RED: 1}
    dash.play_again()
    finish_dash(dash)
    reopened(tmp_path / "series.blend")
    assert wins() == {Colour.RED: 1, Colour.BLUE: 1} and "Games won: Blue 1, Red 1" in sidebar(None)
    dash.new_game()
    assert not wins()


def test_play_now_seats_the_last_players_and_a_script_its_defaults(addon):
    assert "Red (Person), Blue (Easy Bot)" in sidebar(None)
    family = {"red": "NOBODY", "orange": "CHILD", "lead": "BLUE", "hall": "SHUFFLED"}
    addon.new_game(**family)
    assert last_choices().red == "PERSON"
    remember(SimpleNamespace(**vars(last_choices()) | family))
    chosen = table().document
    addon.new_game()
    assert [player.colour for player in table().state.players] == [Colour.RED, Colour.BLUE]
    addon.play_now()
    assert table().document.game.players == chosen.game.players and table().state.game.coach
    assert table().document.layout != chosen.layout


@pytest.mark.parametrize(
    "stored", [7, {"red": "KING", "red_lenient": 400, "hall": "gone", "rules": [], "coach": "no"}]
)
def test_players_that_are_no_longer_offered_give_way_to_the_defaults(addon, stored):
    addon.new_game()
    usual = table().document
    preferences.remember_players(stored)
    addon.play_now()
    assert table().document.game.players == usual.game.players and not table().state.game.coach
    assert table().document.layout == usual.layout
