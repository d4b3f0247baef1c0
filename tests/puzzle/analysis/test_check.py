"""A check in several goes, and what it says of a search that has stopped short."""

from itertools import islice

import pytest

from pvpp_addon.model import PvppError, finish
from pvpp_addon.puzzle.analysis import hint, review
from pvpp_addon.puzzle.analysis.outlook import SearchOutlook
from pvpp_addon.puzzle.analysis.review import Check
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.solver.referee import Referee
from pvpp_addon.puzzle.solver.solutions import STEP_LIMIT, Limits, tally_of
from tests.puzzle.drafts import draft, ghost, on, piece, posed, solved

PIECES = piece("piano"), piece("desk"), piece("mirror")
GHOSTS = ghost("x", "medium", on("c3")), ghost("y", "large", on("e5"))
SEVEN = draft("S2 W4 N3", *PIECES, *GHOSTS)
PANELS = piece("a", "panel"), piece("b", "panel")


def tally(puzzle):
    return finish(tally_of(puzzle.layout, puzzle.puzzle, 1000))


def test_several_goes_do_the_work_of_one_long_search_and_give_its_result(monkeypatch):
    looks, look = [], Referee._look
    monkeypatch.setattr(Referee, "_look", lambda *each: (looks.append(each[2:]), look(*each)))
    whole = finish(tally(SEVEN).until(Limits()))
    in_one_go, parts, counts = looks.copy(), tally(SEVEN), []
    looks.clear()
    while not parts.found.complete:
        counts.append(finish(parts.until(Limits(parts.steps + 50))).count)
        dropped = parts.until(Limits())
        list(islice(dropped, 2))
        dropped.close()
    assert (parts.found, looks) == (whole, in_one_go)
    assert len(set(counts)) > 2 and whole.count == 7


def test_each_go_of_a_check_gives_what_a_first_would_and_claims_only_what_is_searched():
    puzzle = draft("S3 W3", *PANELS, ghost("g", "large", on("c4")), room="c3 b4 e5")
    check, stages = Check(puzzle), []
    finish((counted := tally(puzzle)).until(Limits()))
    for steps in (1, counted.steps, STEP_LIMIT):
        found = finish(check.review(Limits(steps)))
        assert found == finish(Check(puzzle).review(Limits(steps)))
        stages.append((found.solutions.complete, found.is_unfinished, found.fairness.fair))
    assert stages == [(False, True, False), (True, True, False), (True, False, True)]


def test_going_on_ends_early_once_there_are_several_solutions(monkeypatch):
    monkeypatch.setattr(review, "FIRST_STEPS", 1)
    check = Check(SEVEN)
    assert "may leave no solution" in str(finish(check.review(Limits(1))).shortcut.message)
    found = finish(check.go_on(STEP_LIMIT))
    assert 1 < found.solutions.count < 7 and (found.suggestion or found.shortcut.is_safe)
    assert finish(check.go_on(STEP_LIMIT)).solutions.count == 7


def test_a_go_that_is_dropped_keeps_its_solutions():
    check = Check(SEVEN)
    assert finish(check.review(Limits(1))).solutions.count == 0
    work = check.review(Limits())
    next(progress for progress in work if "found" in str(progress.doing))
    work.close()
    assert check.found.is_unfinished and not check.found.shortcut
    assert check.found.solutions.listed[0] == solved(SEVEN).listed[0]


@pytest.mark.parametrize("number", [None, 6], ids=["no solution known", "solved by its designer"])
def test_the_shortcut_shrinks_the_search(number):
    whole = tally(SEVEN)
    listed = finish(whole.until(Limits())).listed
    puzzle = SEVEN if number is None else posed(SEVEN, listed[number])
    outlook = finish(Check(puzzle).review(Limits(1))).outlook
    assert whole.covered / 2 < outlook.size < whole.covered * 2
    changed = outlook.shortcut.made_in(puzzle)
    assert finish((smaller := tally(changed)).until(Limits())).count
    assert smaller.covered < whole.covered / 4
    assert judge(changed.layout, changed.puzzle).solved == (number is not None)


@pytest.mark.parametrize(
    ("covered", "said"),
    [(9, "less than 1%"), (34, " 3%"), (340, " 30%"), (1100, "most"), (5000, "can't be told")],
)
def test_the_share_is_no_more_exact_than_its_guess(covered, said):
    assert said in str(SearchOutlook(covered, 1000, None).message)


def test_a_hint_blames_no_piece_when_its_search_stops_short(monkeypatch):
    monkeypatch.setattr(hint, "_JUST_ONE", Limits(steps=0, enough=1))
    layout = SEVEN.layout.with_poses({"mirror": on("f1")})
    with pytest.raises(PvppError, match="too large to search from here"):
        finish(hint.hint(layout, SEVEN.puzzle, SEVEN.layout))
