"""Each technique on a small puzzle, and what its steps carry."""

import math
from dataclasses import replace

import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import Cell, Door, Traits, finish
from pvpp_addon.puzzle.analysis.level import level_of
from pvpp_addon.puzzle.deducer.explain import explain
from pvpp_addon.puzzle.deducer.explanation import Explanation, Technique
from pvpp_addon.puzzle.deducer.next_steps import next_steps
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sighting import Via
from tests.puzzle.drafts import draft, ghost, on, piece, posed
from tests.puzzle.grid.test_traits import made

LARGE = ghost("g", "large", on("c4"))
CRATE = piece("crate")
TWO_JOBS = draft("S3 W3", CRATE, LARGE, room="c3 c4 b4")
TWO_PIECES = draft("S3", CRATE, piece("table"), LARGE, ghost("s", pose=on("d3")), room="c3 d3")


def explained(puzzle):
    return finish(explain(puzzle.layout, puzzle.puzzle))


def preset(number):
    return read(presets.puzzles().puzzles[number - 1])


def step_by(technique, puzzle):
    return next(step for step in explained(puzzle).steps if step.technique == technique)


def test_safe_cell():
    (step,) = explained(draft("S3", piece("crate", pose=on("c5")), ghost("g", "large"))).steps
    assert (step.technique, step.left) == ("safe-cell", (on("f1"), on("c5"), on("c6")))
    assert len(step.ruled_out) == 33
    assert len(step.cells) > len(step.left), "Where to look must not give the answer"


def test_only_cover_and_what_a_step_carries():
    step = explained(TWO_JOBS).steps[0]
    assert (step.technique, step.piece) == ("only-cover", "crate")
    assert (step.left, step.ruled_out) == ((on("c3"), on("c4")), (on("b4"),))
    assert (step.ghosts, step.doors, step.cells) == (("g",), (Door.named("S3"),), (Cell(2, 3),))
    ((eye, end),) = (each.ray for each in step.rays)
    assert eye == pytest.approx(shape_set().keyhole.eye(Door.named("S3")))
    assert math.dist(end[:2], (2.5, 3.5)) < 0.4
    assert list(map(str, (step.look, step.why, step.conclusion))) == [
        "Look at the large ghost on c4 from door S3.",
        "Only “crate” can hide the large ghost on c4 from door S3.",
        "That leaves c3 or c4 for “crate”.",
    ]
    assert step.conclusion.text("fr") == "Il reste c3 ou c4 pour «\u00a0crate\u00a0»."


def test_two_jobs():
    step = step_by("two-jobs", TWO_JOBS)
    assert (step.left, step.doors) == ((on("c4"),), (Door.named("W3"),))


def test_cells_taken():
    step = step_by("cells-taken", draft("S3", CRATE, piece("table"), LARGE, room="c3 e5"))
    assert (step.piece, step.others, step.cells) == ("table", ("crate",), (Cell.named("c3"),))
    assert step.left == (on("e5"), on("e5", 90))


def test_a_solid_piece_takes_its_cell_from_a_ghost():
    pieces = CRATE, LARGE, ghost("free", "large")
    hollow, solid = (
        explained(made("S3", *pieces, room="c3", traits={"crate": Traits(solid=solid)})).guess.left
        for solid in (False, True)
    )
    assert set(hollow) - set(solid) == {on("c3")}


def test_mirror():
    puzzle = draft("S3", piece("crate", pose=on("c3")), piece("mirror"), LARGE, room="f2")
    step = step_by("mirror", puzzle)
    assert step.ruled_out == (on("f2", 270),)
    assert [(each.via, len(each.ray)) for each in step.rays] == [(Via.MIRROR, 3)]


def test_needed_elsewhere():
    step = step_by("needed-elsewhere", TWO_PIECES)
    assert (step.piece, step.others, step.left) == ("table", ("crate",), (on("d3", 90),))
    assert str(step.why).startswith("“crate” is needed ") and ", so only the table" in str(step.why)


def test_share_out():
    step = explained(preset(10)).steps[0]
    assert (step.technique, step.piece, step.others) == ("share-out", "mirror", ("armchair",))
    assert step.left == (on("e5", 180), on("f6", 180))
    assert len(step.ghosts) == len(step.rays) == 2


def test_what_if():
    pieces = piece("piano"), piece("desk"), piece("crate", pose=on("c3")), LARGE
    step = step_by("what-if", draft("S3", *pieces, room="a5 a6 b6 c6"))
    assert {pose.location for pose in step.ruled_out} == {(1.0, 5.5, 0.0)}
    assert "went on a6-b6" in str(step.why) and "no place for the desk" in str(step.why)


def test_pieces_that_can_be_swapped_are_placed_without_a_guess():
    found = explained(
        draft("S3 W3", piece("a", "panel"), piece("b", "panel"), LARGE, room="c3 b4 e5")
    )
    assert found.deducible and found.placed == {"a": on("c3"), "b": on("b4", 90)}
    closed = [pose for step in found.steps for pose in step.closed]
    assert on("e5") in closed and not {*found.placed.values()} & {*closed}


@pytest.mark.parametrize(
    ("pieces", "room", "text"),
    [
        ((CRATE, piece("cube")), "c3 e5", "to guess: “crate” could go on c3 or e5"),
        ((CRATE, piece("table")), "c3 e5", "to guess which way to turn the table on e5"),
    ],
)
def test_with_two_solutions_it_says_where_to_guess(pieces, room, text):
    found = explained(draft("S3", *pieces, LARGE, room=room))
    assert not found.deducible and len(found.guess.left) == 2
    assert text in str(found.message)


def test_with_no_solution_it_reaches_a_dead_end():
    found = explained(draft("S3 W3", CRATE, LARGE, room="c3 e5"))
    assert not found.deducible and not found.guess
    assert (found.dead_end.ghosts, found.dead_end.doors) == (("g",), (Door.named("W3"),))


def test_stored_poses_play_no_part():
    puzzle = preset(5)
    (free,) = puzzle.puzzle.free
    assert explained(puzzle) == explained(posed(puzzle, {free: None}))


def test_the_next_steps_lead_to_a_piece_that_is_not_in_place():
    first, second = steps = explained(TWO_PIECES).steps
    assert next_steps(steps) == next_steps(steps, ["table"]) == (first,)
    assert next_steps(steps, ["crate"]) == (second,)
    assert next_steps(steps, ["crate", "table"]) == ()
    assert len(next_steps(explained(TWO_JOBS).steps)) == 2


def test_the_level_is_that_of_the_hardest_technique_or_of_the_length():
    step = explained(TWO_JOBS).steps[0]
    by_length = [level_of(Explanation((step,) * count)) for count in (0, 2, 3, 5, 6, 8, 9, 30)]
    assert by_length == [1, 1, 2, 2, 3, 3, 4, 4]
    by_technique = [level_of(Explanation((replace(step, technique=each),))) for each in Technique]
    assert by_technique == [1, 1, 1, 2, 2, 2, 3, 4]
    assert level_of(explained(draft("S3", CRATE, LARGE, room="c2 c3"))) == 4
