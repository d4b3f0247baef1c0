"""Whether a piece is in the hall, answered quickly enough for every step of a drag."""

from functools import lru_cache
from itertools import product

import numpy as np

from ..geometry.body import HALL_BOUNDS, Body
from ..model.arrays import Floats
from ..model.mesh import Mesh
from ..model.pose import Pose

_MARGIN = 1e-3
_SAMPLES = 200


def reaches_hall(mesh: Mesh, pose: Pose) -> bool:
    """The same answer as `Body.reaches_hall`, which is asked only for a piece near the edge."""
    low, high = HALL_BOUNDS
    box = pose.to_hall(box_around(mesh))
    if (box.max(axis=0) < low - _MARGIN).any() or (box.min(axis=0) > high + _MARGIN).any():
        return False
    samples = pose.to_hall(mesh.vertices[mesh.used_vertices[:: len(mesh.vertices) // _SAMPLES + 1]])
    inside = ((samples >= low) & (samples <= high)).all(axis=1)
    return bool(inside.any()) or Body(mesh, pose).reaches_hall


@lru_cache(maxsize=16)
def box_around(mesh: Mesh) -> Floats:
    """The eight corners of the mesh's bounding box."""
    points = mesh.vertices[mesh.used_vertices]
    return np.array(list(product(*zip(points.min(axis=0), points.max(axis=0), strict=True))))
