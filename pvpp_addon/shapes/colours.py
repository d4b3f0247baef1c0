"""The unlit colours of a shape's surface, for pictures that Blender doesn't render."""

from dataclasses import replace

import numpy as np

from ..model import Floats, Ints, Shape
from ..model.appearance.material import to_srgb
from .paints import GLASS, PAINTS, PLAIN


def colours_at(shape: Shape, triangles: Ints, weights: Floats) -> Floats:
    """The sRGB colours of points, each given as a triangle and the weights of its three corners."""
    mesh, look = shape.mesh, shape.appearance
    faces = mesh.triangle_faces[triangles]
    names = (look.paints[face] if look.paints else PLAIN for face in faces.tolist())
    colours = np.array([PAINTS.get(name, PAINTS[PLAIN]).srgb for name in names]).reshape(-1, 3)

    def blended(values: Floats, chosen: Ints) -> Floats:
        corners = values[mesh.triangle_corners[triangles[chosen]]]
        blend: Floats = (corners * weights[chosen, :, None]).sum(axis=1)
        return blend

    for slot, material in enumerate(look.materials):
        chosen = np.flatnonzero(look.slots[faces] == slot)
        uvs = blended(look.uvs, chosen) if len(look.uvs) else np.zeros((len(chosen), 2))
        linear = material.at(uvs)[:, :3]
        if material.vertex_colours and len(look.colours):
            linear *= blended(look.colours, chosen)
        glow = replace(material, colour=material.emission, texture=material.emission_texture)
        colours[chosen] = to_srgb(linear + glow.at(uvs)[:, :3])
    colours[mesh.glass[triangles]] = PAINTS[GLASS].srgb
    return colours
