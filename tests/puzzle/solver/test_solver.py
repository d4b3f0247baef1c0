import math

import pytest

from pvpp_addon.model.pieces import STOCK_SHAPES
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.model.puzzle import PuzzleKind
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.puzzle.solver.solutions import solve
from tests.puzzle.drafts import draft, ghost, on, piece, posed, solved
from tests.sight.scenes import box

# Nothing north of row 1 can be seen from the south, so a count is only a matter of counting.
WALL = piece("wall", pose=Pose((3.0, 0.99, 0.0)))
SAFE = ghost("safe", pose=on("f6"))
ONE_WAY = draft("S3", piece("crate"), ghost("g", "large", on("c3")), room="c2 f6")


@pytest.mark.parametrize(
    ("shapes", "count"),
    [
        (["armchair"], 30 * 4),
        (["table"], 30 * 2),
        (["crate"], 30),
        (["panel"], 30 * 2),
        (["glass"], 30 * 4),
        (["piano"], (5 * 5 + 6 * 4) * 2),
        (["bench"], (4 * 5 + 6 * 3)),
        (["crate", "crate"], math.comb(30, 2)),
        (["crate", "cube"], 30 * 29),
    ],
)
def test_swaps_and_turns_onto_the_same_shape_count_once(shapes, count):
    pieces = (piece(str(number), shape) for number, shape in enumerate(shapes))
    solutions = solved(draft("S3", WALL, SAFE, *pieces))
    assert (solutions.count, solutions.complete) == (count, True)


def test_ghosts_of_one_size_are_alike_and_take_a_cell_each():
    ghosts = [ghost(f"small {n}") for n in range(4)] + [ghost("large", "large"), SAFE]
    hidden_cells = solved(draft("S3 S1 S6", WALL, SAFE, ghost("one", "large"))).count
    solutions = solved(draft("S3 S1 S6", WALL, *ghosts), listed=3)
    assert hidden_cells == 29
    assert (solutions.count, len(solutions.listed)) == (29 * math.comb(28, 4), 3)


def test_no_piece_may_plug_a_door():
    crate = piece("cube")
    assert solved(draft("S3", crate, ghost("g", pose=on("c3")), room="c1")).count == 0


def test_the_stored_solution_is_ignored():
    misled = posed(ONE_WAY, {"crate": on("f6")})
    assert solved(misled).listed == solved(ONE_WAY).listed == ({"crate": on("c2")},)


def test_a_puzzle_with_nothing_to_place_is_solved_or_not():
    assert solved(draft("S3", WALL, SAFE)).is_unique
    assert solved(draft("N1", WALL, SAFE)).count == 0


@pytest.mark.parametrize("size", [(7, 1, 1), (1, 1, 3.5)], ids=["too wide", "too tall"])
def test_a_piece_that_cannot_fit_in_the_hall_leaves_no_solution(size):
    puzzle = draft("S3", WALL, SAFE, piece("giant"), shapes={"giant": box((0, 0, 0), size)})
    assert str(solved(puzzle).message) == "This puzzle has no solution"


def test_a_search_that_is_too_large_stops_and_says_so():
    solutions = solved(draft("S3", WALL, SAFE, *map(piece, STOCK_SHAPES)), steps=2000)
    assert not solutions.complete
    assert 0 < solutions.count == len(solutions.listed)
    assert "too large" in str(solutions.message)


def test_a_hopeless_count_gives_up_after_a_tenth_of_its_steps():
    hopeless = draft("S3", WALL, SAFE, *map(piece, STOCK_SHAPES))
    early, in_full = solved(hopeless, steps=10_000), solved(hopeless, steps=10_000, enough=10**9)
    assert not early.complete
    assert 1 < early.count < in_full.count / 5


def test_one_solution_found_before_stopping_is_not_unique():
    solutions = solved(draft("S3", WALL, SAFE, piece("crate")), enough=1)
    assert (solutions.count, solutions.complete, solutions.is_unique) == (1, False, False)


def test_it_reports_progress_and_can_be_dropped_at_any_point():
    puzzle = draft("S3", WALL, SAFE, piece("crate"), piece("cube"))
    reports = []
    whole = finish(solve(puzzle.layout, puzzle.puzzle), reports.append)
    fractions = [report.fraction for report in reports]
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < 0.5 < fractions[-1] <= 1
    for pauses in (1, len(reports) // 2):
        work = solve(puzzle.layout, puzzle.puzzle)
        assert [next(work) for _ in range(pauses)] == reports[:pauses]
        work.close()
    assert finish(solve(puzzle.layout, puzzle.puzzle)) == whole


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (draft("", ghost("g")), "no watching door"),
        (draft("S3", piece("table")), "no ghost"),
        (draft("S3", piece("table"), ghost("waiting"), free=["table"]), "no ghost"),
        (draft("S3", ghost("g"), free=["g", "stray"]), "no piece “stray”"),
        (draft("S3", ghost("g"), kind=PuzzleKind.FREE_HAND), "Only a grid puzzle"),
    ],
)
def test_a_puzzle_that_cannot_be_searched_is_refused(puzzle, cause):
    with pytest.raises(PvppError, match=cause):
        solved(puzzle)
