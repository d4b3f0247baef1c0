"""What a piece's card says, against the manual's table and against shapes made to measure."""

from pathlib import Path

import pytest

from pvpp_addon.model import FIRST_SHAPE_SET, Side, Size
from pvpp_addon.puzzle.grid.shelter import shelter_of
from pvpp_addon.shapes.catalogue import shape_set
from tests.sight.scenes import box

SIDES = {"front": Side.SOUTH, "back": Side.NORTH, "left": Side.WEST, "right": Side.EAST}


def test_the_stock_pieces_hide_whom_the_manual_says():
    page = (Path(__file__).parents[3] / "docs/hall.md").read_text(encoding="utf-8")
    rows = page.split("| hides | open to | behind it |\n")[1].split("\n\n")[0].splitlines()[1:]
    places, behind, name = {}, {}, ""
    for row in rows:
        first, _, _, hides, words, screens = (cell.strip(" `") for cell in row.split("|")[1:-1])
        name = first or name
        named = {side for word, side in SIDES.items() if word in words}
        places.setdefault(name, []).append((hides, {*Side} - named if "but" in words else named))
        behind.setdefault(name, screens)
    places["piano"] *= 2
    for name, shape in shape_set().furniture.items():
        shelter = shelter_of(shape.mesh, FIRST_SHAPE_SET)
        assert [(place.hides, place.open_sides) for place in shelter.places] == places[name]
        assert shelter.behind == behind[name]


@pytest.mark.parametrize(("height", "size"), [(0.2, None), (0.6, Size.SMALL), (1.3, Size.LARGE)])
def test_a_screen_closes_one_side_to_ghosts_that_are_lower(height, size):
    screen = box((-0.45, 0.38, 0), (0.45, 0.45, height))
    shelter = shelter_of(screen, FIRST_SHAPE_SET)
    (place,) = shelter.places
    assert place.hides == size and {*Side} - place.open_sides == ({Side.NORTH} if size else set())


def test_a_shape_that_fits_nowhere_has_no_shelter():
    wall = box((-4, 0, 0), (4, 1, 1))
    assert shelter_of(wall, FIRST_SHAPE_SET) is None
