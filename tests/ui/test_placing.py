"""The piece in the hand, without a window."""

from types import SimpleNamespace

import bpy
import numpy as np
import pytest

from pvpp_addon.rules.placement import problems
from pvpp_addon.ui.core import viewport, watch
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.placing import hand, keymap, toolbar
from pvpp_addon.ui.placing.controls import Control
from pvpp_addon.ui.placing.pointing import pieces_in_view
from pvpp_addon.ui.placing.resting_place import RestingPlace
from tests.blender.scenes import add_cube, piece, reopened
from tests.ui.screen import overlay_texts


@pytest.fixture
def hall(addon):
    addon.build_hall()
    return addon


def layout():
    return watch.required(bpy.context).layout


def point_at(held, x, y):
    hand.follow(bpy.context, held, (np.array([x, y, 9.0]), np.array([0, 0, -1.0])))


def opacity():
    return piece("piano").material_slots[0].material.diffuse_color[3]


def test_furniture_follows_turns_tips_over_and_lands_legally(hall):
    held = hand.take(bpy.context, "armchair")
    point_at(held, 1, 1)
    for control in (Control.TURN_LEFT, Control.TIP_BACK):
        hand.adjust(bpy.context, held, control)
    hand.drop(bpy.context, held)
    pose = layout().piece("armchair").pose
    assert abs(pose.matrix[2, 2]) < 0.5 and not problems(layout()) and session.held is None


def test_a_piece_stays_inside_the_hall_and_stacks_on_what_is_under_it(hall):
    hall.place_piece(piece="table", location=(-0.5, -0.5), rotation=(0, 0, 0))
    x, y, _ = layout().piece("table").pose.location
    assert (x, y) == pytest.approx((0.46, 0.45), abs=0.01)
    hall.place_piece(piece="trolley", location=(x, y), rotation=(0, 0, 0))
    assert not problems(layout()) and layout().piece("trolley").pose.location[2] > 0.4


def test_a_ghost_slides_under_faded_furniture_until_it_is_lifted(hall):
    x, y, _ = layout().piece("table").pose.location
    held = hand.take(bpy.context, "red-small-1")
    point_at(held, x, y)
    assert opacity() < 0.5 and held.preview.pose.location == (x, y, 0)
    hand.adjust(bpy.context, held, Control.ON_TOP)
    assert held.preview.pose.location[2] > 0.5 and "Click to put it here" in overlay_texts()
    hand.drop(bpy.context, held)
    assert opacity() == 1


def test_an_illegal_spot_is_shown_before_the_click(hall):
    hall.place_piece(piece="red-small-1", location=(1, 1))
    held = hand.take(bpy.context, "red-small-2")
    point_at(held, 1.1, 1)
    assert "Not here" in overlay_texts()


def test_cancelling_and_saving_put_the_piece_back(hall, tmp_path):
    before = layout()
    point_at(hand.take(bpy.context, "piano"), 3, 1)
    hand.let_go()
    assert layout() == before
    point_at(hand.take(bpy.context, "red-small-1"), 3, 1)
    reopened(tmp_path / "hall.blend")
    assert (layout(), opacity(), session.held) == (before, 1, None)


def test_a_click_means_no_piece_that_is_hidden_or_behind_an_object_of_the_users(hall):
    x, y, _ = layout().piece("table").pose.location

    def meant():
        ray = (np.array([x, y, 9.0]), np.array([0, 0, -1.0]))
        return list(pieces_in_view(bpy.context, watch.required(bpy.context), ray))

    crate = add_cube("Crate", (x, y, -3))
    assert meant() == ["table"]
    crate.location.z = 4
    assert meant() == []
    crate.display_type = "WIRE"
    assert meant() == ["table"]
    piece("table").hide_set(True)
    assert meant() == []


