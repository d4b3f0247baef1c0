import random

import pytest

from pvpp_addon.model.pieces import Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.rules.dropping import drop_furniture, drop_ghost, hold_furniture, hold_ghost
from pvpp_addon.rules.problem import Rule, RuleError
from pvpp_addon.rules.settling import settle
from pvpp_addon.rules.shuffling import shuffled
from tests.rules.halls import (
    BENCH,
    CUBE,
    DICE,
    PLANK,
    SLAB,
    block,
    bounds,
    breaches,
    ghost,
    hall,
    plank_against,
)

MIDDLE = (3, 3, 0)


def settled(layout):
    layout = layout.with_poses({each.piece: each.pose for each in settle(layout)})
    assert breaches(layout) == set()
    return layout


def test_nothing_settles_in_a_legal_hall():
    assert settle(hall(ghost("g", 3, 3, 1.4), a=(CUBE, MIDDLE), b=(DICE, (3, 3, 1)))) == ()


def test_a_ghost_keeps_its_place_and_drops_to_the_next_surface():
    layout = hall(ghost("high", 3.2, 3.1, 1.5), ghost("low", 2.6, 3, 0.5), a=(BENCH, MIDDLE))
    assert [each.pose.location for each in settled(layout).ghosts] == [(3.2, 3.1, 0.8), (2.6, 3, 0)]


def test_a_stack_comes_down_lowest_first_with_its_ghost():
    layout = hall(ghost("g", 3, 3, 1.6), top=(DICE, (3, 3, 1.2)), under=(SLAB, (3, 3, 1)))
    falls = [(each.piece, each.pose.location) for each in settle(layout)]
    assert falls == [("under", MIDDLE), ("top", (3, 3, 0.2)), ("g", (3, 3, 0.6))]


def test_furniture_falls_through_ghosts():
    assert settled(hall(ghost("g", 3, 3), a=(SLAB, (3, 3, 1)))).piece("a").pose == Pose(MIDDLE)


def test_a_leaning_plank_falls_flat_about_its_foot():
    low, high = bounds(settled(hall(a=plank_against(3, 60))), "a")
    assert (low[0], high[0], high[2]) == pytest.approx((2, 4, 0.05), abs=0.01)


def test_an_overhanging_plank_tips_until_it_leans():
    layout = settled(hall(a=(block(1, 1, 0.4), MIDDLE), b=(PLANK, (3.8, 3, 0.4))))
    assert bounds(layout, "b")[0, 2] == pytest.approx(0, abs=0.005)
    assert layout.piece("b").pose.rotation[1] == pytest.approx(17.9, abs=0.5)  # asin(0.4 / 1.3)


def test_a_piece_on_its_corner_ends_on_a_face():
    layout = settled(hall(a=(CUBE, (3, 3, 1), (45, -35.264, 0))))
    assert bounds(layout, "a")[:, 2] == pytest.approx((0, 1), abs=1e-3)


def test_a_piece_that_would_tip_out_of_the_hall_takes_the_nearest_place_on_the_floor():
    low, high = bounds(settled(hall(a=plank_against(5.9, 60))), "a")
    assert (low[0], high[0], high[2]) == pytest.approx((4, 6, 0.05), abs=0.01)


def test_with_no_floor_left_a_piece_settles_on_top():
    layout = settled(hall(solids=(block(6, 6, 0.3), MIDDLE), a=(CUBE, (5.4, 3, 1), (0, 30, 0))))
    assert bounds(layout, "a")[0, 2] == pytest.approx(0.3, abs=0.005)


