"""Furniture of glass, lace and leaves, as a designer's materials give it: not yet cut."""

import random
from dataclasses import replace

import numpy as np

from pvpp_addon.model import Mesh, Shape
from pvpp_addon.model.appearance import png
from pvpp_addon.model.appearance.appearance import Appearance
from pvpp_addon.model.appearance.material import Image, Material, Wrap
from pvpp_addon.shapes.catalogue import mesh_of
from pvpp_addon.shapes.clear_faces import with_clear_faces
from tests.sight.crowded import crowded_hall

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
HALVES = np.array([(0, 1, 2), (0, 2, 3)])
SCREEN = np.array([(-0.7, 0, 0), (0.7, 0, 0), (0.7, 0, 1.3), (-0.7, 0, 1.3)])


def cut_out(is_opaque, size=128, **options):
    """A material whose texture is opaque where a function of (u, v) says so."""
    u, v = np.meshgrid(*[(np.arange(size) + 0.5) / size] * 2)
    pixels = np.full((size, size, 4), 255, dtype=np.uint8)
    pixels[..., 3] *= is_opaque(u, v)
    return Material(texture=Image(png.encode(pixels[::-1])), **options)


def leaf(u, v):
    return np.abs(u - 0.5) < 0.4 * np.sin(np.pi * v) * (1 + 0.15 * np.sin(25 * v))


def lace(u, v):
    return np.hypot(u - 0.45, v - 0.55) > 0.2 + 0.05 * np.sin(5 * np.arctan2(v - 0.55, u - 0.45))


def cards(quads, material, uvs=SQUARE):
    """Quads (n, 4, 3) that each show the same UVs."""
    count = len(quads)
    faces = (4 * np.arange(count)[:, None, None] + HALVES).reshape(-1, 3)
    corners = np.tile(np.asarray(uvs)[HALVES], (count, 1, 1))
    look = Appearance(materials=(material,), slots=np.zeros(2 * count), uvs=corners)
    return Shape(Mesh(quads, faces.tolist()), look)


def plant(count, seed=0):
    chance = np.random.default_rng(seed)
    axes = np.linalg.qr(chance.normal(size=(count, 3, 3)))[0][:, :2]
    middles = chance.uniform((-0.35, -0.35, 0.3), (0.35, 0.35, 1.1), (count, 1, 3))
    sizes = chance.uniform(0.25, 0.45, (count, 1, 1))
    return cards(middles + sizes * (SQUARE - 0.5) @ axes, cut_out(leaf))


def glazed(mesh, seed):
    """The mesh with about a third of its faces of glass."""
    slots = (np.random.default_rng(seed).random(len(mesh.faces)) < 0.35)[mesh.triangle_faces]
    look = Appearance(materials=(Material(alpha=0.6), Material(alpha=0.1)), slots=slots)
    triangles = Mesh(mesh.vertices, mesh.triangles.tolist(), np.flatnonzero(mesh.glass).tolist())
    return Shape(triangles, look)


def adopted(shape):
    return with_clear_faces(shape, np.zeros(len(shape.mesh.faces), dtype=np.intp))[0]


def see_through_halls(seed, cut_outs, tumbled=False):
    """A crowded hall as its materials have it, and the same with its clear faces marked.

    All its pieces are partly glass, but with `cut_outs` two are plants and two are lace screens.
    """
    layout = crowded_hall(seed, tumbled)
    shapes = {piece.id: glazed(mesh_of(layout, piece), seed) for piece in layout.furniture}
    if cut_outs:
        chance = random.Random(seed)
        plain = [name for name, shape in shapes.items() if not shape.mesh.mirror_faces]
        for number, name in enumerate(chance.sample(plain, 4)):
            material = cut_out(lace, wrap=chance.choice(list(Wrap)))
            screen = cards([SCREEN], material, SQUARE * chance.uniform(1.2, 3) - 0.3)
            shapes[name] = screen if number % 2 else plant(40, seed + number)
    furniture = tuple(replace(piece, shape=f"own-{piece.id}") for piece in layout.furniture)
    return tuple(
        replace(
            layout, furniture=furniture, shapes={f"own-{k}": make(s) for k, s in shapes.items()}
        )
        for make in (lambda shape: shape, adopted)
    )
