import random

import numpy as np
import pytest

from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Size
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.sight.sighting import Via
from tests.sight.reference import Reference
from tests.sight.scenes import DOOR, EYE, box, ghost_at, hall_of, screen, sheet, sighting_of

# The ghost is behind its cover, and the glass on the far wall shows its back.
GHOST = ghost_at(4.5, 3)
COVER = screen(2.6, left=4, right=5, top=1.5)
GLASS = screen(5, mirror=True)


def glass_on_the_way_to(point):
    image = np.array([point[0], 10 - point[1], point[2]])
    return EYE + (image - EYE) * (5 - EYE[1]) / (image[1] - EYE[1])


def test_a_hidden_ghost_is_caught_in_the_mirror():
    assert not sighting_of(GHOST, COVER)
    sighting = sighting_of(GHOST, COVER, GLASS)
    assert sighting.via is Via.MIRROR
    _, glass, hit = sighting.ray
    assert glass == pytest.approx(glass_on_the_way_to(hit), abs=1e-9)
    assert np.hypot(hit[0] - 4.5, hit[1] - 3) < 0.2


def test_direct_sight_comes_first():
    assert sighting_of(GHOST, GLASS).via is Via.DIRECT


def test_the_back_of_the_glass_only_blocks():
    assert not sighting_of(GHOST, COVER, screen(5, left=6, right=0, mirror=True))
    assert not sighting_of(ghost_at(2.5, 5.5), GLASS)


def test_a_covered_mirror_shows_nothing():
    assert not sighting_of(GHOST, COVER, GLASS, covered_mirror=True)


@pytest.mark.parametrize("backing", [screen(5), box((0, 5, 0), (6, 5.1, 3))], ids=["sheet", "box"])
def test_glass_beats_its_backing(backing):
    assert sighting_of(GHOST, COVER, backing, GLASS)
    assert sighting_of(GHOST, COVER, GLASS, backing)


def test_a_cloth_just_before_the_glass_covers_it():
    assert not sighting_of(GHOST, COVER, GLASS, screen(4.999))


def test_either_leg_can_be_blocked():
    assert not sighting_of(GHOST, COVER, GLASS, screen(1))
    assert not sighting_of(GHOST, COVER, GLASS, screen(3.4, left=4, right=5, top=1.5))


def test_what_stands_behind_the_glass_does_not_block_the_image():
    assert sighting_of(GHOST, COVER, GLASS, screen(5.5))


def test_a_ghost_in_the_glass_has_an_image_only_of_what_is_before_it():
    # The ghost's cover hugs it, so nothing that is before the glass can be seen.
    hood = box((2, 4.7, 0), (3, 5, 1))
    assert not sighting_of(ghost_at(2.5, 5.05), GLASS, hood)
    assert not sighting_of(ghost_at(2.5, 5.17), GLASS)


def test_two_reflections_do_not_count():
    # A periscope: the first mirror turns the ray east, the second north, to the ghost.
    first = sheet((2, 0.5, 0), (3, 1.5, 0), (3, 1.5, 2), (2, 0.5, 2), mirror=True)
    second = sheet((5, 1.5, 0), (4, 0.5, 0), (4, 0.5, 2), (5, 1.5, 2), mirror=True)
    walls = [screen(0.3, left=2.8), screen(0.3, right=2.2)]
    assert sighting_of(ghost_at(3.6, 1), first, second, *walls).via is Via.MIRROR
    assert not sighting_of(ghost_at(4.5, 3), first, second, *walls)


@pytest.mark.parametrize("seed", range(20))
def test_a_speck_of_glass_of_the_promised_size_is_found(seed):
    chance = random.Random(seed)
    x, _, z = centre = glass_on_the_way_to(
        (4.5 + chance.uniform(-0.05, 0.05), 3, chance.uniform(0.1, 0.3))
    )
    half = 0.001 * np.linalg.norm(centre - EYE) ** 2 / (5 - EYE[1]) / 2
    assert sighting_of(GHOST, COVER, screen(5, x - half, x + half, z - half, z + half, mirror=True))
    half /= 55
    speck = screen(5, x - half, x + half, z - half, z + half, mirror=True)
    assert not sighting_of(GHOST, COVER, speck)


def test_glass_cut_into_tiny_faces_is_one_mirror():
    x, _, z = glass_on_the_way_to((4.5, 3, 0.2))
    count = 150
    xs, zs = np.meshgrid(*(np.linspace(at - 0.005, at + 0.005, count) for at in (x, z)))
    vertices = np.column_stack([xs.ravel(), np.full(xs.size, 5), zs.ravel()])
    corners = [row * count + column for row in range(count - 1) for column in range(count - 1)]
    faces = [(at, at + 1, at + count + 1, at + count) for at in corners]
    assert sighting_of(GHOST, COVER, Mesh(vertices, faces, range(len(faces))))


def test_a_mirror_on_the_ceiling_looks_over_a_screen():
    ceiling = sheet((0, 0, 3), (0, 6, 3), (6, 6, 3), (6, 0, 3), mirror=True)
    assert sighting_of(ghost_at(2.5, 5.5), screen(4.5, top=1), ceiling).via is Via.MIRROR


@pytest.mark.parametrize("x", [1, 1.6, 3.6, 4.4, 5.2])
def test_a_curved_mirror_agrees_with_dense_rays(x):
    dome = shape_set().ghosts[Size.LARGE]
    ball = Mesh(dome.vertices * (2.5, 2.5, 1.5) + (2.5, 5, 0), dome.faces, range(len(dome.faces)))
    ghost = ghost_at(x, 3)
    cover = [screen(2.5, right=2.05), screen(2.5, left=2.95)]
    if not sighting_of(ghost, ball, *cover):
        assert not Reference(hall_of(ghost, ball, *cover)).must_be_found(DOOR, "ghost")


def test_the_share_in_a_mirror_is_that_of_the_image():
    assert sight_of(hall_of(GHOST, COVER, GLASS)).shares(DOOR, [GHOST])["ghost"] == pytest.approx(1)
    half = screen(5, right=glass_on_the_way_to(GHOST.pose.location)[0], mirror=True)
    share = sight_of(hall_of(GHOST, COVER, half)).shares(DOOR, [GHOST])["ghost"]
    assert share == pytest.approx(0.5, abs=0.02)
