"""What the play view does in every mode: framing, picking, the piece in the hand, and cues."""

import math
from dataclasses import replace
from itertools import combinations, product
from types import SimpleNamespace

import bpy
import pytest

from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.ui import preferences
from pvpp_addon.ui.core import viewport, watch
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.overlay.sketch import BAD, GOOD
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.play.cameras import project
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.tiles import Run
from pvpp_addon.ui.play.window import actions, clicks, framing
from pvpp_addon.ui.play.window.picking import piece_at
from pvpp_addon.ui.play.zones import Zones
from tests.ui import play_view
from tests.ui.games import table


@pytest.fixture
def game(addon):
    addon.new_game(seed=1, blue="PERSON")
    play_view.enter()
    return addon


def carry(piece, x, y):
    held = hand.take(bpy.context, piece, in_play_view=True)
    hand.carry_to(bpy.context, held, x, y)
    return held


def picked_at(point, right=0):
    screen = play_view.screen()
    x, y = project(screen.board_camera, screen.zones.whole, point)
    return piece_at(screen, watch.required(bpy.context), x + right, y)[0]


@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize(
    ("pixels", "narrowest"), [((1280, 853), 80), ((1366, 741), 70), ((2560, 1706), 160)]
)
def test_the_whole_floor_is_in_its_zone_with_wide_cells(pixels, narrowest, side):
    zones = Zones.of(*pixels)
    camera = framing.framed_camera(zones, side * math.pi / 2)
    at = {p: project(camera, zones.whole, (*p, 0)) for p in product(range(7), repeat=2)}
    assert all(zones.board.holds(*place) for place in at.values())
    across = (0, 1) if side % 2 else (1, 0)
    pairs = ((at[x, y], at.get((x + across[0], y + across[1]))) for x, y in at)
    assert min(math.dist(a, b) for a, b in pairs if b) * zones.scale >= narrowest


def test_a_moved_view_offers_to_come_back():
    zones = Zones.of()
    camera = framing.framed_camera(zones, math.pi)
    assert framing.is_framed(camera, zones)
    assert not framing.is_framed(replace(camera, eye=(3, -9, 9)), zones)


def test_without_a_window_entering_is_refused_and_leaving_is_harmless(addon):
    assert not addon.enter_play_view.poll()
    addon.new_game()
    before = list(bpy.data.workspaces)
    with pytest.raises(RuntimeError, match="needs a window"):
        addon.enter_play_view()
    assert addon.leave_play_view() == {"FINISHED"} and list(bpy.data.workspaces) == before


def test_a_ghost_is_picked_through_furniture_and_beside_itself_wherever_the_hall_is(game):
    game.end_turn()
    game.end_turn()
    under_the_table = (*table().layout.piece("table").pose.location[:2], 0.1)
    game.place_piece(piece="red-small-1", location=under_the_table[:2])
    game.place_piece(piece="red-small-2", location=(0.5, 0.5))
    root = hall_root(bpy.context.scene)
    root.location, root.scale = (40, 7, 3), (0.1, 0.1, 0.1)
    assert picked_at(under_the_table) == "red-small-1"
    assert picked_at((0.5, 0.5, 0.1), 21) == picked_at((0.5, 0.5, 0.1), -21) == "red-small-2"
    assert picked_at((0.5, 0.5, 0.1), -80) == ""


def test_no_button_plays_a_piece_that_is_only_being_carried(game):
    opening = table().layout
    held = carry("armchair", 1, 1)
    play_view.click("End Turn")
    assert play_view.cue() == "Put the piece down first"
    play_view.click("put_back")
    assert play_view.cue() == "Put the piece down first" and session.held is held
    play_view.click(Icon.TURN_LEFT)
    assert held.grip.rotation != held.piece.pose.rotation
    play_view.click("Cancel")
    assert session.held is None and table().layout == opening and not table().state.game.moves


@pytest.mark.parametrize("place", [(3, -0.6), (3, 6.6), (-0.6, 3), (6.6, 3)])
def test_a_piece_dropped_outside_the_floor_goes_back(game, place):
    held = carry("armchair", *place)
    assert "Click to put it back" in play_view.texts(play_view.screen())
    hand.drop(bpy.context, held)
    assert not table().changed


def test_the_piece_in_the_hand_says_whether_it_may_stay_and_selects_nothing(game):
    game.end_turn()
    game.end_turn()
    game.place_piece(piece="red-small-1", location=(1, 1))
    selected = list(bpy.context.selected_objects)
    for x, glow, words in ((5, GOOD, "put it here"), (1.05, BAD, "can't be put into another")):
        carry("red-small-2", x, 1)
        screen = play_view.screen()
        assert screen.stage.effects["red-small-2"].glow == glow
        assert any(words in text for text in play_view.texts(screen))
    assert bpy.context.selected_objects == selected and not session.opacities


