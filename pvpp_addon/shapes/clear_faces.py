"""Which faces of a designer's shape are clear, from its materials and the designer's word."""

from dataclasses import replace
from enum import IntEnum

import numpy as np

from ..model import Ints, Mesh, Shape
from ..model.appearance.material import LEAST_HIDING_ALPHA


class Ruling(IntEnum):
    """What the designer says of a face. Meshes in .blend files store these numbers."""

    AUTOMATIC = 0
    CLEAR = 1
    OPAQUE = 2


def with_clear_faces(shape: Shape, rulings: Ints) -> Shape:
    """The shape, all of triangles and with a `Ruling` for each, with its clear faces marked."""
    mesh, look = shape.mesh, shape.appearance
    faint = [slot for slot, each in enumerate(look.materials) if each.alpha < LEAST_HIDING_ALPHA]
    by_material = np.isin(look.slots, faint) if look.materials else False
    clear = (
        np.where(rulings == Ruling.AUTOMATIC, by_material, rulings == Ruling.CLEAR) & ~mesh.glass
    )
    if not clear.any():
        return shape
    marked = Mesh(mesh.vertices, mesh.faces, mesh.mirror_faces, np.flatnonzero(clear).tolist())
    return replace(shape, mesh=marked)
