"""Cuts overlapping flat shapes into one sheet. Stacked layers would flicker in the viewport."""

from typing import Any

import numpy as np

from ..geometry.blender_math import Vector, delaunay_2d_cdt
from ..model import Shape

_TRIANGLES_INSIDE_FACES = 1


def flattened(drawing: Shape) -> Shape:
    """What shows of a drawing from above, as triangles at z = 0. Its own vertices come first."""
    faces = [list(face) for face in drawing.mesh.faces]
    corners = [Vector(point) for point in drawing.mesh.vertices[:, :2].tolist()]
    triangulate: Any = delaunay_2d_cdt  # The stubs say that it returns None.
    cut = triangulate(corners, [], faces, _TRIANGLES_INSIDE_FACES, 1e-7)
    points, _, triangles, point_sources, _, face_sources = cut
    order = np.argsort([min(each, default=len(corners)) for each in point_sources], kind="stable")
    places = np.argsort(order)
    layers = [(drawing.mesh.vertices[face[0], 2], index) for index, face in enumerate(faces)]
    covered = [pair for pair in zip(triangles, face_sources, strict=True) if pair[1]]
    return Shape.painted(
        np.insert(np.array([point[:] for point in points])[order], 2, 0, axis=1),
        places[[triangle for triangle, _ in covered]].tolist(),
        [drawing.paints[max(over, key=layers.__getitem__)] for _, over in covered],
    )
