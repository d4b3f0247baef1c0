from dataclasses import replace

import pytest

from pvpp_addon.model.progress import finish
from pvpp_addon.model.puzzle import PuzzleKind
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.puzzle.analysis.hint import hint
from pvpp_addon.puzzle.grid.attempt import judge
from tests.puzzle.drafts import draft, ghost, on, piece, posed

LARGE_ON_C4 = ghost("g", "large", on("c4"))
TWO_DOORS = draft("S3 W3", piece("a", "panel"), piece("b", "panel"), LARGE_ON_C4, room="c3 b4 e5")


def hint_for(puzzle, authors=None, **poses):
    layout = puzzle.layout.with_poses(poses)
    return finish(hint(layout, puzzle.puzzle, authors or puzzle.layout))


def test_a_hint_places_one_piece():
    step = hint_for(draft("S3", piece("crate"), LARGE_ON_C4, room="c3 e5"))
    assert (step.piece, step.pose, str(step.message)) == ("crate", on("c3"), "Put “crate” on c3")


@pytest.mark.parametrize(("placed", "other"), ["ab", "ba"])
def test_it_goes_on_from_where_the_player_is_whichever_twin_they_took(placed, other):
    step = hint_for(TWO_DOORS, **{placed: on("c3", 180)})
    assert (step.piece, step.pose) == (other, on("b4", 90))


def test_it_follows_the_player_towards_another_solution_than_the_authors():
    puzzle = draft("S3", piece("crate"), ghost("g", "large"), room="c3 d3 e4")
    authors = puzzle.layout.with_poses({"crate": on("c3"), "g": on("c4")})
    assert hint_for(puzzle, authors, crate=on("d3")).piece == "g"


def test_a_wrong_piece_is_sent_back_without_giving_its_place_away():
    step = hint_for(TWO_DOORS, a=on("c3"), b=on("e5"))
    assert (step.piece, step.pose) == ("b", None)
    assert list(map(str, step.depths)) == [
        "Look at the large ghost on c4 from door W3.",
        "Suppose that “b” stays as it is. Nothing can hide the large ghost on c4 from door W3.",
        "Take back “b”: it belongs somewhere else",
    ]


def test_a_piece_in_the_right_place_is_told_to_turn():
    step = hint_for(TWO_DOORS, a=on("b4"))
    assert (step.piece, step.pose) == ("a", on("b4", 90))
    assert "must turn" in str(step.message)


@pytest.mark.parametrize("cell", ["c2", "c3"])
def test_it_is_told_to_turn_whichever_solution_has_it_there(cell):
    puzzle = draft("S3", piece("a", "panel"), LARGE_ON_C4, room="c2 c3")
    step = hint_for(puzzle, a=on(cell, 90))
    assert step.pose == on(cell) and "must turn" in str(step.message)


def test_a_piece_that_some_solution_has_there_is_not_said_to_belong_elsewhere():
    puzzle = draft("S3", piece("crate"), ghost("g", "large"), room="c3 e4")
    step = hint_for(puzzle, crate=on("e4"), g=on("c4"))
    assert step.pose is None and "no solution has the pieces as they stand" in str(step.message)


def test_a_broken_rule_comes_first():
    step = hint_for(TWO_DOORS, a=on("c3").shifted(0.2))
    assert (step.piece, step.pose) == ("a", None)
    assert "whole cells" in str(step.message)


def test_a_solved_puzzle_needs_no_step():
    assert hint_for(TWO_DOORS, a=on("c3"), b=on("b4", 270)).piece is None


def test_a_puzzle_with_no_solution_has_no_hint():
    with pytest.raises(PvppError, match="no solution"):
        hint_for(draft("S3", piece("crate"), LARGE_ON_C4, room="e5"))


def test_free_hand_hints_lead_to_the_authors_solution_furniture_first():
    puzzle = draft("S3", ghost("g"), piece("armchair"), kind=PuzzleKind.FREE_HAND)
    authors = puzzle.layout.with_poses({"armchair": on("c3", 170), "g": on("c4").shifted(0.1)})
    order = []
    while (step := hint_for(puzzle, authors)).piece and len(order) < 5:
        order.append(step.piece)
        puzzle = posed(puzzle, {step.piece: step.pose})
    assert order == ["armchair", "g"]
    assert judge(puzzle.layout, puzzle.puzzle).solved


def test_a_free_hand_puzzle_without_a_recorded_solution_has_no_hint():
    puzzle = replace(TWO_DOORS, puzzle=replace(TWO_DOORS.puzzle, kind=PuzzleKind.FREE_HAND))
    with pytest.raises(PvppError, match="no working solution"):
        hint_for(puzzle)


def test_a_hint_says_where_to_look_then_why_and_only_then_the_move():
    step = hint_for(draft("S3 W3", piece("crate"), LARGE_ON_C4, room="c3 c4 b4"))
    assert [reason.technique for reason in step.reasons] == ["only-cover", "two-jobs"]
    assert list(map(str, step.depths)) == [
        "Look at the large ghost on c4 from door S3.",
        "Only “crate” can hide the large ghost on c4 from door S3. "
        "That leaves c3 or c4 for “crate”. "
        "“crate” must also hide the large ghost on c4 from door W3.",
        "Put “crate” on c4",
    ]


def test_where_a_player_must_guess_a_hint_owns_that_it_has_no_reason():
    step = hint_for(draft("S3", piece("crate"), LARGE_ON_C4, room="c2 c3"))
    assert step.pose in (on("c2"), on("c3")) and not step.reasons
    assert "no simple reason" in str(step.why)
