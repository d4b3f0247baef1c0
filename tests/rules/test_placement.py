import math

import pytest

from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import STOCK_SHAPES, Furniture, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.rules.measures import TOLERANCE
from pvpp_addon.rules.placement import placing_problem, problems
from pvpp_addon.rules.problem import Rule
from tests.rules.halls import (
    BENCH,
    CUBE,
    DICE,
    MAT,
    SCREEN,
    block,
    breaches,
    carelessly_written,
    finely_cut_cube,
    ghost,
    hall,
    prism,
)
from tests.sight.scenes import radius_of

MIDDLE = (3, 3, 0)
SMALL = radius_of(Size.SMALL)
BOTTOMLESS = Mesh(
    CUBE.vertices, [face for face in CUBE.faces if CUBE.vertices[list(face), 2].any()]
)
CHANNEL = prism(
    [(-0.7, 0), (0.7, 0), (0.7, 1), (0.5, 1), (0.5, 0.2), (-0.5, 0.2), (-0.5, 1), (-0.7, 1)], 2
)


def are_sunk(first, second):
    return (Rule.NOT_SUNK, "a", "b") in breaches(hall(a=first, b=second))


@pytest.mark.parametrize("shape", STOCK_SHAPES)
def test_stock_furniture_stands_upright_at_any_angle(shape):
    assert problems(Layout((Furniture(shape, shape, Pose((2.7, 3.1, 0), (0, 0, 33))),))) == ()


@pytest.mark.parametrize("place", [(0.5, 0.5, 0), (5.5, 5.5, 0), (0.5 - TOLERANCE / 2, 3, 0)])
def test_furniture_may_reach_the_edge_of_the_hall(place):
    assert breaches(hall(a=(CUBE, place))) == set()


@pytest.mark.parametrize("place", [(0.48, 3, 0), (3, 5.52, 0), (3, 3, -0.02), (9, 3, 0)])
def test_furniture_may_not_stick_out(place):
    assert breaches(hall(a=(CUBE, place))) == {(Rule.INSIDE_HALL, "a")}


def test_furniture_may_not_pass_the_ceiling():
    assert breaches(hall(a=(block(1, 1, 3.1), MIDDLE))) == {(Rule.INSIDE_HALL, "a")}


def test_a_piece_without_a_pose_breaks_no_rule():
    assert problems(Layout((Furniture("piano", "piano"),))) == ()


def test_pieces_wholly_outside_are_judged_no_further():
    layout = hall(ghost("g", 9, 3, 2), a=(CUBE, (9, 3, 1)), b=(CUBE, (9, 3, 1)))
    assert breaches(layout) == {(Rule.INSIDE_HALL, name) for name in "abg"}


@pytest.mark.parametrize("mesh", [CUBE, BOTTOMLESS, carelessly_written(CUBE), finely_cut_cube(9)])
@pytest.mark.parametrize(
    ("place", "turn", "expected"),
    [
        ((4, 3, 0), 0, False),
        ((4 - TOLERANCE / 2, 3.3, 0), 0, False),
        ((3, 3, 1), 0, False),
        ((3.2, 3, 1 - TOLERANCE / 2), 30, False),
        ((4 - 3 * TOLERANCE, 3, 0), 0, True),
        ((3.5, 3, 0), 0, True),
        ((3.9, 3.3, 0), 30, True),
        ((3.2, 3, 1 - 3 * TOLERANCE), 30, True),
        ((3, 3, 0), 0, True),
        ((3, 3, 0), 90, True),
    ],
)
def test_touching_is_not_sinking(mesh, place, turn, expected):
    assert are_sunk((mesh, MIDDLE), (mesh, place, (0, 0, turn))) == expected


@pytest.mark.parametrize("outer", [CUBE, carelessly_written(CUBE)])
@pytest.mark.parametrize(
    ("inner", "z"), [(DICE, 0), (DICE, 0.3), (block(0.998, 0.998, 0.998), 0.001)]
)
def test_a_piece_wholly_inside_a_solid_is_sunk(outer, inner, z):
    assert are_sunk((outer, MIDDLE), (inner, (3, 3, z)))
    assert are_sunk((inner, (3, 3, z)), (outer, MIDDLE))


