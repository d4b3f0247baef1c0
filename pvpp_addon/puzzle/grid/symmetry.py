"""Which turns bring a piece onto its own shape."""

import numpy as np

from ...geometry.body import Body
from ...geometry.trees import tree_of
from ...model import Mesh, int_range

TOLERANCE = 1e-5
_MOST_PROBES = 20_000


def same_shape(first: Body, second: Body) -> bool:
    """Whether two poses of one mesh give the same surface, with the same clear parts and mirrors.

    Surfaces are compared, not lists of faces: how a flat side is cut up makes no difference.
    """
    if np.abs(first.bounds - second.bounds).max() > TOLERANCE:
        return False
    if first.mesh.clear_faces and not _lies_on(first, second):
        return False
    ours, theirs = first.opaque, second.opaque
    if ours is None or theirs is None:
        return True
    return _lies_on(ours, theirs) and _lies_on(_glass_front(ours), _glass_front(theirs))


def _lies_on(first: Body, second: Body) -> bool:
    """Whether the first surface lies on the second. With equal areas, they then coincide."""
    corners = first.triangles
    if len(corners) == 0:
        return True
    middles = (corners + np.roll(corners, 1, axis=1)).reshape(-1, 3) / 2
    nearest = tree_of(second.mesh).find_nearest
    for points in (corners.mean(axis=1), first.vertices[first.mesh.used_vertices], middles):
        probes = second.pose.to_piece(points[:: 1 + len(points) // _MOST_PROBES])
        if any(nearest(probe, TOLERANCE)[0] is None for probe in probes.tolist()):
            return False
    return True


def _glass_front(body: Body) -> Body:
    """The mirror faces, each lifted a little towards the side that reflects."""
    corners = body.mesh.vertices[body.mesh.triangles[body.mesh.glass]]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    lifted = corners + 100 * TOLERANCE * normals[:, None]
    return Body(Mesh(lifted, int_range(3 * len(corners)).reshape(-1, 3).tolist()), body.pose)
