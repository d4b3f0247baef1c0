"""Kits of home-made furniture, for the generator."""

from dataclasses import replace

from pvpp_addon.model import Furniture, Layout, Mesh, Shape, Traits
from tests.puzzle.drafts import box, joined


def block(width, depth, height, x=0.0, y=0.0):
    return box((x - width / 2, y - depth / 2, 0), (x + width / 2, y + depth / 2, height))


def glass(mesh):
    return Mesh(mesh.vertices, mesh.faces, clear_faces=range(len(mesh.faces)))


def kit(**shapes):
    shapes = {key: each if isinstance(each, Shape) else Shape(each) for key, each in shapes.items()}
    return Layout(tuple(Furniture(key, key) for key in shapes), shapes=shapes)


def _piece(name, mesh, turns, solid=True):
    shape = Shape.painted(mesh.vertices, mesh.faces, ["#804020"] * len(mesh.faces))
    return replace(shape, traits=Traits(name, "Zoé, CC0", turns, solid))


HOME_MADE = kit(
    crate=_piece("Crate", block(0.9, 0.9, 0.8), turns=1),
    chest=_piece("Chest", block(1.9, 0.9, 0.85), turns=2),
    slab=_piece("Slab", block(0.9, 0.25, 1.05), turns=2),
    throne=_piece("Throne", joined(block(0.9, 0.8, 0.4), block(0.9, 0.2, 1.2, y=0.3)), turns=4),
    screen=_piece("Screen", block(0.9, 0.08, 1.3, y=0.42), turns=4, solid=False),
)