@pytest.mark.parametrize("seed", range(3))
def test_a_heap_of_stock_furniture_settles_legally_and_the_same_each_time(seed):
    chance, layout = random.Random(seed), shuffled(seed)
    base, *others = chance.sample(layout.furniture, 3)
    x, y, _ = base.pose.location
    for piece in others:
        rotation = (chance.choice((90, 70)), 0, chance.uniform(0, 360))
        layout = layout.with_poses(
            {piece.id: hold_furniture(layout, piece.id, x, y, rotation).pose}
        )
    layout = layout.with_poses({base.id: None})
    falls = settle(layout)
    assert falls == settle(layout)
    assert {each.piece for each in falls} == {piece.id for piece in others}
    assert all(each.pose == each.pose.rounded() for each in falls)
    assert breaches(layout.with_poses({each.piece: each.pose for each in falls})) == set()


@pytest.mark.parametrize(("mesh", "height"), [(DICE, 0), (CUBE, 0.8)])
def test_a_held_piece_slides_under_where_it_fits_and_otherwise_goes_on_top(mesh, height):
    landing = hold_furniture(hall(a=(BENCH, MIDDLE), b=(mesh, (1, 1, 0))), "b", 3, 3, (0, 0, 0))
    assert (landing.pose, landing.problem) == (Pose((3, 3, height)), None)


def test_a_held_piece_stays_inside_the_hall():
    assert hold_furniture(hall(a=(CUBE, MIDDLE)), "a", -4, 9, (0, 0, 0)).pose == Pose((0.5, 5.5, 0))


def test_a_held_piece_passes_through_ghosts_unless_it_is_to_lean():
    layout = hall(ghost("g", 3, 3, size=Size.MEDIUM), a=(SLAB, (1, 1, 0)))
    through, leaning = (
        hold_furniture(layout, "a", 3, 3, (0, 0, 0), lean) for lean in (False, True)
    )
    assert through.pose == Pose(MIDDLE)
    assert leaning.pose.location[2] == pytest.approx(bounds(layout, "g")[1, 2], abs=1e-3)


def test_a_piece_held_askew_would_not_stay_and_tips_when_dropped():
    layout = hall(a=(CUBE, MIDDLE))
    held = hold_furniture(layout, "a", 3, 3, (20, 0, 0))
    landing = drop_furniture(layout, "a", held.pose)
    assert held.problem.rule is Rule.RESTING
    assert (landing.pose.rotation, landing.problem) == ((0, 0, 0), None)


def test_a_piece_that_fits_nowhere_is_not_dropped():
    landing = drop_furniture(hall(a=(block(7, 7, 1), MIDDLE)), "a", Pose(MIDDLE))
    assert landing.problem.rule is Rule.INSIDE_HALL


def test_a_held_ghost_keeps_to_the_floor_until_it_is_lifted_on_top():
    layout = hall(ghost("g", 1, 1), ghost("h", 5, 5), a=(BENCH, MIDDLE))
    assert hold_ghost(layout, "g", 3, 3).pose == Pose(MIDDLE)
    assert hold_ghost(layout, "g", 3, 3, on_top=True).pose == Pose((3, 3, 0.8))
    assert hold_ghost(layout, "g", -1, 3).problem is None
    assert hold_ghost(layout, "g", 5, 5.1).problem.rule is Rule.GHOSTS_APART


def test_a_dropped_ghost_rights_itself():
    landing = drop_ghost(
        hall(ghost("g", 1, 1), a=(BENCH, MIDDLE)), "g", Pose((3, 3, 2), (40, 5, 9))
    )
    assert (landing.pose, landing.problem) == (Pose((3, 3, 0.8), (0, 0, 9)), None)


def test_a_shuffled_hall_is_legal_and_follows_from_its_seed():
    halls = [shuffled(seed) for seed in range(12)]
    assert all(piece.pose for layout in halls for piece in layout.furniture)
    assert not any(breaches(layout) for layout in halls)
    assert len(set(halls)) == len(halls)
    assert shuffled(3) == halls[3]


def test_shuffling_says_when_the_floor_is_too_small():
    with pytest.raises(RuleError, match="no room for “b”"):
        shuffled(0, hall(a=(block(5, 5, 1), MIDDLE), b=(block(5, 5, 1), MIDDLE)))
