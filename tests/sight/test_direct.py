import random

import numpy as np
import pytest

from pvpp_addon.geometry.body import Body
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.sight.sighting import Via
from tests.sight.reference import BruteForce, Reference
from tests.sight.scenes import (
    DOOR,
    EYE,
    box,
    ghost_at,
    hall_of,
    pierced_screen,
    radius_of,
    screen,
    sheet,
    sighting_of,
)

AHEAD = ghost_at(2.5, 4)
SMALL = shape_set().ghosts[Size.SMALL]


def test_a_ghost_in_the_open_is_seen_and_the_ray_ends_on_it():
    sighting = sighting_of(AHEAD)
    assert sighting.via is Via.DIRECT
    eye, hit = np.array(sighting.ray)
    surface = BruteForce(Body(SMALL, AHEAD.pose).triangles)
    assert surface.first_hits(eye, (hit - eye)[None])[0] == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("door", DOORS, ids=lambda door: door.name)
def test_every_door_sees_the_cell_before_it(door):
    ghost = ghost_at(*door.cell.centre)
    assert "ghost" in sight_of(Layout()).look(door, [ghost])


@pytest.mark.parametrize("corners", [(0, 6), (6, 0)], ids=["front", "back"])
def test_a_sheet_blocks_from_both_sides(corners):
    assert not sighting_of(AHEAD, screen(2, *corners))


def test_a_sheet_behind_the_ghost_hides_nothing():
    assert sighting_of(AHEAD, screen(4.3))


def test_a_ghost_hides_no_other():
    ghosts = [Ghost("near", Colour.BLUE, Size.LARGE, Pose((2.5, 1, 0))), AHEAD]
    assert set(sight_of(Layout()).look(DOOR, ghosts)) == {"near", "ghost"}


@pytest.mark.parametrize("pose", [None, Pose((2.5, 7, 0)), Pose((2.5, -0.5, 0))])
def test_a_waiting_ghost_is_not_seen(pose):
    assert not sighting_of(AHEAD.at(pose))


def test_a_ghost_across_the_edge_is_still_judged():
    assert sighting_of(ghost_at(2.5, 6.05))


@pytest.mark.parametrize("pose", [None, Pose((0, -2.2, 0))])
def test_waiting_furniture_blocks_nothing(pose):
    layout = Layout((Furniture("wall", "wall", pose),), shapes={"wall": Shape(screen(2))})
    assert sight_of(layout).look(DOOR, [AHEAD])


def test_furniture_that_reaches_behind_the_eye_blocks():
    slanted = sheet((1.5, -4, 0), (3, 3, 0), (3, 3, 3), (1.5, -4, 3))
    assert not sighting_of(ghost_at(2.5, 4), slanted)
    assert sighting_of(ghost_at(5, 4), slanted)


def test_the_floor_hides_what_has_sunk_into_it():
    assert not sighting_of(ghost_at(2.5, 4, -0.6, Size.LARGE), screen(3.6, top=0.7))


@pytest.mark.parametrize("seed", range(40))
def test_a_pinhole_of_the_promised_size_is_found(seed):
    chance = random.Random(seed)
    ghost = ghost_at(chance.uniform(1, 5), chance.uniform(3, 5.5))
    aim = np.add(ghost.pose.location, (chance.uniform(-0.05, 0.05), 0, chance.uniform(0.1, 0.3)))
    assert sighting_of(ghost, pierced_screen(2, aim, 0.001, chance.random()))


@pytest.mark.parametrize("turn", [0, 1e-4, 0.01, 0.7, np.pi / 2, 3])
def test_a_slit_is_found_and_a_seam_is_not(turn):
    aim = (2.51, 4, 0.2)
    assert sighting_of(AHEAD, pierced_screen(2, aim, 0.001, turn, length=0.05))
    assert not sighting_of(AHEAD, pierced_screen(2, aim, 0.000019, turn, length=0.05))


def test_a_hole_that_looks_past_the_ghost_shows_nothing():
    assert not sighting_of(AHEAD, pierced_screen(2, (2.8, 4, 0.2), 0.01))


