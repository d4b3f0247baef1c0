"""The solver finds just what trying every placement finds."""

from dataclasses import replace
from random import Random

import pytest

from pvpp_addon.model.hall import CELLS, DOORS, Cell
from pvpp_addon.model.pieces import STOCK_SHAPES, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.sight.sight import sight_of
from tests.puzzle import plain
from tests.puzzle.drafts import draft, ghost, joined, on, piece, posed, solved
from tests.sight.scenes import box

LARGE_ON_C4 = ghost("g", "large", on("c4"))
SMALL_ON_C4 = ghost("g", "small", on("c4"))
CORNER = joined(box((0, 0, 0), (1.9, 0.9, 1.3)), box((0, 0.9, 0), (0.9, 1.9, 1.3)))

JOINT_COVER = draft(
    "S3",
    piece("one", "left-half"),
    piece("other", "left-half"),
    LARGE_ON_C4,
    room="c2 c3 d3",
)
IN_THE_MIRROR = draft(
    "S3", piece("crate", pose=on("c3")), piece("mirror"), LARGE_ON_C4, room="a2 c5 d6 e2 f2"
)
SMALL_PUZZLES = {
    "one piece anywhere": draft("S3", piece("armchair"), LARGE_ON_C4),
    "joint cover": JOINT_COVER,
    "a seam between two cubes": draft(
        "S3",
        piece("one", "cube"),
        piece("other", "cube"),
        ghost("g", "large", Pose((3.3, 4.2, 0.0))),
        room="c3 d3 c2 d2 e3",
    ),
    "a piece for each door": draft(
        "S3 W3", piece("desk"), piece("table"), SMALL_ON_C4, room="c3 d3 b4 c4"
    ),
    "a free mirror": IN_THE_MIRROR,
    "a piece that only covers a mirror": draft(
        "S3",
        piece("crate", pose=on("c3")),
        piece("mirror", pose=on("f2", 270)),
        piece("screen", "cube"),
        LARGE_ON_C4,
        room="d1 e1 d2 e2 d3 e3 d4 a6",
    ),
    "a wall of glass": draft(
        "S3",
        piece("wall-of-glass", pose=Pose((5.99, 3.0, 0.0), (0.0, 0.0, 270.0))),
        piece("panel"),
        piece("glass"),
        SMALL_ON_C4,
        room="c3 d4 e3 d3",
    ),
    "two free mirrors": draft(
        "S3", piece("one", "glass"), piece("other", "glass"), LARGE_ON_C4, room="c3 e2 a2"
    ),
    "two of one shape": draft(
        "S3", piece("a", "armchair"), piece("b", "armchair"), LARGE_ON_C4, room="c3 c2 b4"
    ),
    "a symmetric table": draft("S3", piece("table"), SMALL_ON_C4, room="c3 c4 c2 d4"),
    "free ghosts": draft(
        "S2 N3 W4",
        piece("piano", pose=Pose((2.0, 2.5, 0.0), (0.0, 0.0, 180.0))),
        piece("armchair", pose=on("e5", 90)),
        piece("table", pose=on("a6", 90)),
        ghost("a", "small"),
        ghost("b", "small"),
        ghost("c", "medium"),
    ),
    "free ghosts and furniture": draft(
        "S3 S5",
        piece("trolley"),
        piece("desk", pose=Pose((4.0, 3.5, 0.0))),
        ghost("a", "small"),
        ghost("b", "medium"),
        ghost("locked", "small", on("c4")),
        room="c3 c4",
    ),
    "locked pieces askew and lying": draft(
        "S2 S4 E3",
        piece("piano", pose=Pose((2.3, 2.1, 0.0), (0.0, 0.0, 31.0))),
        piece("desk", pose=Pose((4.6, 3.9, 0.42), (90.0, 0.0, 70.0))),
        piece("mirror", pose=Pose((1.2, 5.2, 0.2), (-20.0, 5.0, 25.0))),
        piece("armchair"),
        ghost("a", "medium"),
        room="c4 c3 b4 e4",
    ),
    "a ghost on a table": draft(
        "S3",
        piece("table", pose=on("c4")),
        ghost("g", "small", Pose((2.6, 3.4, 0.54))),
        piece("desk"),
        room="b3 c3 d3 c2 d2",
    ),
    "barred cells": draft("S3 S4", piece("piano"), LARGE_ON_C4, room="c1 d1 b1 c2 d2 c3 d3"),
}


def assert_agrees(puzzle):
    solutions, expected = solved(puzzle), plain.enumerated(puzzle)
    assert solutions.complete
    assert {plain.picture(puzzle.layout, poses) for poses in solutions.listed} == expected
    assert solutions.count == len(solutions.listed) == len(expected) > 0


@pytest.mark.parametrize("name", SMALL_PUZZLES)
def test_small_puzzles(name):
    assert_agrees(SMALL_PUZZLES[name])


def test_the_joint_cover_takes_both_pieces():
    assert solved(JOINT_COVER.without_piece("other")).count == 0


def test_the_mirror_rules_placements_out_unless_it_is_covered():
    covered = replace(IN_THE_MIRROR, layout=replace(IN_THE_MIRROR.layout, covered_mirror=True))
    assert solved(IN_THE_MIRROR).count < solved(covered).count == 5 * 4


def test_a_shape_of_three_cells_leaves_the_fourth_to_another():
    puzzle = draft(
        "S3",
        piece("corner"),
        piece("crate"),
        LARGE_ON_C4,
        shapes={"corner": CORNER},
        room="c2 d2 c3 d3",
    )
    taken = [
        plain.cells_under(layout := puzzle.layout.with_poses(poses), [layout.piece("crate")])
        for poses in solved(puzzle).listed
    ]
    assert sorted(cell.name for (cell,) in taken) == ["c2", "c3", "d2", "d3"]


def random_puzzle(seed):
    """Two free pieces in a corner of the hall, a locked one askew, and ghosts that they hide."""
    chance = Random(seed)
    while True:
        column, row = chance.randint(1, 3), chance.randint(1, 3)
        room = " ".join(Cell(column + x, row + y).name for x in (0, 1) for y in (0, 1))
        doors = " ".join(door.name for door in chance.sample(DOORS, chance.randint(1, 3)))
        first, second, third = chance.choices(STOCK_SHAPES, k=3)
        askew = Pose(
            (chance.uniform(1, 5), chance.uniform(1, 5), chance.uniform(0, 0.3)),
            (chance.choice((0, 20, 90)), 0.0, chance.uniform(0, 360)),
        )
        pieces = [piece("a", first), piece("b", second), piece("c", third, askew)]
        empty = draft(doors, *pieces, room=room)
        options = plain.furniture_choices(empty.layout, empty.puzzle)
        if not (arrangements := list(plain.arrangements(options))):
            continue
        seats = [ghost(f"{size} {c.name}", size, on(c.name)) for size in Size for c in CELLS]
        before = _seen(empty, seats)
        after = _seen(posed(empty, chance.choice(arrangements)), seats)
        if sheltered := [seat for seat in seats if seat.id in before - after]:
            seat = chance.choice(sheltered)
            return draft(doors, *pieces, seat if seed % 4 else seat.at(None), room=room)


def _seen(puzzle, ghosts):
    return set().union(*sight_of(puzzle.layout).looks(puzzle.puzzle.doors, ghosts).values())


@pytest.mark.parametrize("seed", range(1, 4))
def test_random_puzzles(seed):
    assert_agrees(random_puzzle(seed))
