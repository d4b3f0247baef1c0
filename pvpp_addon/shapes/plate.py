"""The keyhole's plate as the eye sees it: a brass escutcheon on a dark door, its light painted on."""

import numpy as np

from ..model.arrays import Floats
from ..model.keyhole import Keyhole
from ..model.mesh import Mesh
from .drawing import disc, line
from .kit import join

# In picture coordinates. It fills a frame of up to 3:1 that holds the opening.
REACH = 5.5
BRASS, WOOD = "plate brass", "plate wood"
_LIGHT = np.array([-0.55, 0.83])
# Mouldings: how far out a ring lies, its brightness, and how far it tilts away from the hole.
_LIP = ((0, 0.3, -0.2), (0.012, 0.6, -0.5), (0.04, 1.25, -0.5), (0.07, 1.0, 0.4), (0.1, 0.2, 0.15))
_FIELD = ((0.108, 0.1, 0.0), (0.13, 0.36, 0.1))
_RIM = ((0, 0.42, 0.2), (0.01, 0.1, 0), (0.03, 0.5, -0.3), (0.06, 1.1, 0.45), (0.11, 0.3, 0.25))
_DOOR = ((0.112, 0.05, 0.0), (0.2, 0.75, 0.35), (0.7, 0.7, 0.3))


def plate(keyhole: Keyhole) -> tuple[Mesh, Floats]:
    """The plate in camera space, and the brightness at each vertex."""
    outline = np.array(keyhole.outline)
    hole = _subdivided(outline)
    centre = (outline.min(axis=0) + outline.max(axis=0)) / 2
    radii = np.linalg.norm(hole - centre, axis=1, keepdims=True)
    rays = (hole - centre) / radii
    axes = np.ptp(outline, axis=0) / 2 * (1.27, 1.3)
    oval = 1 / np.linalg.norm(rays / axes, axis=1, keepdims=True)

    rings = [hole] + [_around(outline, hole, rays, out) for out, _, _ in (*_LIP[1:], *_FIELD)]
    rings += [centre + rays * (oval + out) for out, _, _ in (*_RIM, *_DOOR)]
    rings.append(centre + rays * REACH / np.abs(rays).max(axis=1, keepdims=True))
    lights = [*_LIP, *_FIELD, *_RIM, *_DOOR, (0, 0.1, 0)]
    shades = [
        level + tilt * _outward(ring) @ _LIGHT
        for ring, (_, level, tilt) in zip(rings, lights, strict=True)
    ]
    sheet = _between(rings, brass_bands=len(rings) - len(_DOOR) - 2)

    screws = [
        _screw(centre[0] + side * 0.66 * axes[0], centre[1] - 0.47 * axes[1]) for side in (-1, 1)
    ]
    whole = join(sheet, *(mesh for mesh, _ in screws))
    # Layers come forward along the rays, so that nothing shifts in the picture.
    depth = keyhole.plate_distance * (1 - whole.vertices[:, 2:])
    vertices = np.hstack([whole.vertices[:, :2] * depth, -depth])
    brightness = np.concatenate([*shades, *(shade for _, shade in screws)])
    return Mesh(vertices, whole.faces, paints=whole.paints), brightness.clip(min=0.02)


def _subdivided(outline: Floats) -> Floats:
    """The same outline with more corners along its long edges."""
    edges = zip(outline, np.roll(outline, -1, axis=0), strict=True)
    return np.vstack(
        [np.linspace(a, b, 1 + int(np.linalg.norm(b - a) / 0.05), endpoint=False) for a, b in edges]
    )


def _around(outline: Floats, starts: Floats, rays: Floats, distance: float) -> Floats:
    """Where each ray from the hole's edge has come that far from the hole."""
    edges = np.roll(outline, -1, axis=0) - outline
    points = starts
    for _ in range(24):
        offsets = points[:, None] - outline
        along = ((offsets * edges).sum(axis=2) / (edges**2).sum(axis=1)).clip(0, 1)
        gaps = np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(axis=1)
        points = points + rays * (distance - gaps)[:, None]
    return points


def _outward(ring: Floats) -> Floats:
    tangents = np.roll(ring, -1, axis=0) - np.roll(ring, 1, axis=0)
    normals: Floats = tangents[:, ::-1] * (1, -1) / np.linalg.norm(tangents, axis=1, keepdims=True)
    return normals


def _between(rings: list[Floats], brass_bands: int) -> Mesh:
    count = len(rings[0])
    faces = [
        (inner + i, inner + count + i, inner + count + (i + 1) % count, inner + (i + 1) % count)
        for inner in range(0, count * (len(rings) - 1), count)
        for i in range(count)
    ]
    paints = [BRASS if index // count < brass_bands else WOOD for index in range(len(faces))]
    return Mesh(np.insert(np.vstack(rings), 2, 0, axis=1), faces, paints=paints)


def _screw(u: float, v: float) -> tuple[Mesh, Floats]:
    seat, head = disc((u, v), 0.095, 1, BRASS), disc((u, v), 0.08, 2, BRASS)
    slit = line([(u - 0.06, v - 0.045), (u + 0.06, v + 0.045)], 0.022, 3, WOOD)
    dome = 0.8 + 0.6 * _outward(head.vertices[:, :2]) @ _LIGHT
    shades = [np.full(len(seat.vertices), 0.08), dome, np.ones(len(slit.vertices))]
    return join(seat, head, slit), np.concatenate(shades)
