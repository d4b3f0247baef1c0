"""Screens may hide less than their shape does, but never anything that it leaves open."""

import numpy as np
import pytest

from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pose import Pose
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.blocking.tiles import broad_slats_of
from tests.sight.reference import BruteForce
from tests.sight.scenes import box


def points_on(tiles, chance):
    """Points on both halves of each tile, as clipping cuts it, and the tile's normal at each."""
    corners = tiles.corners.T
    corners = corners + 1e-4 * (corners.mean(axis=1, keepdims=True) - corners)  # Off the rim.
    halves = corners[:, [[0, 1, 2], [0, 2, 3]]]
    points = chance.dirichlet(np.ones(3), 40) @ halves
    normals = tiles.planes[:3].T / np.linalg.norm(tiles.planes[:3], axis=0)[:, None]
    return points.reshape(-1, 3), np.repeat(normals, 80, axis=0)


def assert_screens_lie_on(mesh, chance):
    points, normals = points_on(broad_slats_of(mesh), chance)
    assert len(points)
    surface = BruteForce(mesh.vertices[mesh.triangles])
    distances, _ = surface.first_hits(points + 1e-5 * normals, -normals)
    assert distances.max() < 2e-5


def heap(flat, turn=(0, 0, 0)):
    """Triangles (n, 3, 2) in one plane, unwelded, and all facing one way."""
    (x, y), (to_x, to_y) = (flat[:, 1:] - flat[:, :1]).transpose(1, 2, 0)
    flat = np.where((x * to_y > y * to_x)[:, None, None], flat, flat[:, ::-1])
    vertices = Pose((0.3, 0.2, 0.1), turn).to_hall(np.insert(flat.reshape(-1, 2), 1, 0, axis=1))
    return Mesh(vertices, np.arange(len(vertices)).reshape(-1, 3).tolist())


@pytest.mark.parametrize("on_a_grid", [False, True], ids=["anywhere", "with T-junctions"])
def test_screens_of_overlapping_triangles_cover_no_gap(on_a_grid):
    chance = np.random.default_rng(1)
    for number in range(100):
        flat = chance.uniform(0, 3, (chance.integers(6, 10), 3, 2))
        turn = tuple(chance.uniform(-180, 180, 3) * (number % 3, number % 3, number % 2))
        assert_screens_lie_on(heap(flat.round() if on_a_grid else flat, turn), chance)


def test_two_triangles_that_cross_like_scissors_are_not_joined():
    level, falling = [(0, 1), (2, 1), (0, 1.5)], [(0, 1.4), (2, 0.7), (0, 3)]
    assert_screens_lie_on(heap(np.array([level, falling])), np.random.default_rng(2))


@pytest.mark.parametrize("name", shape_set().furniture)
def test_screens_of_stock_furniture_lie_on_it(name):
    assert_screens_lie_on(shape_set().furniture[name].mesh, np.random.default_rng(3))


def test_each_side_of_a_box_is_one_screen():
    areas = np.linalg.norm(broad_slats_of(box((0, 0, 0), (1, 2, 3))).planes[:3], axis=0) / 2
    assert sorted(areas) == pytest.approx([2, 2, 3, 3, 6, 6])
