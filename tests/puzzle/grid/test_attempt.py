"""Am I Hidden?"""

from dataclasses import replace

import pytest

from pvpp_addon.model.hall import Door
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import PuzzleKind
from pvpp_addon.puzzle.grid.attempt import PuzzleRule, judge
from pvpp_addon.rules.problem import Rule
from tests.puzzle.drafts import draft, ghost, on, piece

PUZZLE = draft(
    "S3",
    piece("armchair"),
    piece("table"),
    piece("mirror", pose=on("a6").shifted(0.3)),
    ghost("free"),
    ghost("locked", "large", on("c4")),
)
SOLUTION = {"armchair": on("c3", 180), "table": on("f6"), "free": on("c3", 45)}


def attempt(puzzle=PUZZLE.puzzle, **changes):
    return judge(PUZZLE.layout.with_poses(SOLUTION | changes), puzzle)


def test_a_solution_may_have_a_ghost_inside_furniture_facing_any_way():
    assert attempt().solved
    assert list(map(str, attempt().messages)) == ["Solved! No ghost can be seen"]


def test_a_ghost_that_shows_is_named_with_its_door():
    result = attempt(free=on("e4"))
    assert not result.solved
    assert {door: list(seen) for door, seen in result.seen.items()} == {Door.named("S3"): ["free"]}
    assert list(map(str, result.messages)) == ["“free” is seen from S3"]


@pytest.mark.parametrize("pose", [None, Pose((9.0, 3.0, 0.0))])
def test_every_free_piece_must_be_placed(pose):
    result = attempt(table=pose)
    assert (result.solved, result.unplaced, result.problems) == (False, ("table",), ())


@pytest.mark.parametrize(
    ("change", "rule", "pieces"),
    [
        ({"table": on("f6").shifted(-0.2)}, PuzzleRule.ON_GRID, ("table",)),
        ({"table": on("e5", 30)}, PuzzleRule.ON_GRID, ("table",)),
        ({"table": on("e5").shifted(z=0.5)}, PuzzleRule.ON_GRID, ("table",)),
        ({"table": Pose((4.5, 4.5, 0.0), (90.0, 0.0, 0.0))}, PuzzleRule.ON_GRID, ("table",)),
        ({"free": on("c3").shifted(0.05)}, PuzzleRule.ON_GRID, ("free",)),
        ({"table": on("c1")}, PuzzleRule.CLEAR_OF_DOORS, ("table",)),
        ({"table": on("c3")}, PuzzleRule.OWN_CELL, ("table", "armchair")),
        ({"table": on("b6")}, PuzzleRule.OWN_CELL, ("table", "mirror")),
        ({"free": on("c4")}, PuzzleRule.OWN_CELL, ("free", "locked")),
    ],
)
def test_the_rules_of_the_grid(change, rule, pieces):
    result = attempt(**change)
    assert not result.solved
    assert [(problem.rule, problem.pieces) for problem in result.problems] == [(rule, pieces)]


def test_a_free_hand_puzzle_allows_any_legal_pose():
    free_hand = replace(PUZZLE.puzzle, kind=PuzzleKind.FREE_HAND)
    assert attempt(free_hand, table=on("c1", 30).shifted(y=0.2)).solved
    (problem,) = attempt(free_hand, table=on("e5").shifted(z=0.5)).problems
    assert (problem.rule, problem.pieces) == (Rule.RESTING, ("table",))
