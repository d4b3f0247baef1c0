"""What sight, the rules and stored puzzles take for granted of the stock shapes."""

import hashlib
from collections import Counter

import numpy as np
import pytest

from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import STOCK_SHAPES, Size
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.kit import volume
from pvpp_addon.shapes.paints import PAINTS

HOTEL = shape_set("hotel-1")
MESHES = {name: shape.mesh for name, shape in HOTEL.furniture.items()} | dict(HOTEL.ghosts)


def test_the_first_set_never_changes():
    """Stored puzzles depend on it. A redesign is a new set."""
    keyhole, digest = HOTEL.keyhole, hashlib.sha256()
    measures = [[keyhole.eye_height, keyhole.eye_setback, keyhole.plate_distance], keyhole.outline]
    measures += keyhole.parts
    for name in (*STOCK_SHAPES, *Size):
        measures += [MESHES[name].vertices, MESHES[name].triangles, MESHES[name].glass]
    for values in measures:
        digest.update(np.rint(np.multiply(values, 1e6)).astype("<i8").tobytes())
    assert digest.hexdigest() == "399de88d35d8f9a2792597dc61c9f11e4d76fdd8d133434f49d5413512a1a305"


def parts_of(mesh):
    labels = np.arange(len(mesh.vertices))
    while ((least := labels[mesh.triangles].min(axis=1)) != labels[mesh.triangles].T).any():
        np.minimum.at(labels, mesh.triangles, least[:, None])
    return [Mesh(mesh.vertices, mesh.triangles[least == label]) for label in np.unique(least)]


def normals_of(mesh):
    a, b, c = mesh.vertices[mesh.triangles].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


@pytest.mark.parametrize("name", MESHES)
def test_every_part_is_closed_and_faces_outward(name):
    mesh = MESHES[name]
    edges = Counter((t[i - 1], t[i]) for t in mesh.triangles.tolist() for i in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    assert all(volume(part) > 0 for part in parts_of(mesh))


@pytest.mark.parametrize("name", MESHES)
def test_its_origin_is_the_centre_of_its_base(name):
    low, high = MESHES[name].vertices.min(axis=0), MESHES[name].vertices.max(axis=0)
    assert low[2] == 0
    assert np.abs(low + high)[:2].max() < 1e-3


@pytest.mark.parametrize("size", Size)
def test_a_ghost_is_convex_and_round_with_flat_faces(size):
    mesh = HOTEL.ghosts[size]
    heights = normals_of(mesh) @ mesh.vertices.T
    for row, face in zip(heights, mesh.triangle_faces, strict=True):
        assert row[list(mesh.faces[face])] == pytest.approx(row.max(), abs=1e-9)
    radii = np.linalg.norm(mesh.vertices[:, :2], axis=1)
    assert all(np.ptp(radii[mesh.vertices[:, 2] == z]) < 1e-9 for z in mesh.vertices[:, 2])
    assert mesh.faces == HOTEL.ghosts[Size.SMALL].faces


@pytest.mark.parametrize("shape", STOCK_SHAPES)
def test_furniture_is_painted_light_and_clear_of_its_cells_edges(shape):
    mesh, paints = MESHES[shape], HOTEL.furniture[shape].paints
    half = (1.0 if shape in ("piano", "desk") else 0.5, 0.5)
    assert (np.abs(mesh.vertices[:, :2]) <= np.subtract(half, 0.03)).all()
    assert len(mesh.triangles) <= 1000
    assert len(paints) == len(mesh.faces)
    assert set(paints) <= set(PAINTS)


def test_the_only_glass_is_one_low_upright_pane_at_the_mirrors_front():
    assert [name for name, mesh in MESHES.items() if mesh.mirror_faces] == ["mirror"]
    mirror = MESHES["mirror"]
    assert len(mirror.mirror_faces) == 1
    assert np.allclose(normals_of(mirror)[mirror.glass], (0, -1, 0), atol=1e-12)
    assert mirror.vertices[mirror.triangles[mirror.glass], 2].min() < 0.1
