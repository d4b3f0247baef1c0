"""Seeded crowded halls of a designer's own furniture: piles of boxes, odd meshes and mirrors."""

import math
from dataclasses import replace

import numpy as np

from pvpp_addon.model import Mesh, Pose, Shape
from tests.sight.crowded import crowded_hall
from tests.sight.scenes import box


def own_hall(seed, tumbled=False):
    """Nothing in it reflects."""
    chance = np.random.default_rng(seed)
    makers = (boxes, boxes, fence, vase, rock, shards)
    return with_meshes(crowded_hall(seed, tumbled), [make(chance) for make in makers])


def hall_of_mirrors(seed, tumbled=False):
    """Flat mirrors, a bent one and a faceted ball, among boxes."""
    chance = np.random.default_rng(seed)
    flat = [bent_mirror(chance, panes=1), bent_mirror(chance, panes=1)]
    curved = [bent_mirror(chance, chance.integers(3, 9)), mirror_ball(chance.integers(30, 130))]
    return with_meshes(crowded_hall(seed, tumbled), [*flat, *curved, boxes(chance), boxes(chance)])


def with_meshes(layout, meshes):
    """The layout with these meshes for its first pieces of furniture."""
    shapes = {f"own-{number}": Shape(mesh) for number, mesh in enumerate(meshes)}
    own = [
        replace(piece, shape=name) for piece, name in zip(layout.furniture, shapes, strict=False)
    ]
    return replace(layout, furniture=(*own, *layout.furniture[len(own) :]), shapes=shapes)


def boxes(chance):
    """On a grid of tenths, so that many touch, overlap or share a plane."""
    lows = chance.integers((-7, -4, 0), (3, 2, 6), (chance.integers(3, 9), 3))
    lows[:2, 2] = 0
    highs = lows + chance.integers(1, (9, 5, 9), lows.shape)
    return _joined([box(low / 10, high / 10) for low, high in zip(lows, highs, strict=True)])


def fence(chance):
    """Planks, with slits from far under to well over the size that must be found."""
    gaps = chance.choice([0, 1e-5, 1e-4, 1e-3, 3e-3, 6e-3, 2e-2], 7)
    lefts = np.cumsum(gaps + 0.2) - 0.9
    return _joined([box((left, 0, 0), (left + 0.2, 0.01, 1.2)) for left in lefts])


def vase(chance):
    """Open at both ends."""
    radii, heights = chance.uniform(0.1, 0.6, 6), np.linspace(0, chance.uniform(0.7, 1.5), 6)
    return Mesh(*_lathed(radii, heights, chance.integers(5, 24)))


def rock(chance):
    """A dented ball, whose faces are not flat."""
    ball = mirror_ball(100)
    return Mesh(ball.vertices * chance.uniform(0.85, 1.2, ball.vertices.shape), ball.faces)


def shards(chance):
    """Loose triangles that pass through each other."""
    corners = chance.uniform((-0.6, -0.6, 0), (0.6, 0.6, 1.2), (25, 3, 3))
    return Mesh(corners, np.arange(75).reshape(-1, 3).tolist())


def bent_mirror(chance, panes):
    """Upright panes along an arc that is hollow or bulges, leaning a little."""
    across = np.linspace(-1, 1, panes + 1)
    feet = np.column_stack([0.7 * across, chance.uniform(-0.4, 0.4) * across**2, 0 * across])
    lean = Pose((0, 0, 0), (chance.uniform(-10, 10), 0, 0))
    vertices = lean.to_hall(np.vstack([feet, feet + np.array([0, 0, 1.4])]))
    faces = [(at, at + 1, at + panes + 2, at + panes + 1) for at in range(panes)]
    return Mesh(vertices, faces, range(panes))


def mirror_ball(faces):
    """A ball one cell across, of about so many faces, with a pinhole at each pole."""
    rings = round(math.sqrt(faces / 2))
    angles = np.linspace(0.01, math.pi - 0.01, rings + 1)
    vertices, quads = _lathed(np.sin(angles) / 2, (1 - np.cos(angles)) / 2, 2 * rings)
    return Mesh(vertices.round(5), quads, range(len(quads)))


def _lathed(radii, heights, sides):
    turn = np.arange(sides) * math.tau / sides
    x, y = np.outer(radii, np.cos(turn)), np.outer(radii, np.sin(turn))
    vertices = np.column_stack([x.ravel(), y.ravel(), np.repeat(heights, sides)])
    here = np.arange(len(vertices) - sides).reshape(-1, sides)
    beside = np.roll(here, -1, axis=1)
    return vertices, np.dstack([here, beside, beside + sides, here + sides]).reshape(-1, 4).tolist()


def _joined(meshes):
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    faces = [np.add(mesh.faces, start) for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.vstack([mesh.vertices for mesh in meshes]), np.vstack(faces).tolist())
