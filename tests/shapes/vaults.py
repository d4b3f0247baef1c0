"""Searches a piece for spots that no door can see."""

import numpy as np
from embreex import mesh_construction, rtcore_scene

from pvpp_addon.geometry.body import Body
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sight import sight_of

# Upright, on its front, upside down, on its back and on each side.
TILTS = ((0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, 270))


def in_the_corner(mesh, rotation, x=0.0, y=0.0):
    """On the floor, pushed into the south-west corner, where the fewest doors can look in."""
    low = Pose((0, 0, 0), rotation).to_hall(mesh.vertices).min(axis=0)
    return Pose(tuple((x, y, 0) - low), rotation)


def vaults(shape, mesh, pose, step=0.05):
    """Where a small ghost, on the floor or on the piece, is hidden from all 24 doors."""
    body = Body(mesh, pose)
    spots = _without_plainly_seen(body, _spots(body, step))
    ghosts = [Ghost(str(n), Colour.RED, Size.SMALL, Pose(tuple(p))) for n, p in enumerate(spots)]
    sight = sight_of(Layout((Furniture(shape, shape, pose),), shapes={shape: Shape(mesh)}))
    for door in DOORS:
        seen = sight.look(door, ghosts) if ghosts else {}
        ghosts = [ghost for ghost in ghosts if ghost.id not in seen]
    return [ghost.pose.location for ghost in ghosts]


def _spots(body, step):
    _, radius, height = shape_set().ghosts[Size.SMALL].vertices.max(axis=0)
    low, high = body.bounds
    a, b, c = body.triangles.transpose(1, 0, 2)
    areas = np.cross(b - a, c - a)
    packs = (areas[:, 2] > 0.04) & (areas[:, 2] > 0.8 * np.linalg.norm(areas, axis=1))
    levels = np.unique([0, *((a + b + c)[packs, 2] / 3).round(2)])
    axes = [np.arange(low[i] + radius, high[i] - radius, step) for i in (0, 1)]
    return np.stack(np.meshgrid(*axes, levels[levels + height < high[2] + 0.1]), -1).reshape(-1, 3)


def _without_plainly_seen(body, spots):
    """Embree rules out most spots far sooner than sight would."""
    scene = rtcore_scene.EmbreeScene(robust=True)
    mesh_construction.TriangleMesh(scene, body.triangles.astype(np.float32))
    keyhole = shape_set().keyhole
    (left, bottom), (right, top) = (f(keyhole.parts[0], axis=0) for f in (np.min, np.max))
    marks = shape_set().ghosts[Size.SMALL].vertices[::12] * 0.97 + (0, 0, 0.005)
    marks = np.vstack([marks, marks[:, [1, 0, 2]]])
    for door in DOORS:
        if not len(spots):
            break
        eye = keyhole.eye(door)
        rays = (spots[:, None] + marks - eye).reshape(-1, 3)
        origins = np.tile(eye, (len(rays), 1))
        hits = scene.run(origins.astype(np.float32), rays.astype(np.float32), query="DISTANCE")
        u, v, depth = (rays @ keyhole.axes(door).T).T
        across = 2 * u / depth / (right - left)
        up = (2 * v / depth - top - bottom) / (top - bottom)
        seen = (hits > 1) & (across**2 + up**2 < 0.98)
        spots = spots[~seen.reshape(len(spots), -1).any(axis=1)]
    return spots
