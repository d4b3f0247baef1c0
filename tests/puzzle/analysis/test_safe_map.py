import pytest

from pvpp_addon.model.hall import CELLS, Cell, Door
from pvpp_addon.model.pieces import Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.puzzle.analysis.safe_map import safe_map
from pvpp_addon.sight.sight import sight_of
from tests.puzzle.drafts import draft, ghost, on, piece

HALL = draft("", piece("armchair", pose=on("c3", 180)), piece("mirror", pose=on("f2", 270))).layout
DOORS = (Door.named("S3"), Door.named("W2"))


@pytest.mark.parametrize(("size", "per_cell"), [(Size.LARGE, 1), (Size.SMALL, 3)])
def test_each_cell_counts_the_doors_that_would_not_see_a_ghost_at_its_centre(size, per_cell):
    found = finish(safe_map(HALL, size, (*DOORS, DOORS[0]), per_cell))
    ghosts = [ghost(cell.name, size, on(cell.name)) for cell in CELLS]
    looks = sight_of(HALL).looks(DOORS, ghosts).values()
    expected = [sum(cell.name not in seen for seen in looks) for cell in CELLS]
    assert [found.at(cell) for cell in CELLS] == expected
    assert len(set(expected)) > 1


def test_the_spots_between_the_centres_are_judged_too():
    wall = draft("", piece("wall", pose=Pose((3.0, 2.55, 0.0)))).layout
    found = finish(safe_map(wall, Size.SMALL, DOORS[:1], per_cell=3))
    assert found.centre(8, 7) == pytest.approx((2.5, 2.8333, 0), abs=1e-3)
    assert found.at(Cell.named("c3")) == 0
    assert found.hidden_from[:, 7].tolist() == [0] * 8 + [1] * 10


def test_it_needs_a_door():
    with pytest.raises(PvppError, match="at least one door"):
        finish(safe_map(HALL, Size.SMALL, ()))
