from collections import Counter

import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import MIRROR_KEY, PAINT_KEY
from pvpp_addon.blender.appearance.meshes import ghost_data, mesh_data, plate_data
from pvpp_addon.geometry.body import Body
from pvpp_addon.model import Appearance
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import STOCK_SHAPES, Colour, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.kit import volume
from tests.formats.looks import CORNERS, FACES
from tests.shapes.test_keyhole import in_outline

HOTEL = shape_set()


def read_back(data):
    return Mesh([v.co for v in data.vertices], [face.vertices for face in data.polygons])


def paints_of(data):
    return [data.materials[face.material_index][PAINT_KEY] for face in data.polygons]


@pytest.mark.parametrize("shape", STOCK_SHAPES)
def test_what_is_rendered_is_what_sight_uses(shape):
    stock = HOTEL.furniture[shape]
    data, mesh = mesh_data(stock, shape), stock.mesh
    assert not data.validate()
    assert (read_back(data).vertices == mesh.vertices.astype(np.float32)).all()
    assert (read_back(data).triangles == mesh.triangles).all()
    assert paints_of(data) == [stock.paints[face] for face in mesh.triangle_faces]


@pytest.mark.parametrize("size", Size)
@pytest.mark.parametrize("colour", Colour)
def test_painting_a_ghost_leaves_its_surface_as_it_was(size, colour):
    mesh = HOTEL.ghosts[size]
    data = ghost_data(mesh, colour)
    painted = read_back(data)
    assert painted.vertices[: len(mesh.vertices)] == pytest.approx(mesh.vertices, abs=2.1e-5)
    assert volume(painted) == pytest.approx(volume(mesh), rel=1e-4)
    edges = Counter((t[i - 1], t[i]) for t in painted.faces for i in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    ink = painted.triangles[np.array(paints_of(data)) == "ghost ink"]
    assert len(ink) > 0
    assert (painted.vertices[ink, 1] < 0).all()


def test_each_colour_has_a_face_of_its_own():
    def inked_area(colour):
        data = ghost_data(HOTEL.ghosts[Size.LARGE], colour)
        faces = zip(data.polygons, paints_of(data), strict=True)
        return round(sum(face.area for face, paint in faces if paint == "ghost ink"), 4)

    assert len(set(map(inked_area, Colour))) == len(Colour)


def test_glass_is_flat_and_a_mesh_without_paints_is_plain():
    fold = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1), (2, 0.1, 0), (2, 0.1, 1)]
    data = mesh_data(Shape(Mesh(fold, [(0, 1, 2, 3), (1, 4, 5, 2)], mirror_faces=[0])), "screen")
    assert paints_of(data) == ["glass", "glass", "plain", "plain"]
    assert data.materials[data.polygons[0].material_index][MIRROR_KEY]
    assert all(tuple(normal.vector) == (0, -1, 0) for normal in data.corner_normals[:6])


def test_unknown_paints_share_the_plain_ones_slot():
    """Blender aborts at a mesh's 32,768th slot."""
    data = mesh_data(Shape.painted(CORNERS, FACES, ["mauve", "brass", "teal"]), "odd")
    assert [material[PAINT_KEY] for material in data.materials] == ["brass", "plain"]


def test_a_mesh_without_faces_is_no_error():
    assert len(mesh_data(Shape(Mesh([(0, 0, 0)], [])), "dot").vertices) == 1


def test_a_face_that_names_a_vertex_twice_makes_a_sound_mesh():
    """With normals of its own, an unsound one crashes Blender."""
    mesh = Mesh(CORNERS, [(0, 1, 1, 3), (2, 2, 2), (4, 0, 4)])
    data = mesh_data(Shape(mesh, Appearance(normals=[(0, -1, 0)] * 10)), "pinched")
    assert not data.validate()
    built = read_back(data)
    assert built.vertices[built.triangles] == pytest.approx(mesh.vertices[mesh.triangles])


def test_the_plate_covers_all_of_a_wide_frame_but_the_opening():
    keyhole, random = HOTEL.keyhole, np.random.default_rng(2)
    outline = np.array(keyhole.outline)
    middles = (outline + np.roll(outline, 1, axis=0)) / 2
    points = np.vstack([random.uniform(-5, 5, (3000, 2)), middles * 0.9999, middles * 1.0001])
    ends = np.insert(points, 2, -1, axis=1) * keyhole.plate_distance * 1.001
    plate = Body(read_back(plate_data(keyhole)), Pose((0, 0, 0)))
    assert (np.isinf(plate.cast(np.zeros(3), ends)) == in_outline(points)).all()
