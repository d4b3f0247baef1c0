"""Whether a piece is in the hall, answered quickly enough for every step of a drag."""

import math
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np

from ...geometry.body import HALL_BOUNDS, Body
from ...model import HEIGHT, WIDTH, Floats, Mesh, Pose

_MARGIN = 1e-3
_SAMPLES = 200
_measures: WeakKeyDictionary[Mesh, tuple[Floats, float]] = WeakKeyDictionary()


def reaches_hall(mesh: Mesh, pose: Pose) -> bool:
    """A quick `Body.reaches_hall`, which builds the body only for a piece near the edge."""
    if _holds(pose.to_hall(mesh.vertices[mesh.used_vertices[0]]).tolist()):
        return True
    radius = _measure(mesh)[1]
    if any(abs(along - WIDTH / 2) > WIDTH / 2 + radius + _MARGIN for along in pose.location[:2]):
        return False
    stride = len(mesh.used_vertices) // _SAMPLES + 1
    samples = pose.to_hall(mesh.vertices[mesh.used_vertices[::stride]])
    inside = ((samples >= HALL_BOUNDS[0]) & (samples <= HALL_BOUNDS[1])).all(axis=1)
    return bool(inside.any()) or (_box_reaches(mesh, pose) and Body(mesh, pose).reaches_hall)


def box_around(mesh: Mesh) -> Floats:
    """The eight corners of the mesh's bounding box."""
    return _measure(mesh)[0]


def _holds(point: list[float]) -> bool:
    x, y, z = point
    return 0 <= x <= WIDTH and 0 <= y <= WIDTH and 0 <= z <= HEIGHT


def _box_reaches(mesh: Mesh, pose: Pose) -> bool:
    box, (low, high) = pose.to_hall(box_around(mesh)), HALL_BOUNDS
    return bool(((box.max(axis=0) > low - _MARGIN) & (box.min(axis=0) < high + _MARGIN)).all())


def _measure(mesh: Mesh) -> tuple[Floats, float]:
    """A mesh's bounding box, and the distance from its origin to the farthest corner."""
    if mesh not in _measures:
        points = mesh.vertices[mesh.used_vertices]
        corners = list(product(*zip(points.min(axis=0), points.max(axis=0), strict=True)))
        _measures[mesh] = np.array(corners), max(math.hypot(*corner) for corner in corners)
    return _measures[mesh]
