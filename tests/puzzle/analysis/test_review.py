"""Check Puzzle: what makes no difference, a change that leaves one solution, and the level."""

import pytest

from pvpp_addon.model.hall import Door
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.solver.solutions import Limits
from tests.puzzle.drafts import draft, ghost, on, piece, solved

LARGE_ON_C4 = ghost("g", "large", on("c4"))
CRATE = piece("crate")


def reviewed(puzzle, **limits):
    reports = []
    result = finish(review(puzzle.layout, puzzle.puzzle, Limits(**limits)), reports.append)
    fractions = [report.fraction for report in reports]
    assert fractions == sorted(fractions)
    return result


def test_a_lean_puzzle_is_fair_and_has_a_level():
    report = reviewed(draft("S3", CRATE, LARGE_ON_C4, room="c3 e5"))
    assert list(map(str, report.messages)) == [
        "This puzzle has exactly one solution",
        "It is fair",
        "It can be solved without a guess. Steps: 1",
        "Level 1",
    ]


def test_a_door_that_sees_no_ghost_makes_no_difference():
    report = reviewed(draft("S3 N1", CRATE, ghost("g", "small", on("c6")), room="c5 e5"))
    assert report.idle_doors == (Door.named("N1"),)
    assert "Doors that make no difference: N1" in map(str, report.messages)


def test_pieces_that_make_no_difference_are_named():
    extras = piece("table", pose=on("f6")), ghost("unseen", pose=on("f1")), ghost("waiting")
    puzzle = draft("S3", CRATE, LARGE_ON_C4, *extras, free=["crate"], room="c3 e5")
    assert reviewed(puzzle).idle_pieces == ("table", "unseen", "waiting")


def test_a_free_piece_that_no_solution_needs_is_named():
    wall = piece("wall", pose=Pose((3.0, 0.99, 0.0)))
    report = reviewed(draft("S3", wall, CRATE, LARGE_ON_C4, room="e5"))
    assert report.solutions.is_unique
    assert report.idle_pieces == ("crate",)


@pytest.mark.parametrize(
    "puzzle",
    [
        draft("S3", CRATE, LARGE_ON_C4, room="c2 c3"),
        draft("S3", CRATE, piece("cube"), LARGE_ON_C4, room="c3 e5"),
        draft("S3", piece("armchair"), LARGE_ON_C4),
        draft("S3", piece("table", pose=on("c3", 90)), ghost("g")),
    ],
    ids=["one piece", "two pieces", "an empty hall", "a ghost"],
)
def test_the_suggested_change_leaves_one_solution(puzzle):
    report = reviewed(puzzle)
    suggestion = report.suggestion
    assert report.solutions.count > 1
    assert suggestion.message in report.messages
    assert suggestion.puzzle.free
    assert solved(Draft(suggestion.layout, suggestion.puzzle)).is_unique
    assert judge(suggestion.layout, suggestion.puzzle).solved


def test_a_search_that_stopped_early_claims_nothing():
    report = reviewed(draft("S3", CRATE, piece("cube"), piece("table"), LARGE_ON_C4), steps=50)
    assert "too large" in str(report.messages[0])
    assert not (report.fairness.fair or report.idle_pieces or report.idle_doors or report.level)