def test_the_seam_between_touching_pieces_proves_nothing():
    # It lies exactly on the line from the eye to the ghost's axis.
    assert not sighting_of(AHEAD, screen(2, right=2.5), screen(2, left=2.5))
    assert not sighting_of(AHEAD, box((1, 2, 0), (2.5, 3, 2)), box((2.5, 2, 0), (4, 3, 2)))


def test_pieces_at_different_depths_give_cover_together():
    assert not sighting_of(AHEAD, screen(1, right=2.5), screen(3, left=2.5))
    assert sighting_of(AHEAD, screen(1, right=2.5), screen(3, left=2.506))


def test_a_level_sheet_at_eye_height_hides_nothing():
    z = EYE[2]
    shelf = sheet((0, 1, z), (6, 1, z), (6, 3, z), (0, 3, z))
    aim = (2.5, 4, z)
    assert sighting_of(ghost_at(2.5, 4, size=Size.LARGE), pierced_screen(3.5, aim, 0.001), shelf)


@pytest.mark.parametrize("size", Size)
def test_a_ghost_is_seen_as_soon_as_it_pokes_out_of_furniture(size):
    block = box((1, 3, 0), (4, 5, 2))
    assert not sighting_of(ghost_at(2.5, 3 + radius_of(size) + 0.001, size=size), block)
    assert sighting_of(ghost_at(2.5, 3 + radius_of(size) - 0.012, size=size), block)


def test_a_ghost_that_pokes_out_of_the_far_side_stays_hidden():
    assert not sighting_of(ghost_at(2.5, 5), box((1, 3, 0), (4, 5, 2)))


def test_furniture_hides_a_ghost_whose_surface_it_shares():
    shell = Mesh(AHEAD.pose.to_hall(SMALL.vertices), SMALL.faces)
    assert not sighting_of(AHEAD, shell)


def test_the_crown_over_a_screen():
    crown = SMALL.vertices[:, 2].max()
    grazing = EYE[2] + (crown - EYE[2]) * (2 - EYE[1]) / (4 - EYE[1])
    assert not sighting_of(AHEAD, screen(2, top=grazing + 0.01))
    assert sighting_of(AHEAD, screen(2, top=grazing - 0.005))


def test_the_keyhole_bounds_the_view_to_a_sliver():
    corner = DOORS[0]
    seen, hidden = 0.5, 5.8
    sight = sight_of(Layout())
    for _ in range(20):
        middle = (seen + hidden) / 2
        if sight.look(corner, [ghost_at(middle, 0.4)]):
            seen = middle
        else:
            hidden = middle
    last, first_hidden = ghost_at(seen, 0.4), ghost_at(hidden, 0.4)
    ray = sight.look(corner, [last])["ghost"].ray
    assert Reference(hall_of(last), BruteForce).is_proof(corner, "ghost", ray)
    assert hidden < 5
    assert not Reference(hall_of(first_hidden)).must_be_found(corner, "ghost")


def test_a_fine_mesh_has_no_leaks_and_keeps_its_holes():
    count = 120
    xs, zs = np.meshgrid(np.linspace(2.2, 2.8, count), np.linspace(0, 0.8, count))
    vertices = np.column_stack([xs.ravel(), 3.7 + 0.05 * np.sin(40 * xs.ravel()), zs.ravel()])
    corners = [row * count + column for row in range(count - 1) for column in range(count - 1)]
    faces = [(at, at + 1, at + count + 1, at + count) for at in corners]
    assert not sighting_of(AHEAD, Mesh(vertices, faces))
    holed = [face for face in faces if face[0] not in (40 * count + 66, 40 * count + 67)]
    assert sighting_of(AHEAD, Mesh(vertices, holed))


def test_faces_without_area_change_nothing():
    flawed = Mesh(
        [(2, 2, 0), (3, 2, 0), (2.5, 2, 0), (2.5, 2, 1)], [(0, 1, 2), (3, 3, 3), (2, 3, 2)]
    )
    assert sighting_of(AHEAD, flawed)


def test_shares_follow_how_much_shows():
    def share(*meshes):
        return sight_of(hall_of(AHEAD, *meshes)).shares(DOOR, [AHEAD])["ghost"]

    assert share() == pytest.approx(1)
    assert share(screen(2, right=2.5)) == pytest.approx(0.5, abs=0.005)
    assert share(screen(2)) == 0
