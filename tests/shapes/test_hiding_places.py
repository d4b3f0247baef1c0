"""Every piece offers a hiding place of its own kind, and none a perfect one."""

from itertools import product

import numpy as np
import pytest

from pvpp_addon.geometry.body import Body
from pvpp_addon.model.hall import Cell, Door
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import STOCK_SHAPES, Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.kit import box, join
from pvpp_addon.sight.sight import sight_of
from tests.shapes.vaults import TILTS, in_the_corner, vaults

FURNITURE = {name: shape.mesh for name, shape in shape_set().furniture.items()}
GHOSTS = shape_set().ghosts
# The doors in line with a cell, from the south, west, north and east.
FACING = {"c3": "S3 W4 N4 E3", "d3": "S4 W4 N3 E3", "c4": "S3 W3 N4 E4"}


def hidden_sides(shape, cell, size):
    """With the piece on c3, or on c3 and d3, and the ghost anywhere near the cell's centre."""
    x = 3 if shape in ("piano", "desk") else 2.5
    sight = sight_of(Layout((Furniture(shape, shape, Pose((x, 2.5, 0))),)))
    centre = Pose(Cell.named(cell).centre)
    ghosts = [
        Ghost(str(nudge), Colour.RED, size, centre.shifted(*nudge))
        for nudge in product((-0.02, 0.02), repeat=2)
    ]
    doors = FACING[cell].split()
    return "".join(door[0] for door in doors if not sight.look(Door.named(door), ghosts))


@pytest.mark.parametrize(
    ("shape", "cell", "size", "sides"),
    [
        ("piano", "c3", Size.MEDIUM, "SWE"),
        ("piano", "d3", Size.MEDIUM, "SWE"),
        ("desk", "c3", Size.MEDIUM, "SWE"),
        ("desk", "d3", Size.SMALL, "WNE"),
        ("armchair", "c3", Size.MEDIUM, "WNE"),
        ("table", "c3", Size.SMALL, "WE"),
        ("trolley", "c3", Size.MEDIUM, "WN"),
        ("mirror", "c3", Size.LARGE, "S"),
    ],
)
def test_a_hiding_place_falls_on_a_cell_centre(shape, cell, size, sides):
    assert hidden_sides(shape, cell, size) == sides
    for larger in list(Size)[: list(Size).index(size)]:
        assert len(hidden_sides(shape, cell, larger)) < len(sides)


@pytest.mark.parametrize("shape", ["piano", "desk", "armchair", "mirror"])
def test_tall_pieces_screen_the_large_ghost(shape):
    assert hidden_sides(shape, "c4", Size.LARGE) == "S"


@pytest.mark.parametrize("shape", STOCK_SHAPES)
def test_no_piece_hides_a_ghost_from_every_door(shape):
    """Turned to a corner, an opening is as far from facing a door as it can be."""
    mesh = FURNITURE[shape]
    for tilt, turn in product(TILTS, (45, 135, 225, 315)):
        assert vaults(shape, mesh, in_the_corner(mesh, (*tilt, turn)), step=0.07) == []


def cupboard(height):
    """Open only at the front."""
    return join(
        box((-0.45, -0.42), (-0.45, 0.45), (0, height), ""),
        box((0.42, 0.45), (-0.45, 0.45), (0, height), ""),
        box((-0.45, 0.45), (0.42, 0.45), (0, height), ""),
        box((-0.45, 0.45), (-0.45, 0.45), (height - 0.03, height), ""),
        box((-0.45, 0.45), (-0.45, 0.45), (0, 0.03), ""),
    ).mesh


def test_the_search_finds_the_vault_in_a_cupboard_on_its_face():
    mesh = cupboard(0.9)
    assert vaults("cupboard", mesh, in_the_corner(mesh, (90, 0, 45)), step=0.2)


def cavities(body, size):
    """Spots on the floor, wholly within the piece and clear of it, that are roofed or walled in."""
    ghost = GHOSTS[size].vertices + np.array([0, 0, 0.04])
    radius = ghost[:, 0].max()
    heart = np.array([0, 0, ghost[:, 2].max() / 2])
    ways = np.array([(0, 0, 3), (3, 0, 0), (-3, 0, 0), (0, 3, 0), (0, -3, 0)])
    found = []
    for x, y in product(*(np.arange(a + radius, b - radius, 0.04) for a, b in body.bounds.T[:2])):
        spot = np.array([x, y, 0])
        roof, *walls = np.isfinite(body.cast(spot + heart, spot + heart + ways))
        if (roof or sum(walls) >= 3) and np.isinf(body.cast(spot + heart, spot + ghost)).all():
            found.append((x, y))
    return found


def test_the_search_finds_the_cavity_in_a_tall_cupboard():
    assert cavities(Body(cupboard(1.2), Pose((0, 0, 0))), Size.LARGE)


@pytest.mark.parametrize("shape", STOCK_SHAPES)
def test_the_large_ghost_fits_in_no_cavity(shape):
    mesh = FURNITURE[shape]
    for tilt in TILTS:
        assert cavities(Body(mesh, in_the_corner(mesh, (*tilt, 0))), Size.LARGE) == [], tilt


@pytest.mark.parametrize("shape", ["desk", "table"])
def test_a_small_ghost_fits_under_it(shape):
    body = Body(FURNITURE[shape], Pose((0, 0, 0)))
    spot = np.array([0.5 if shape == "desk" else 0, 0, 0.001])
    heart = spot + np.array([0, 0, 0.2])
    assert np.isinf(body.cast(heart, spot + GHOSTS[Size.SMALL].vertices)).all()
    assert np.isfinite(body.cast(heart, heart + np.array([0, 0, 1]))).all()