def test_the_buttons_never_bury_a_small_view(hall):
    def room_for(width, height):
        region = SimpleNamespace(type="WINDOW", x=0, y=0, width=width, height=height)
        area = SimpleNamespace(regions=[region])
        boxes = toolbar.buttons(area, tuple(Control)).values()
        return len(boxes), viewport.overlay_scale(area, region)

    assert room_for(1200, 800) == (len(Control), 1)
    assert room_for(468, 800) == (len(Control), 0.9)
    assert room_for(200, 250) == (0, 0.8)


def test_a_piece_dropped_on_the_trays_waits(hall):
    hall.place_piece(piece="piano", location=(9, 3))
    assert layout().piece("piano").pose is None
    with pytest.raises(RuntimeError, match="no piece “harp”"):
        hall.place_piece(piece="harp")


@pytest.mark.parametrize("lean", [False, True])
def test_furniture_passes_through_a_ghost_unless_it_is_to_lean(hall, lean):
    hall.place_piece(piece="red-small-1", location=(1, 0.6))
    hall.place_piece(piece="table", location=(1, 0.9), rotation=(180, 0, 0), lean=lean)
    assert not problems(layout())
    assert bool(problems(layout().with_poses({"red-small-1": None}))) == lean


def test_a_command_with_an_undo_step_first_empties_the_hand(hall):
    point_at(hand.take(bpy.context, "red-small-1"), 3, 1)
    hall.select_hall()
    assert (session.held, opacity(), layout().piece("red-small-1").pose) == (None, 1, None)


@pytest.mark.parametrize(
    ("moves", "meant"),
    [
        ([(0, 0, None), (5, 900, None)], None),
        ([(0, 100, 1), (0.1, 200, 2), (0.2, 300, None)], 2),
        ([(0, 100, 1), (1, 200, 2), (1.1, 300, None), (5, 400, None)], 1),
        ([(0, 100, 1), (0.2, 103, 1), (0.4, 101, 1), (0.45, 200, 2), (0.5, 300, None)], 1),
        ([(0, 100, 1), (1, 200, 2), (2, 300, None)], 2),
    ],
    ids=["never in the hall", "no pause", "one pause", "a trembling hand", "two pauses"],
)
def test_a_piece_waits_where_the_mouse_last_paused_in_the_hall(moves, meant):
    resting = RestingPlace()
    for seconds, pixel, x in moves:
        resting.note((pixel, 0), x and (x, 0), seconds)
    assert resting.place == (meant and (meant, 0))


def test_cmd_z_on_a_mac_means_undo(monkeypatch):
    def keys(**down):
        return dict.fromkeys(("shift", "ctrl", "alt", "oskey"), 0) | down

    item = SimpleNamespace(
        idname="ed.undo", type="Z", active=True, key_modifier="NONE", **keys(oskey=1)
    )
    user = SimpleNamespace(keymaps={"Screen": SimpleNamespace(keymap_items=[item])})
    manager = SimpleNamespace(keyconfigs=SimpleNamespace(user=user))
    monkeypatch.setattr(keymap, "window_manager", lambda: manager)
    cmd_z, z = (SimpleNamespace(type="Z", **keys(oskey=down)) for down in (True, False))
    assert keymap.meanings(cmd_z) == {keymap.Meaning.UNDO}
    assert not keymap.meanings(z)


def test_the_overlay_stays_legible_in_a_small_view_on_a_retina_screen(monkeypatch):
    system, view = SimpleNamespace(ui_scale=2.0), SimpleNamespace(ui_scale=1.0)
    monkeypatch.setattr(viewport, "preferences", lambda: SimpleNamespace(system=system, view=view))
    region = SimpleNamespace(type="WINDOW", x=0, y=0, width=400, height=500)
    assert viewport.overlay_scale(SimpleNamespace(regions=[region]), region) == 1.6


def test_the_view_is_not_turned_by_what_is_no_number(hall):
    with pytest.raises(RuntimeError, match="ordinary number"):
        bpy.ops.pvpp.turn_view(degrees=np.nan)
