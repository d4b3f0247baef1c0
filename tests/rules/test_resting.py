import math

import pytest

from pvpp_addon.model.pieces import Size
from pvpp_addon.rules.dropping import drop_furniture, on_floor
from pvpp_addon.rules.measures import FRICTION, TOLERANCE
from pvpp_addon.rules.problem import Rule
from tests.rules.halls import (
    CUBE,
    DICE,
    PLANK,
    SCREEN,
    SLAB,
    block,
    breaches,
    carelessly_written,
    ghost,
    hall,
    plank_against,
    prism,
)

MIDDLE = (3, 3, 0)


def loose(layout):
    found = breaches(layout)
    assert {rule for rule, *_ in found} <= {Rule.RESTING}
    return {name for _, name in found}


def lowered(mesh, rotation):
    layout = hall(a=(mesh, MIDDLE))
    return layout.with_poses({"a": on_floor(layout, "a", 3, 3, rotation).pose})


def leaning_on_ghost():
    layout = hall(ghost("g", 3.6, 3, size=Size.MEDIUM), a=(PLANK, (3, 3, 1.5)))
    return layout.with_poses({"a": drop_furniture(layout, "a", layout.piece("a").pose, True).pose})


@pytest.mark.parametrize(("z", "expected"), [(TOLERANCE / 2, set()), (2 * TOLERANCE, {"a"})])
def test_furniture_may_not_float(z, expected):
    assert loose(hall(a=(CUBE, (3, 3, z)))) == expected


@pytest.mark.parametrize("rotation", [(90, 0, 0), (0, -90, 37), (180, 0, 12)])
def test_furniture_may_lie_on_any_side(rotation):
    assert loose(lowered(block(1, 0.6, 0.3), rotation)) == set()


@pytest.mark.parametrize("rotation", [(45, 0, 0), (0, 45, 20), (45, -35.264, 0), (10, 0, 0)])
def test_furniture_may_not_balance_on_an_edge_or_a_corner(rotation):
    assert loose(lowered(CUBE, rotation)) == {"a"}


def test_a_sheet_stands_on_its_edge_but_not_askew_or_on_its_corner():
    assert loose(lowered(SCREEN, (0, 0, 33))) == set()
    assert loose(lowered(SCREEN, (5, 0, 33))) == {"a"}
    assert loose(lowered(SCREEN, (0, 45, 0))) == {"a"}


@pytest.mark.parametrize("mesh", [CUBE, carelessly_written(CUBE)])
@pytest.mark.parametrize(
    ("x", "expected"), [(3, set()), (3.45, set()), (3.5, {"b"}), (3.55, {"b"})]
)
def test_a_stacked_piece_needs_support_under_its_centre(mesh, x, expected):
    assert loose(hall(a=(mesh, MIDDLE), b=(mesh, (x, 3, 1)))) == expected


def test_crossed_pieces_rest_edge_on_edge():
    wall = block(2, 0.2, 0.5)
    assert loose(hall(a=(wall, MIDDLE), b=(PLANK, (3, 3, 0.5), (0, 0, 80)))) == set()


@pytest.mark.parametrize(("step", "expected"), [(0.3, set()), (0.4, {"c"})])
def test_a_stack_of_three_is_balanced_as_a_whole(step, expected):
    """Each is over the one below, but the upper two together are 1.5 steps off the lowest."""
    layout = hall(a=(SLAB, MIDDLE), b=(SLAB, (3 + step, 3, 0.2)), c=(SLAB, (3 + 2 * step, 3, 0.4)))
    assert loose(layout) == expected


def test_a_counterweight_holds_an_overhang():
    overhang = {"a": (CUBE, MIDDLE), "b": (PLANK, (3.6, 3, 1))}
    assert loose(hall(**overhang)) == {"b"}
    assert loose(hall(**overhang, c=(DICE, (2.8, 3, 1.05)))) == set()


