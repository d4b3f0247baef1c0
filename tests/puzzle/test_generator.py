from functools import cache

import pytest

from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.generator import generate
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.grid.spots import cell_names

# Seeds that happen to be quick. A change to the generator changes these; a new Blender must not.
PINNED = {
    (1, 2): (
        "Silver and Dust out of Season, W6 E3, *mirror e4 180°, blue-small-1 f5, blue-large-1 b6"
    ),
    (2, 2): (
        "A Pale Face at Midnight, W5 N5 E2 E5, mirror f1 90°, desk e1e2 270°, trolley a4 270°, "
        "armchair b3 180°, *orange-small-1 a4, *orange-small-2 f1"
    ),
    (3, 2): (
        "Sitting Tight at Dusk, S3 N2 E5, *armchair b1 270°, *piano b4b5 90°, *orange-large-1 a5, "
        "blue-large-1 a4, blue-medium-1 b4, blue-medium-2 b1"
    ),
    (4, 1): (
        "No Vacancies at Dusk, S1 N6 E3, *desk a5b5, *piano a3b3, table b4, *orange-small-1 b5, "
        "*orange-small-2 b4, blue-small-1 a4, blue-medium-1 a3, blue-small-2 b3"
    ),
}


@cache
def generated(level, seed):
    return finish(generate(level, seed))


def in_brief(document):
    """The title, the doors, then each piece with its cells and turn. A star marks a free one."""
    layout, puzzle = document.layout, document.puzzle
    pieces = (
        f"{'*' * (piece.id in puzzle.free)}{piece.id} {''.join(cell_names(layout, piece))}"
        + (f" {piece.pose.rotation[2]:g}°" if piece.pose.rotation[2] else "")
        for piece in layout.pieces
    )
    return ", ".join((document.title, " ".join(door.name for door in puzzle.doors), *pieces))


@pytest.mark.quick
@pytest.mark.parametrize(("level", "seed"), PINNED)
def test_a_seed_gives_the_same_puzzle_on_every_blender(level, seed):
    assert in_brief(generated(level, seed)) == PINNED[level, seed]


@pytest.mark.parametrize(("level", "seed"), [*PINNED, (1, -7), (1, 101), (1, 2**53)])
def test_a_generated_puzzle_is_fair_and_of_its_level(level, seed):
    layout, puzzle = generated(level, seed).layout, generated(level, seed).puzzle
    report = finish(review(layout, puzzle))
    assert report.fairness.fair
    assert report.level == puzzle.level == level
    assert judge(layout, puzzle).solved
    assert set(report.idle_pieces).isdisjoint([*puzzle.free, *(g.id for g in layout.ghosts)])
    assert not report.idle_doors


def test_work_that_was_dropped_leaves_no_trace_on_the_next():
    dropped, reports = generate(2, 0), []
    for _ in range(50):
        next(dropped)
    dropped.close()
    assert finish(generate(1, 2), reports.append) == generated(1, 2)
    fractions = [report.fraction for report in reports]
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] <= fractions[-1] < 1


def test_there_are_four_levels():
    with pytest.raises(PvppError, match="no level 5"):
        finish(generate(5, 0))
