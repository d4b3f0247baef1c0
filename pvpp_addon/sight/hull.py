"""A ghost's mesh as the convex solid that it is."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..model.arrays import Floats, Ints
from ..model.mesh import Mesh


@dataclass(frozen=True, eq=False)
class Hull:
    """Inside is `normals @ point <= offsets`.

    Each row of `edges` is two vertices, and the same row of `edge_faces` is first the face in which
    that edge runs forward, then the other. `profile` is the radius and height of each ring.
    """

    vertices: Floats
    normals: Floats
    offsets: Floats
    edges: Ints
    edge_faces: Ints
    profile: Floats


@cache
def hull_of(mesh: Mesh) -> Hull:
    first_triangles = np.unique(mesh.triangle_faces, return_index=True)[1]
    a, b, c = mesh.vertices[mesh.triangles[first_triangles]].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)

    face_of = {
        edge: index
        for index, face in enumerate(mesh.faces)
        for edge in zip(face, face[1:] + face[:1], strict=True)
    }
    edges = [(start, end) for start, end in face_of if start < end]
    edge_faces = [(face_of[start, end], face_of[end, start]) for start, end in edges]

    x, y, z = mesh.vertices.T
    profile = np.unique(np.column_stack([np.hypot(x, y), z]).round(9), axis=0)
    offsets = (normals * a).sum(axis=1)
    return Hull(mesh.vertices, normals, offsets, np.array(edges), np.array(edge_faces), profile)
