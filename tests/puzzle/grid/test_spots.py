import pytest

from pvpp_addon.model.pose import Pose
from pvpp_addon.puzzle.grid.spots import cell_names, legal_spots, snap, spot_of, unsolved
from tests.puzzle import plain
from tests.puzzle.drafts import draft, ghost, on, piece


def names(placed):
    return " ".join(cell_names(draft("S3", placed).layout, placed))


def test_a_piece_takes_every_cell_that_its_footprint_overlaps():
    assert names(piece("cube", pose=on("c3"))) == "c3"
    assert names(piece("cube", pose=on("c3").shifted(0.01))) == "c3 d3"
    assert names(piece("cube", pose=on("c3", 45))) == "b3 c2 c3 c4 d3"
    assert names(piece("piano", pose=Pose((2.5, 3.0, 0.0), (0.0, 0.0, 90.0)))) == "c3 c4"
    assert names(piece("piano")) == ""


@pytest.mark.parametrize("free", [piece("desk"), piece("mirror"), ghost("free")], ids=str)
def test_the_legal_spots_are_those_of_the_rules(free):
    puzzle = draft(
        "S3 W1",
        free,
        piece("piano", pose=Pose((3.2, 3.3, 0.45), (90.0, 0.0, 20.0))),
        ghost("locked", "large", Pose((5.0, 0.5, 0.0))),
    )
    layout, rules = puzzle.layout, puzzle.puzzle
    expected = plain.furniture_choices(layout, rules) | plain.ghost_choices(layout, rules)
    found = {spot.pose: spot.cells for spot in legal_spots(layout, rules, free)}
    assert found == dict(expected[free.id])


@pytest.mark.parametrize(
    ("free", "pose", "snapped"),
    [
        (piece("table"), Pose((2.3, 2.8, 0.4), (5.0, 0.0, 100.0)), on("c3", 90)),
        (piece("table"), Pose((-3.0, 9.0, 0.0), (0.0, 0.0, -80.0)), on("a6", 270)),
        (piece("piano"), Pose((0.1, 2.4, 0.0)), Pose((1.0, 2.5, 0.0))),
        (ghost("g"), Pose((2.3, 2.8, 0.4), (0.0, 0.0, 33.0)), on("c3", 33)),
    ],
)
def test_snapping(free, pose, snapped):
    layout = draft("S3", free).layout
    assert snap(layout, free, pose) == snapped
    assert spot_of(layout, free.at(snapped))
    assert spot_of(layout, free.at(pose)) is None


def test_a_piece_turned_onto_its_own_shape_is_on_the_same_spot():
    layout = draft("S3").layout
    for shape, same in (("table", True), ("armchair", False)):
        first, second = (spot_of(layout, piece(shape, pose=on("c3", turn))) for turn in (90, -90))
        assert (first == second) is same


def test_a_player_starts_with_only_the_locked_pieces_in_the_hall():
    puzzle = draft("S3", piece("table", pose=on("c3")), ghost("g", pose=on("c3")), free=["g"])
    assert [each.pose for each in unsolved(puzzle.layout, puzzle.puzzle).pieces] == [on("c3"), None]