@pytest.mark.parametrize("shape", STOCK_SHAPES)
def test_two_stock_pieces_in_one_place_are_sunk(shape):
    pieces = tuple(Furniture(name, shape, Pose(MIDDLE)) for name in "ab")
    assert breaches(Layout(pieces)) == {(Rule.NOT_SUNK, "a", "b")}


@pytest.mark.parametrize(
    ("outer", "inner", "z"), [(BENCH, DICE, 0), (BOTTOMLESS, DICE, 0), (CHANNEL, CUBE, 0.2)]
)
def test_pieces_may_nest_however_snugly(outer, inner, z):
    turn = (0, 0, 25)
    assert breaches(hall(a=(outer, MIDDLE, turn), b=(inner, (3, 3, z), turn))) == set()


@pytest.mark.parametrize(
    ("place", "turn", "expected"),
    [
        ((3.5, 3, 0), 0, True),
        ((3, 3, 0), 90, True),
        ((4, 3, 0), 0, False),
        ((3, 3.5, 0), 90, False),
        ((3, 3.02, 0), 0, False),
    ],
)
def test_sheets_may_meet_but_not_cross_or_coincide(place, turn, expected):
    assert are_sunk((SCREEN, MIDDLE), (SCREEN, place, (0, 0, turn))) == expected


def test_a_sheet_may_lie_on_a_solid_but_not_in_it():
    assert breaches(hall(a=(BENCH, MIDDLE), b=(MAT, (3, 3, 0.8)))) == set()
    assert are_sunk((block(2, 2, 1), MIDDLE), (MAT, (3, 3, 0.5)))


@pytest.mark.parametrize(
    "place", [(SMALL, SMALL, 0), (3, 3, 0), (3.75, 3, 0), (3, 3, 0.8), (3.8, 3.5, 0.8)]
)
def test_a_ghost_may_stand_under_in_or_on_furniture(place):
    assert breaches(hall(ghost("g", *place), a=(BENCH, MIDDLE))) == set()


@pytest.mark.parametrize(
    "place", [(1, 1, 0.1), (3, 3, 0.9), (3, 3, 0.75), (3.75, 3, 0.78), (3.9, 3, 0.8)]
)
def test_a_ghost_needs_an_open_surface_under_its_middle(place):
    assert breaches(hall(ghost("g", *place), a=(BENCH, MIDDLE))) == {(Rule.GHOST_STANDING, "g")}


def test_a_ghost_must_be_wholly_inside():
    assert breaches(hall(ghost("g", SMALL - 0.03, 3))) == {(Rule.INSIDE_HALL, "g")}


def test_a_ghost_may_turn_but_not_tilt():
    assert breaches(hall(ghost("g", 3, 3, rotation=(0, 0, 70)))) == set()
    assert (Rule.GHOST_UPRIGHT, "g") in breaches(hall(ghost("g", 3, 3, rotation=(10, 0, 0))))


@pytest.mark.parametrize(("radii", "expected"), [(2, False), (1.8, True), (0, True)])
def test_ghosts_may_touch_but_not_overlap(radii, expected):
    step = radii * SMALL / math.sqrt(2)
    found = breaches(hall(ghost("g", 3, 3), ghost("h", 3 + step, 3 + step)))
    assert found == ({(Rule.GHOSTS_APART, "g", "h")} if expected else set())


@pytest.mark.parametrize(("size", "expected"), [(Size.SMALL, False), (Size.LARGE, True)])
def test_a_ghost_may_stand_over_another_that_does_not_reach_it(size, expected):
    layout = hall(ghost("g", 3, 3, size=size), ghost("h", 3, 3, 0.8), a=(BENCH, MIDDLE))
    assert bool(breaches(layout)) == expected


def test_placing_judges_one_piece_and_ignores_the_faults_of_others():
    layout = hall(a=(CUBE, MIDDLE), b=(CUBE, (1, 1, 0)), floating=(DICE, (5, 5, 1)))
    assert placing_problem(layout, "b", Pose((3, 3, 1))) is None
    assert placing_problem(layout, "b", Pose((3, 3.5, 0))).pieces == ("b", "a")
    assert placing_problem(layout, "b", Pose((1, 1, 1))).rule is Rule.RESTING
    assert placing_problem(layout, "b", Pose((-5, 1, 0))).rule is Rule.INSIDE_HALL
