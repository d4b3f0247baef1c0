import math
from itertools import pairwise

import numpy as np
import pytest

from pvpp_addon.model.pieces import Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.analysis.fairness import NUDGES, fairness, fragile_pieces, near_misses
from pvpp_addon.puzzle.grid.voxels import PER_CELL
from pvpp_addon.puzzle.solver.beams import _front_points, facing
from pvpp_addon.puzzle.solver.solutions import Limits
from pvpp_addon.shapes.catalogue import shape_set
from tests.puzzle import plain
from tests.puzzle.drafts import draft, ghost, joined, on, piece, posed, solved
from tests.sight.scenes import EYE, radius_of, screen

LARGE_ON_C4 = ghost("g", "large", on("c4"))


def judged(puzzle, **limits):
    return finish(fairness(puzzle.layout, puzzle.puzzle, solved(puzzle), Limits(**limits)))


def behind_a_screen(spare, room):
    """On c3, the screen is wider than the ghost on c4 by `spare` at each side."""
    radius, away = radius_of(Size.LARGE), 3.5 - EYE[1]
    half = (2.5 - EYE[1]) * math.tan(math.asin(radius / away)) + spare
    shapes = {"screen": screen(0, -half, half, top=1.3)}
    return draft("S3", piece("screen"), LARGE_ON_C4, shapes=shapes, room=room)


def test_one_solution_with_room_to_spare_and_no_sliver_is_fair():
    verdict = judged(behind_a_screen(0.025, "c3 d3 c5"))
    assert verdict.fair
    assert list(map(str, verdict.messages)) == ["It is fair"]


def test_a_solution_that_fails_at_a_nudge_is_not_fair():
    verdict = judged(behind_a_screen(0.012, "c3 d3 c5"))
    assert (verdict.unique, verdict.fragile, verdict.fair) == (True, ("screen",), False)
    assert "nudge of screen" in str(verdict.messages[0])


@pytest.mark.parametrize(("spare", "fragile"), [(0.008, ("g",)), (0.025, ())])
def test_a_free_ghost_is_nudged_too_and_a_locked_piece_is_not(spare, fragile):
    puzzle = posed(behind_a_screen(spare, "c3"), {"screen": on("c3")})
    rules = draft("S3", ghost("g")).puzzle
    assert finish(fragile_pieces(puzzle.layout, rules)) == fragile


def test_the_nudges_are_a_fiftieth_of_a_cell_in_eight_directions():
    assert [math.hypot(*nudge) for nudge in NUDGES] == pytest.approx([0.02] * 8)
    angles = sorted(math.degrees(math.atan2(y, x)) % 360 for x, y in NUDGES)
    assert angles == pytest.approx(range(0, 360, 45))


def test_a_wrong_placement_that_shows_only_a_sliver_is_a_near_miss():
    # The screen is wide enough on c2, and a little too narrow one cell further from the eye.
    verdict = judged(behind_a_screen(-0.03, "c2 c3 d3"))
    (miss,) = verdict.near_misses
    assert (verdict.unique, verdict.fragile, verdict.fair) == (True, (), False)
    assert (miss.poses, miss.ghost, miss.door) == ({"screen": on("c3")}, "g", "S3")
    assert 0 < miss.share < 0.1
    assert str(miss.message).startswith("Near miss: S3 sees only ")


@pytest.mark.parametrize(("room", "misses"), [("c3", 1), ("c5", 0)])
def test_near_misses_are_shown_where_there_is_no_solution(room, misses):
    verdict = judged(behind_a_screen(-0.03, room))
    assert (verdict.fair, len(verdict.near_misses)) == (False, misses)
    assert "exactly one solution" in str(verdict.messages[0])


def grille():
    """On c3, it hides the ghost on c4 but for a small hole round every fourth beam from S3."""
    ends = facing(EYE, LARGE_ON_C4.pose.location, _front_points(shape_set().ghosts[Size.LARGE]))
    crossings = EYE + (ends - EYE) * (2.99 - EYE[1]) / (ends - EYE)[:, 1:2] - (2.5, 0, 0)
    holes, half = (np.floor(crossings[::4, [0, 2]] * PER_CELL) + 0.5) / PER_CELL, 1.55 / PER_CELL
    panels = []
    for bottom, top in pairwise(sorted({0, *(holes[:, 1] - half), *(holes[:, 1] + half), 1.3})):
        level = holes[np.abs(holes[:, 1] - (bottom + top) / 2) < half, 0]
        edges = np.sort([-0.45, *(level - half), *(level + half), 0.45]).reshape(-1, 2)
        panels += [screen(0.49, left, right, bottom, top) for left, right in edges]
    return joined(*panels)


@pytest.mark.parametrize("pose", [None, on("c3")], ids=["free", "locked"])
def test_a_grille_whose_holes_line_up_with_the_beams_is_still_a_near_miss(pose):
    shapes = {"grille": grille()}
    puzzle = draft("S3", piece("grille", pose=pose), LARGE_ON_C4, shapes=shapes, room="c3")
    misses = judged(puzzle).near_misses
    assert ({} if pose else {"grille": on("c3")}) in [miss.poses for miss in misses]


def test_several_solutions_are_not_fair():
    verdict = judged(behind_a_screen(0.1, "c2 c3"))
    assert not verdict.fair
    assert list(map(str, verdict.messages)) == [
        "It is not fair: a fair puzzle has exactly one solution"
    ]


def test_a_proof_that_was_cut_short_is_no_proof():
    verdict = judged(behind_a_screen(-0.03, "c2 c3"), steps=1)
    assert (verdict.unique, verdict.complete, verdict.fair) == (True, False, False)
    assert "too large" in str(verdict.messages[0])


@pytest.mark.parametrize(
    "puzzle",
    [
        draft("S2", piece("trolley"), ghost("g", "medium", on("c4"))),
        draft(
            "S3",
            piece("crate", pose=on("c3")),
            piece("mirror", pose=on("f2", 270)),
            piece("table"),
            ghost("g", "small", on("c4")),
            room="e2 d2 d3 e3",
        ),
        draft(
            "S2 S5 W4",
            piece("desk", pose=Pose((2.0, 2.5, 0.0))),
            piece("armchair", pose=on("b4", 180)),
            ghost("g", "small"),
        ),
    ],
    ids=["furniture", "in a mirror", "a ghost"],
)
def test_the_near_misses_are_those_of_plain_enumeration(puzzle):
    layout, solutions = puzzle.layout, solved(puzzle)
    misses, complete = finish(near_misses(layout, puzzle.puzzle, solutions, Limits(), most=1000))
    right = {plain.picture(layout, poses) for poses in solutions.listed}
    expected = plain.enumerated(puzzle, share=0.1) - right
    assert complete
    assert expected
    assert {plain.picture(layout, miss.poses) for miss in misses} == expected
