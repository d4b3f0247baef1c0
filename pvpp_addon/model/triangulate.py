"""Faces to triangles, by our own code so that every version of Blender gets the same ones."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from .arrays import Floats, Ints, int_range

Face: TypeAlias = tuple[int, ...]


def triangulate(vertices: Floats, faces: Sequence[Face]) -> tuple[Ints, Ints]:
    """The triangles, in the order of their faces, and the face that each comes from."""
    sizes = np.array([len(face) for face in faces], dtype=np.intp)
    triangles = np.empty((int((sizes - 2).sum()), 3), dtype=np.intp)
    starts = np.cumsum(sizes - 2) - (sizes - 2)
    for size in np.unique(sizes).tolist():
        chosen = np.flatnonzero(sizes == size)
        corners = np.array([faces[index] for index in chosen.tolist()], dtype=np.intp)
        cuts = np.tile(_fan(size), (len(chosen), 1, 1))
        if size > 3:
            outlines = _flattened(vertices[corners])
            turns = _turn(outlines[:, :1], outlines[:, 1:-1], outlines[:, 2:])
            for index in np.flatnonzero(~(turns >= 0).all(axis=1)):  # A fan would fold over.
                cuts[index] = _clip_ears(outlines[index])
        rows = starts[chosen, None] + int_range(size - 2)
        triangles[rows] = corners[int_range(len(chosen))[:, None, None], cuts]
    return triangles, np.repeat(int_range(len(faces)), sizes - 2)


def _fan(size: int) -> Ints:
    second = int_range(1, size - 1)
    return np.column_stack([np.zeros_like(second), second, second + 1])


def _flattened(polygons: Floats) -> Floats:
    """Each polygon in two dimensions, running anticlockwise."""
    polygons = polygons - polygons[:, :1]
    normals = np.cross(polygons, np.roll(polygons, -1, axis=1)).sum(axis=1)
    dropped = np.abs(normals).argmax(axis=1)
    kept = (dropped[:, None] + np.array([1, 2])) % 3
    outlines = np.take_along_axis(polygons, kept[:, None, :], axis=2)
    outlines[normals[int_range(len(normals)), dropped] < 0, :, 0] *= -1
    return outlines


def _turn(a: Floats, b: Floats, c: Floats) -> Floats:
    """Twice the area of the triangle a, b, c: positive where it runs anticlockwise."""
    first, second = b - a, c - a
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _clip_ears(outline: Floats) -> list[list[int]]:
    left = list(range(len(outline)))
    triangles: list[list[int]] = []
    at = misses = 0
    while len(left) > 3 and misses < len(left):
        at %= len(left)
        ear = [left[at - 1], left[at], left[(at + 1) % len(left)]]
        if _is_ear(outline[ear], outline[left]):
            triangles.append(ear)
            del left[at]
            misses = 0
        else:
            misses += 1
        at += 1
    # More than three are left only of an outline that crosses itself, which has no right answer.
    return triangles + [[left[corner] for corner in cut] for cut in _fan(len(left))]


def _is_ear(ear: Floats, points: Floats) -> bool:
    a, b, c = ear
    turn = _turn(a, b, c)
    if turn <= 0:
        return bool(turn == 0)  # Three corners in a line cut nothing off.
    within = (_turn(a, b, points) >= 0) & (_turn(b, c, points) >= 0) & (_turn(c, a, points) >= 0)
    return bool((points[within, None] == ear).all(axis=2).any(axis=1).all())
