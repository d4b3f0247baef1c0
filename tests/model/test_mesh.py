import numpy as np
import pytest

from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape

U_SHAPE = [(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2), (0, 1)]
DART = [(0, 0), (2, 1), (0, 2), (1, 1)]


@pytest.mark.parametrize(("outline", "area"), [(U_SHAPE, 5), (DART, 1)])
@pytest.mark.parametrize("rotation", [(0, 0, 0), (90, 0, 0), (180, 0, 0), (30, 70, 10)])
def test_a_hollow_face_is_covered_exactly_from_any_first_corner(outline, area, rotation):
    pose = Pose((0, 0, 0), rotation)
    vertices = pose.to_hall(np.array([(x, y, 0.0) for x, y in outline]))
    for first in range(len(outline)):
        mesh = Mesh(vertices, [np.roll(range(len(outline)), first).tolist()])
        a, b, c = mesh.vertices[mesh.triangles].transpose(1, 0, 2)
        areas = np.cross(b - a, c - a) @ pose.matrix[:, 2] / 2
        assert areas.min() > -1e-12
        assert areas.sum() == pytest.approx(area)


def test_glass_follows_its_face_through_triangulation():
    square = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    mesh = Mesh(square, [(0, 1, 2), (0, 1, 2, 3), (1, 2, 3)], mirror_faces=[1])
    assert mesh.glass.tolist() == [False, True, True, False]


def test_meshes_are_equal_by_shape_and_glass_but_not_by_paint():
    corners = [(0, 0, 0), (1, 0, 0), (1, 1, 0)]
    oak, brass = (Shape.painted(corners, [(0, 1, 2)], [paint]) for paint in ("oak", "brass"))
    assert oak.mesh == brass.mesh and oak != brass
    assert Mesh(corners, [(0, 1, 2)]) != Mesh(corners, [(0, 1, 2)], mirror_faces=[0])
    assert Mesh(corners, [(0, 1, 2)]) != Mesh(corners, [(0, 2, 1)])
