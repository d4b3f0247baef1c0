"""The keyhole's plate as the eye sees it: brass on a dark door, with its light painted on."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..model import Floats, Keyhole, Shape
from .drawing import disc, line, subdivided
from .kit import join

# In picture coordinates. It fills a frame of up to 3:1 that holds the opening.
REACH = 5.5
BRASS, LIP, GROOVE, WOOD = "plate brass", "plate lip", "plate groove", "plate wood"
_LIGHT = np.array([-0.55, 0.83])


class _Ring(NamedTuple):
    """A line of the moulding, and the paint from there outward."""

    out: float
    brightness: float
    tilt: float  # Away from the hole.
    paint: str


_ROUND_THE_HOLE = (
    _Ring(0.0, 0.5, -0.3, GROOVE),
    _Ring(0.012, 0.5, -0.4, LIP),
    _Ring(0.04, 1.0, -0.45, LIP),
    _Ring(0.07, 0.75, 0.35, LIP),
    _Ring(0.1, 0.16, 0.12, GROOVE),
    _Ring(0.115, 0.1, 0.0, BRASS),
    _Ring(0.15, 0.33, 0.12, BRASS),
)
_ROUND_THE_OVAL = (
    _Ring(0.0, 0.5, 0.36, GROOVE),
    _Ring(0.014, 0.1, 0.0, LIP),
    _Ring(0.03, 0.4, -0.25, LIP),
    _Ring(0.06, 0.85, 0.4, LIP),
    _Ring(0.11, 0.24, 0.2, WOOD),
    _Ring(0.112, 0.05, 0.0, WOOD),
    _Ring(0.2, 0.75, 0.35, WOOD),
    _Ring(0.7, 0.7, 0.3, WOOD),
)
_MOULDING = (*_ROUND_THE_HOLE, *_ROUND_THE_OVAL, _Ring(REACH, 0.1, 0.0, WOOD))


@cache
def plate(keyhole: Keyhole) -> tuple[Shape, Floats]:
    """The plate in camera space, and the brightness at each vertex."""
    outline = np.array(keyhole.outline)
    hole = subdivided(outline, 0.05)
    centre = (outline.min(axis=0) + outline.max(axis=0)) / 2
    radii = np.linalg.norm(hole - centre, axis=1, keepdims=True)
    rays = (hole - centre) / radii
    axes = np.ptp(outline, axis=0) / 2 * (1.27, 1.3)
    oval = 1 / np.linalg.norm(rays / axes, axis=1, keepdims=True)

    rings = [hole] + [_around(outline, hole, rays, ring.out) for ring in _ROUND_THE_HOLE[1:]]
    rings += [centre + rays * (oval + ring.out) for ring in _ROUND_THE_OVAL]
    rings.append(centre + rays * REACH / np.abs(rays).max(axis=1, keepdims=True))
    shades = [
        ring.brightness + ring.tilt * _outward(points) @ _LIGHT
        for points, ring in zip(rings, _MOULDING, strict=True)
    ]

    screws = [
        _screw(centre[0] + side * 0.66 * axes[0], centre[1] - 0.47 * axes[1]) for side in (-1, 1)
    ]
    whole = join(_between(rings), *(mesh for mesh, _ in screws))
    # Layers come forward along the rays, so that nothing shifts in the picture.
    depth = keyhole.plate_distance * (1 - whole.mesh.vertices[:, 2:])
    vertices = np.hstack([whole.mesh.vertices[:, :2] * depth, -depth])
    brightness = np.concatenate([*shades, *(shade for _, shade in screws)])
    return Shape.painted(vertices, whole.mesh.faces, whole.paints), brightness.clip(min=0.02)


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


def _between(rings: list[Floats]) -> Shape:
    count = len(rings[0])
    faces = [
        (inner + i, inner + count + i, inner + count + (i + 1) % count, inner + (i + 1) % count)
        for inner in range(0, count * (len(rings) - 1), count)
        for i in range(count)
    ]
    paints = [_MOULDING[index // count].paint for index in range(len(faces))]
    return Shape.painted(np.insert(np.vstack(rings), 2, 0, axis=1), faces, paints)


def _screw(u: float, v: float) -> tuple[Shape, Floats]:
    seat, head = disc((u, v), 0.095, 1, GROOVE), disc((u, v), 0.08, 2, LIP)
    slit = line([(u - 0.06, v - 0.045), (u + 0.06, v + 0.045)], 0.022, 3, WOOD)
    dome = 0.6 + 0.45 * _outward(head.mesh.vertices[:, :2]) @ _LIGHT
    shades = [np.full(len(seat.mesh.vertices), 0.08), dome, np.ones(len(slit.mesh.vertices))]
    return join(seat, head, slit), np.concatenate(shades)
