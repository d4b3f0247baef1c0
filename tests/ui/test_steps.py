"""A deducer's step, as a sketch."""

import math

import pytest

from pvpp_addon.model import Cell, finish
from pvpp_addon.puzzle.analysis.hint import hint
from pvpp_addon.ui.overlay.sketch import BAD, GLASS, GOOD, LAMP, Sketch
from pvpp_addon.ui.overlay.steps import FRONT, Depth, sketch_front, sketch_step
from tests.puzzle.drafts import draft, ghost, on, piece

CRATE = draft("S3", piece("crate"), ghost("g", "large", on("c4")), room="c3 e5")


def ends(sketch, ink):
    """The cells where the lines of an ink end."""
    return {Cell.under(line.points[-1]).name for line in sketch.lines if line.ink == ink}


@pytest.mark.parametrize(
    ("depth", "arrow", "crossed", "left"),
    [
        (Depth.LOOK, "c3", set(), set()),
        (Depth.WHY, "c4", set(), {"c3", "e5"}),
        (Depth.RESULT, "c4", {"e5"}, {"c3"}),
    ],
)
def test_each_depth_has_its_marks_and_no_label(depth, arrow, crossed, left):
    (step,) = finish(hint(CRATE.layout, CRATE.puzzle, CRATE.layout)).reasons
    sketch_step(sketch := Sketch(), CRATE.layout, step, depth)
    assert ends(sketch, GLASS) == {"c4"} and arrow in ends(sketch, LAMP)
    assert (ends(sketch, BAD), ends(sketch, GOOD)) == (crossed, left)
    assert not sketch.pins


def test_where_to_look_points_at_a_ghost_that_is_not_straight_ahead():
    aside = draft("S3", piece("crate"), ghost("g", pose=on("e5")), room="e5 b5")
    reason, *_ = finish(hint(aside.layout, aside.puzzle, aside.layout)).reasons
    sketch_step(sketch := Sketch(), aside.layout, reason, Depth.LOOK)
    shaft = next(line for line in sketch.lines if line.ink == LAMP)
    assert math.dist(shaft.points[-1], Cell.named("e5").centre) < 0.7


@pytest.mark.parametrize(("turn", "ahead"), [(0, "c2"), (90, "d3"), (180, "c4"), (270, "b3")])
def test_a_triangle_points_the_way_that_a_piece_faces(turn, ahead):
    sketch_front(sketch := Sketch(), CRATE.layout, piece("crate", pose=on("c3", turn)))
    (triangle,) = (line for line in sketch.lines if line.ink == FRONT)
    assert Cell.under(triangle.points[1]).name == ahead