@pytest.mark.parametrize("motion", [True, False])
def test_a_refusal_is_a_cue_for_a_moment(game, motion):
    preferences.change(motion=motion)
    usual = play_view.texts(play_view.screen(0))
    assert game.place_piece(piece="red-small-1") == {"CANCELLED"}
    said = play_view.cue()
    assert said in play_view.texts(play_view.screen(10))
    screen = play_view.screen(10.15)
    assert (screen.stage.effects["piano"].scale > 1) == motion and "cue" in screen.sounds.values()
    screen = play_view.screen(12)
    assert said in play_view.texts(screen) and not screen.timeline.running
    assert play_view.texts(play_view.screen(14)) == usual


def test_a_dim_button_says_why(game):
    actions.perform(bpy.context, Run("take_back"))
    assert play_view.cue() == "No person has made a move yet"


def test_the_second_half_of_a_double_click_is_known(game):
    clicks.expect_echo(100, 100)
    assert clicks.is_echo(103, 98) and not clicks.is_echo(200, 100)
    session.play.last_click.shown_at = -1e9
    assert not clicks.is_echo(100, 100)


def test_a_click_is_meant_once_the_mouse_has_been_elsewhere(game):
    clicks.expect_echo(100, 100)
    clicks.hover(104, 100)
    assert clicks.is_echo(100, 100)
    clicks.hover(300, 100)
    assert not clicks.is_echo(100, 100)


def test_a_click_is_where_the_move_before_it_ended_whatever_place_blender_gives_it(game):
    def place(kind, x):
        event = SimpleNamespace(type=kind, mouse_x=x, mouse_y=200)
        return clicks.follow_mouse(bpy.context, event)

    assert place("LEFTMOUSE", 100) != place("LEFTMOUSE", 500), "With no move seen, it has its own"
    assert place("MOUSEMOVE", 100) == place("LEFTMOUSE", 500) != place("MOUSEMOVE", 500)


@pytest.mark.parametrize("passes", [0, 2])
def test_a_second_click_on_any_card_keeps_its_piece_and_the_controls_have_words(game, passes):
    for _ in range(passes):
        game.end_turn()
    cards = [
        t for t in play_view.screen().tiles if getattr(t.action, "operator", 0) == actions.TAKE
    ]
    assert len(cards) >= 6
    for card in cards:
        play_view.click(actions.TAKE, **card.action.properties)
        held, screen = session.held, play_view.screen()
        grip, tray = held.grip, screen.zones.tray
        for x in (card.rect.left + 1, card.rect.right - 1):
            clicks.click_tile(bpy.context, screen.tile_at(x, card.rect.centre[1]))
            assert session.held is held and held.grip == grip
            assert play_view.cue() == "Click in the hall to put it down"
        tiles = [tile for tile in screen.tiles if tray.holds(*tile.rect.centre)]
        words = {str(tile.text) for tile in tiles}
        assert {"Turn Left", "Cancel"} <= words and "View Left" not in words
        rects = sorted((tile.rect for tile in tiles), key=lambda rect: rect.left)
        assert all(a.right < b.left for a, b in combinations(rects, 2))
        assert tray.left - 1 < rects[0].left and rects[-1].right < tray.right + 1
        assert min(rect.width for rect in rects) >= 70
        hand.let_go()


def test_the_view_stays_on_the_hall_and_comes_back_for_the_next_turn_and_game(game):
    def eye():
        return pytest.approx(play_view.screen().board_camera.eye, abs=1e-3)

    area = viewport.view_area(bpy.context)
    view = viewport.view_of(viewport.space_of(area))
    view.view_rotation = viewport.OVERVIEW
    framing.frame(bpy.context)
    home = play_view.screen().board_camera.eye
    framing.frame(bpy.context, 1)
    side, distance = play_view.screen().board_camera.eye, view.view_distance
    assert not framing.needs_mending(area)
    view.view_distance, view.view_location = 1, (40, 3, 0)
    assert framing.needs_mending(area)
    framing.mend(bpy.context)
    assert view.view_distance > distance / 2 and view.view_location.x < 6
    assert not framing.needs_mending(area) and play_view.find(play_view.screen(), Icon.HOME)
    play_view.click("Pass")
    assert side == eye() and home != eye()
    game.new_game()
    assert home == eye()


def test_the_menu_leads_from_a_game_to_the_puzzles_and_back(game):
    play_view.click("Menu")
    play_view.click("Solve a Puzzle")
    assert watch.required(bpy.context).is_being_solved
    play_view.click("Menu")
    play_view.click("New Game…")
    assert watch.required(bpy.context).stored.game


def test_the_menu_covers_the_main_button_and_changes_preferences(game):
    play_view.click("Mute")
    play_view.click("Menu")
    assert clicks.main_tile(play_view.screen()) is None
    play_view.click("Turn Motion Off")
    assert not (preferences.get().sound or preferences.get().motion)
    assert play_view.cue() == "Motion is off" and not session.play.is_menu_open
    play_view.click("Menu")
    play_view.click("Quit Game")
    assert watch.required(bpy.context).stored.game is None and not session.play.is_menu_open
