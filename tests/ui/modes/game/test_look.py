"""The look in the play view, frame by frame."""

from dataclasses import replace

import bpy
import pytest

from pvpp_addon.games.bonus.moves import Phase
from pvpp_addon.games.rule_sets import RULE_SETS
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.ui import preferences
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.game.play.look import arrival, search
from pvpp_addon.ui.modes.game.play.look.showing import ShownLook
from pvpp_addon.ui.play.cameras import project
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.palette import LEAF, TEAL
from pvpp_addon.ui.play.sounds import Sound
from pvpp_addon.ui.play.stage import Camera, Peek
from pvpp_addon.ui.play.tiles import DieFace, Portrait, Ring
from pvpp_addon.ui.play.window import clicks
from tests.blender.scenes import reopened
from tests.games.dash import DASH, DashState
from tests.ui.games import hide, pass_until, table
from tests.ui.play_view import click, find, screen, texts
from tests.ui.screen import undo_step

# As they are seen from door S1 of the lobby.
PLAIN, SLIVER, MIRRORED, HIDDEN = "red-small-1", "red-small-2", "blue-small-1", "blue-small-2"
PLACES = {PLAIN: (0.5, 1.3), SLIVER: (2.8, 2.8), MIRRORED: (3.4, 0.6), HIDDEN: (1.4, 4.4)}
OUT_OF_SIGHT = dict(zip(PLACES, [(4.6, 2.2), (2.8, 0.4), (5.6, 0.6), (1.4, 4.4)], strict=True))
REVEAL = "Who Is Caught?"
SEARCHING = 10.0  # A time by which the view has arrived.


def ready_to_roll(addon, places=PLACES, **options):
    addon.new_game(blue="PERSON", seed=1, **options)
    pass_until(addon, Phase.GHOSTS)
    for pair in ((PLAIN, SLIVER), (MIRRORED, HIDDEN)):
        hide(addon, {key: places[key] for key in pair})
    screen(0)


def rolled(addon, *args, **options):
    ready_to_roll(addon, *args, **options)
    addon.roll_die(number=1)
    screen(0)


def searching(addon, *args, **options):
    rolled(addon, *args, **options)
    screen(SEARCHING / 2)


def dash_to_the_look(addon, monkeypatch, seed=1):
    """Another rule set, whose only look ends the game."""
    monkeypatch.setitem(RULE_SETS, DASH.name, DASH)
    addon.new_game(rules="dash", blue="PERSON", hall="lobby", seed=seed)
    for key in (PLAIN, MIRRORED):
        hide(addon, {key: PLACES[key]})
    screen(0)
    addon.roll_die(number=1)
    screen(0)


def frames(start, step=0.2):
    """Those that a window would draw, up to the first that is still."""
    shown = [screen(start)]
    while shown[-1].timeline.running:
        assert len(shown) < 200
        shown.append(screen(start + step * len(shown)))
    return shown


def pictures(shown, kind):
    return [tile for tile in shown.tiles if isinstance(tile.picture, kind)]


def in_view(shown):
    stage = shown.view.stage if isinstance(shown.view, Peek) else shown.stage
    return {ghost.id for ghost in stage.layout.ghosts if ghost.pose}


def place_of(shown, point):
    return project(shown.view.camera, shown.zones.whole, point)


def spot(x, y):
    """Click in the hall, and give the next frame."""
    clicks.click_beside_tiles(bpy.context, screen(SEARCHING), x, y)
    return screen(SEARCHING)


def spotted():
    (showing,) = (key for key in session.play.timeline.starts if isinstance(key, ShownLook))
    return set(showing.spotted)