def test_what_rests_on_a_floating_piece_floats_too():
    assert loose(hall(a=(CUBE, (3, 3, 0.5)), b=(DICE, (3, 3, 1.5)))) == {"a", "b"}


@pytest.mark.parametrize(("degrees", "expected"), [(70, set()), (30, set()), (12, {"a"})])
def test_a_leaning_plank_slips_as_a_ladder_does(degrees, expected):
    """With one friction at both ends, a ladder holds down to atan((1 - f²) / 2f), about 20°."""
    assert loose(hall(a=plank_against(3, degrees), wall=(block(2, 2, 2.5), (4, 3, 0)))) == expected


@pytest.mark.parametrize(("degrees", "expected"), [(60, set()), (28, {"a", "b"})])
def test_two_planks_hold_each_other_up_only_when_steep(degrees, expected):
    """Neither takes any of the other's weight, so their feet slip below atan(1 / 2f), about 36°."""
    mesh, (x, y, z), (_, tilt, _) = west = plank_against(3, degrees)
    assert loose(hall(a=west, b=(mesh, (6 - x, y, z), (0, tilt, 180)))) == expected


def test_a_plank_cannot_lean_on_what_it_does_not_touch():
    assert loose(hall(a=plank_against(2.98, 60), wall=(block(2, 2, 2.5), (4, 3, 0)))) == {"a"}


@pytest.mark.parametrize(("slope", "expected"), [(0.85, set()), (1.15, {"b"})])
def test_friction_holds_on_a_slope_up_to_the_stated_figure(slope, expected):
    rise = slope * FRICTION
    ramp = prism([(-1, 0), (1, 0), (1, 2 * rise)], 2)
    tilt = (0, -math.degrees(math.atan(rise)), 0)
    assert loose(hall(a=(ramp, MIDDLE), b=(SLAB, (3, 3, rise), tilt))) == expected


@pytest.mark.parametrize("place", [(4, 3, 0.3), (4, 3, 1), (4, 3.4, 0.02)])
def test_touching_is_not_leaning(place):
    assert loose(hall(a=(CUBE, MIDDLE), b=(CUBE, place))) == {"b"}


def test_a_piece_does_not_hang_from_one_above_it():
    layout = hall(a=(CUBE, MIDDLE), b=(PLANK, (3, 3, 1)), c=(DICE, (3.8, 3, 0.6)))
    assert loose(layout) == {"c"}


def test_furniture_may_lean_on_a_ghost():
    layout = leaning_on_ghost()
    assert 10 < abs(layout.piece("a").pose.rotation[1]) < 40
    assert loose(layout) == set()
    assert loose(layout.with_poses({"g": None})) == {"a"}


def test_a_ghost_does_not_hold_up_a_piece_that_it_overlaps():
    layout = leaning_on_ghost()
    assert loose(layout.with_poses({"g": layout.piece("g").pose.shifted(x=-0.2)})) == {"a"}


def test_a_ghost_does_not_hold_up_a_piece_that_it_stands_on():
    layout = hall(ghost("g", 2.8, 3, 1.05), a=(CUBE, MIDDLE), b=(PLANK, (3.6, 3, 1)))
    assert loose(layout) == {"b"}


def test_a_floating_ghost_holds_up_nothing():
    layout = leaning_on_ghost()
    raised = {piece.id: piece.pose.shifted(z=0.2) for piece in layout.pieces}
    step, podium = (block(1, 1, 0.2), (2.2, 3, 0)), (block(0.8, 1, 0.2), (3.6, 3, 0))
    pieces = {"a": (PLANK, MIDDLE), "step": step}
    assert breaches(hall(*layout.ghosts, **pieces, podium=podium).with_poses(raised)) == set()
    found = breaches(hall(*layout.ghosts, **pieces).with_poses(raised))
    assert found == {(Rule.RESTING, "a"), (Rule.GHOST_STANDING, "g")}
