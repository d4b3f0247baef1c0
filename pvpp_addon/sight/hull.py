"""The stock ghosts as the convex solids that they are."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..model import Floats, Mesh, Size
from ..shapes.shape_set import ShapeSet

SIZES = tuple(Size)


@dataclass(frozen=True, eq=False)
class Hull:
    """A convex solid, `normals @ point <= offsets`. `profile` is each ring's radius and height."""

    normals: Floats
    offsets: Floats
    profile: Floats


@cache
def hull_of(mesh: Mesh) -> Hull:
    first_triangles = np.unique(mesh.triangle_faces, return_index=True)[1]
    a, b, c = mesh.vertices[mesh.triangles[first_triangles]].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    x, y, z = mesh.vertices.T
    profile = [(np.hypot(x, y)[z == height].max(), height) for height in np.unique(z)]
    return Hull(normals, (normals * a).sum(axis=1), np.array(profile).round(9))


class Hulls:
    """The hulls of all sizes, in arrays whose first axis is the size and whose last is the item.

    A vertex is (x, y, z, 1), and a face its normal and its offset. The sizes share their `edges`
    (two vertices each) and the two faces beside each edge.
    """

    def __init__(self, stock: ShapeSet) -> None:
        meshes = [stock.ghosts[size] for size in SIZES]
        self.vertices: Floats = np.array([np.insert(m.vertices.T, 3, 1, axis=0) for m in meshes])
        self.faces: Floats = np.array([[*h.normals.T, h.offsets] for h in map(hull_of, meshes)])
        self.profiles: Floats = np.array([hull_of(mesh).profile.T for mesh in meshes])
        face_of = {
            edge: index
            for index, face in enumerate(meshes[0].faces)
            for edge in zip(face, face[1:] + face[:1], strict=True)
        }
        edges = [(start, end) for start, end in face_of if start < end]
        self.edges = np.array(edges).T
        self.edge_faces = np.array([(face_of[a, b], face_of[b, a]) for a, b in edges]).T


@cache
def hulls_of(stock: ShapeSet) -> Hulls:
    return Hulls(stock)