def test_the_die_settles_the_plate_slides_and_the_view_ends_at_the_keyhole(addon):
    rolled(addon)
    shown = frames(0)
    faces = [pictures(each, DieFace)[0].picture.number for each in shown]
    assert len(set(faces[:5])) > 2 and set(faces[6:]) == {1}
    plates = [each.stage.plates[0].number for each in shown]
    assert plates == sorted(plates) and len(set(plates)) > 3 and plates[-1] == 1
    flight = [each for each in shown if isinstance(each.view, Camera)]
    assert len(flight) >= 6 and in_view(flight[0]) == set(PLACES)
    assert not any(in_view(each) for each in flight[len(flight) // 2 :])
    assert shown[-1].view.door.name == "S1" and in_view(shown[-1]) == set(PLACES)


def test_until_the_players_ask_every_outcome_looks_and_sounds_the_same(addon, capfd):
    def told(places):
        rolled(addon, places)
        assert capfd.readouterr().out.splitlines()[-1] == "Info: Red rolled 1"
        return [
            (
                [replace(tile, action=None) for tile in each.tiles],
                list(each.sounds.values()),
                (each.view.stage if isinstance(each.view, Peek) else each.stage).effects,
                each.sketch,
            )
            for each in frames(0)
        ], len(table().look.caught)

    (with_three, three), (with_none, none) = told(PLACES), told(OUT_OF_SIGHT)
    assert (three, none) == (3, 0) and with_three == with_none


def test_no_tile_covers_what_shows_of_a_ghost_and_a_click_near_it_spots_it(addon):
    searching(addon)
    shown, layout = screen(SEARCHING), table().layout
    points = [*body_of(layout, layout.piece(PLAIN)).vertices[::9]]
    points += [sighting.ray[1] for sighting in table().look.sightings.values()]
    assert not any(shown.tile_at(*place_of(shown, point)) for point in points)
    for count, key in enumerate((PLAIN, MIRRORED, SLIVER), 1):
        x, y = place_of(screen(SEARCHING), table().look.sightings[key].ray[1])
        shown = spot(x, y - 0.8 * search.REACH)
        assert key in spotted() and len(pictures(shown, Ring)) == count
    assert spotted() == {PLAIN, SLIVER, MIRRORED} and Sound.SPOTTED in shown.sounds.values()


def test_a_click_on_a_hidden_ghost_is_a_miss_like_any_other(addon):
    searching(addon, OUT_OF_SIGHT)
    layout = table().layout
    centre = body_of(layout, layout.piece(HIDDEN)).bounds.mean(axis=0)
    shown = spot(*place_of(screen(SEARCHING), centre))
    assert not spotted() and not shown.sounds and len(pictures(shown, Ring)) == 1
    assert not pictures(frames(SEARCHING)[-1], Ring)


def test_pictures_invite_the_search_and_the_button_that_ends_it_is_calm_at_first(addon):
    searching(addon)
    first = screen(SEARCHING)
    assert find(first, Icon.HAND) and find(first, Icon.GHOST) and find(first, REVEAL).ink == TEAL
    clicks.hover(600, 200)
    assert find(screen(SEARCHING), Icon.MAGNIFIER).rect.holds(600, 200)
    missed = spot(600, 200)
    assert find(missed, Icon.CROSS).rect.centre == (600, 200) and find(missed, REVEAL).ink is None


def test_the_caught_are_shown_one_by_one_and_flee_to_the_box(addon):
    searching(addon)
    wide = screen(SEARCHING).view.camera
    click(REVEAL, SEARCHING)
    *moving, last = frames(SEARCHING)
    moments = {}
    for each in moving:
        moments.setdefault(pictures(each, Portrait)[0].picture.piece, []).append(each)
    assert list(moments) == [PLAIN, MIRRORED, SLIVER]
    assert {"Caught in the mirror!", "Blue's small ghost"} <= {*texts(moments[MIRRORED][0])}
    for key, shown in moments.items():
        zoom = wide.slope / min(each.view.camera.slope for each in shown)
        assert zoom == 1 if key == PLAIN else 2 < zoom < 8
        assert shown[0].view.stage.effects[key].is_traced == (key == SLIVER)
        assert all(each.zones.board.holds(*pictures(each, Ring)[0].rect.centre) for each in shown)
        fleeing = [tile.rect.centre[0] for each in shown for tile in pictures(each, Portrait)[1:]]
        assert len(fleeing) >= 3 and fleeing[-1] < 400
    assert in_view(last) == {HIDDEN} and "Ghosts caught: 3" in texts(last)
    assert str(find(last, Icon.BOX).text) == "3"

    # The view flies back up, and nobody flees twice.
    click("continue_game", 50)
    *flight, last = frames(50)
    heights = [each.view.eye[2] for each in flight]
    assert len(heights) >= 6 and heights == sorted(heights) and last.view is None
    assert not in_view(flight[0]) and all(in_view(each) <= {HIDDEN} for each in (*flight, last))


@pytest.mark.parametrize("motion", [True, False])
def test_clicks_go_through_the_same_steps_and_change_nothing(addon, motion):
    preferences.change(motion=motion)
    ready_to_roll(addon)
    undo_step()
    addon.roll_die(number=1)
    undo_step()
    before, captions = watch.required(bpy.context), []
    if motion:
        clicks.click_beside_tiles(bpy.context, screen(0), 600, 400)
    click(REVEAL, 0)
    for _ in range(3):
        shown = screen(0 if motion else 100 * len(captions))
        assert bool(shown.timeline.running) == motion
        captions += [str(tile.text) for tile in shown.tiles if tile.rect == shown.zones.caption]
        clicks.click_beside_tiles(bpy.context, shown, 600, 400)
    assert captions == ["Caught!", "Caught in the mirror!", "Look closely: it peeks out. Caught!"]
    assert find(screen(0), "continue_game")
    # The scene was not touched, or it would have been read again. And nothing blocks autosave.
    assert watch.required(bpy.context) is before and not bpy.context.window.modal_operators
    bpy.ops.ed.undo()
    assert table().state.chance and not table().look


def test_a_spared_ghost_stays(addon):
    rolled(addon, red_lenient=25)
    click(REVEAL, SEARCHING)
    shown = frames(SEARCHING)
    spared = [
        each for each in shown if "Only a little of it shows, so it is spared!" in texts(each)
    ]
    assert pictures(spared[0], Ring)[0].ink == LEAF and [*spared[0].sounds.values()] == [Sound.SAFE]
    assert all(len(pictures(each, Portrait)) == 1 for each in spared)
    assert in_view(shown[-1]) == {SLIVER, HIDDEN}


def test_nobody_caught_is_celebrated_and_then_the_view_is_still(addon):
    rolled(addon, OUT_OF_SIGHT)
    click(REVEAL, SEARCHING)
    first, *_, last = frames(SEARCHING)
    assert "Phew! Nobody is caught" in texts(first) and Sound.SAFE in first.sounds.values()
    assert len(first.tiles) > len(last.tiles) + 20


def test_afterwards_it_can_be_seen_from_above_and_each_catch_again(addon):
    preferences.change(motion=False)
    rolled(addon)
    assert "From Above" not in texts(screen(0))
    for button in (REVEAL, "Go On", "Go On", "Go On", "From Above"):
        click(button, 0)
    above = screen(0)
    assert above.view == above.board_camera
    assert set(above.stage.effects) == {PLAIN, SLIVER, MIRRORED}
    assert not above.sketch.pins
    click(Portrait(table().state.layout, SLIVER), 0)
    assert in_view(screen(0)) == {SLIVER, HIDDEN} and len(pictures(screen(0), Ring)) == 1


def test_an_undo_leaves_the_keyhole_at_once_and_a_redo_keeps_the_secret(addon, tmp_path):
    ready_to_roll(addon)
    undo_step()
    addon.roll_die(number=1)
    undo_step()
    screen(0)
    click(REVEAL, SEARCHING)
    frames(SEARCHING)
    bpy.ops.ed.undo()
    assert all(each.view is None for each in frames(50))
    bpy.ops.ed.redo()
    assert find(frames(60)[-1], REVEAL)
    reopened(tmp_path / "game.blend")
    assert len(shown := frames(70)) > arrival.SECONDS / 0.2 and find(shown[-1], REVEAL)


def test_the_last_look_keeps_the_winner_secret_and_later_is_shown_at_once(addon, monkeypatch):
    dash_to_the_look(addon, monkeypatch)
    assert table().is_over
    shown = frames(0)
    assert find(shown[-1], REVEAL)
    assert not any(Sound.WIN in each.sounds.values() for each in shown)
    addon.continue_game()
    screen(20)
    addon.show_move(number=len(table().moves))
    again = screen(20)
    assert len(pictures(again, Ring)) == len(table().look.sightings) > 0
    assert in_view(again) == {ghost.id for ghost in table().state.hidden}


def test_a_ghost_that_is_not_boxed_flees_to_its_player(addon, monkeypatch):
    def without_a_box(state, move, after=DashState.after):
        return replace(after(state, move), boxed=())

    monkeypatch.setattr(DashState, "after", without_a_box)
    dash_to_the_look(addon, monkeypatch, seed=404)  # A game that no other test has replayed.
    click(REVEAL, SEARCHING)
    shown = [tile.picture for each in frames(SEARCHING) for tile in each.tiles]
    assert not table().states[-1].boxed and Icon.PERSON in shown and Icon.BOX not in shown
