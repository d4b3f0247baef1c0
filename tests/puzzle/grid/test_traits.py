"""Pieces that turn fewer ways, are solid, or have clear faces, throughout a grid puzzle."""

from dataclasses import replace

import pytest

from pvpp_addon.model import Cell, Mesh, PuzzleKind, PvppError, Size, Traits
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.analysis.hint import hint
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.analysis.safe_map import safe_map
from pvpp_addon.puzzle.grid.attempt import judge, puzzle_problems
from pvpp_addon.puzzle.grid.spots import (
    all_spots,
    cells_of,
    distinct_spots,
    legal_spots,
    snap,
    solid_cells,
)
from tests.puzzle.drafts import SHAPES, draft, ghost, on, piece, posed, solved
from tests.puzzle.solver.test_enumeration import assert_agrees

SOLID = Traits(solid=True)
BOO = ghost("boo", "large", on("c4"))


def cleared(name, *faces):
    return Mesh(SHAPES[name].vertices, SHAPES[name].faces, clear_faces=faces)


OWN = {
    "twin": SHAPES["crate"],
    "case": cleared("crate", 0, 2, 3),
    "ice": cleared("crate", *range(6)),
}


def made(doors, *pieces, traits=None, **options):
    puzzle = draft(doors, *pieces, shapes=OWN, **options)
    shapes = dict(puzzle.layout.shapes)
    shapes |= {name: replace(shapes[name], traits=new) for name, new in (traits or {}).items()}
    return replace(puzzle, layout=replace(puzzle.layout, shapes=shapes))


def problems(puzzle):
    return [str(problem.message) for problem in puzzle_problems(puzzle.layout, puzzle.puzzle)]


PUZZLES = {
    "one turn": made("S3", piece("glass"), BOO, traits={"glass": Traits(turns=1)}, room="c2 c3"),
    "two turns": made("W3", piece("glass"), BOO, traits={"glass": Traits(turns=2)}, room="b4 b3"),
    "solid, and a locked ghost": made(
        "S3", piece("crate"), BOO, traits={"crate": SOLID}, room="c3 c4"
    ),
    "a locked solid, and a free ghost": made(
        "S3", piece("crate", pose=on("c3")), ghost("a"), traits={"crate": SOLID}
    ),
    "one mesh, solid and not, and a free ghost": made(
        "S3 W3",
        piece("crate"),
        piece("twin"),
        ghost("b", "large"),
        traits={"crate": SOLID},
        room="c3 b4",
    ),
    "one mesh under two names": made(
        "S3", piece("crate"), piece("twin"), BOO, traits={"twin": Traits("Twin")}, room="c2 c3 d3"
    ),
    "a glass case": made("S3", piece("case"), BOO, room="c3 c4"),
    "wholly clear, and free": made("S3", piece("ice"), piece("crate"), BOO, room="c2 c3 d3"),
    "wholly clear, and locked": made(
        "S3",
        piece("ice", pose=on("c3", 20)),
        piece("case", pose=on("c5")),
        ghost("a"),
        piece("crate"),
        room="e2",
    ),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_the_solver_finds_what_enumeration_finds_and_the_judge_accepts_it(name):
    puzzle = PUZZLES[name]
    assert_agrees(puzzle)
    for poses in solved(puzzle).listed:
        assert judge(puzzle.layout.with_poses(poses), puzzle.puzzle).solved


def test_clear_faces_break_a_symmetry():
    counts = [
        len(distinct_spots(mesh)) for mesh in (OWN["ice"], cleared("crate", 0, 1), OWN["case"])
    ]
    assert counts == [36, 72, 144]


@pytest.mark.parametrize("turns", [1, 2, 4])
def test_a_player_may_place_just_what_the_solver_counts_and_the_rest_snaps_to_that(turns):
    puzzle = made("S3", piece("bench"), BOO, traits={"bench": Traits(turns=turns)})
    layout, bench = puzzle.layout, puzzle.layout.piece("bench")
    spots = all_spots(SHAPES["bench"])
    allowed = {spot for spot in spots if not problems(posed(puzzle, {"bench": spot.pose}))}
    assert {spot.pose.rotation[2] for spot in allowed} == {90.0 * turn for turn in range(turns)}
    counted = legal_spots(layout, puzzle.puzzle, bench)
    assert (
        {spot.cells for spot in allowed}
        == {spot.cells for spot in counted}
        <= {s.cells for s in spots}
    )
    for spot in spots:
        pose = snap(layout, bench, spot.pose)
        assert pose.rotation[2] == spot.turns % turns * 90
        assert cells_of(layout, bench.at(pose)) & spot.cells


def test_a_turn_that_is_not_offered_is_named():
    assert problems(posed(PUZZLES["one turn"], {"glass": on("c3", 90)})) == [
        "“glass” doesn't turn: turn it back"
    ]
    assert "only two ways" in problems(posed(PUZZLES["two turns"], {"glass": on("b4", 270)}))[0]


@pytest.mark.parametrize("free", [(), ("crate",), ("boo",), ("crate", "boo")])
def test_no_ghost_shares_a_cell_with_a_solid_piece(free):
    puzzle = made("S3", piece("crate", pose=on("c4")), BOO, traits={"crate": SOLID}, free=free)
    assert problems(puzzle) == ["“crate” is solid: “boo” may not share c4 with it"]
    assert not problems(replace(puzzle, puzzle=replace(puzzle.puzzle, kind=PuzzleKind.FREE_HAND)))


def test_a_locked_ghost_in_a_locked_solid_piece_leaves_no_solution_and_no_hint():
    puzzle = made("S3", piece("crate", pose=on("c4")), piece("table"), BOO, traits={"crate": SOLID})
    found = finish(review(puzzle.layout, puzzle.puzzle))
    assert found.solutions.count == 0 and not found.fairness.near_misses
    assert "“crate” is solid" in str(found.messages[0])
    with pytest.raises(PvppError, match="is solid"):
        finish(hint(puzzle.layout, puzzle.puzzle, puzzle.layout))


def test_hints_and_the_suggestion_tell_a_solid_piece_from_its_twin():
    puzzle = PUZZLES["one mesh, solid and not, and a free ghost"]
    layout = puzzle.layout
    for _ in puzzle.puzzle.free:
        step = finish(hint(layout, puzzle.puzzle, puzzle.layout))
        layout = layout.with_poses({step.piece: step.pose})
    assert judge(layout, puzzle.puzzle).solved
    suggestion = finish(review(puzzle.layout, puzzle.puzzle)).suggestion
    assert solved(suggestion).is_unique and judge(suggestion.layout, suggestion.puzzle).solved


def test_the_safe_map_leaves_out_solid_cells():
    puzzle = made("S3", piece("crate", pose=on("c2")), traits={"crate": SOLID})
    maps = [
        finish(safe_map(puzzle.layout, Size.SMALL, puzzle.puzzle.doors, 3, closed))
        for closed in ((), solid_cells(puzzle.layout))
    ]
    assert (maps[0].hidden_from - maps[1].hidden_from).sum() == maps[0].hidden_from[3:6, 6:9].sum()
    assert [each.at(Cell.named("c2")) for each in maps] == [1, 0]
