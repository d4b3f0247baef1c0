"""A Blender material as a `Material` of ours, with what a mesh must supply for it."""

from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from ....model import Floats, Material, Point, as_point
from ....model.appearance.material import Wrap
from ..images import our_image
from .links import Socket, active_node, tree_key
from .shaders import CLEAR, Shading, shading_of
from .signal import Signal, same_size
from .values import Mapping, ValueReader

_DECIMALS = 4
_MOST_KEPT = 64


@dataclass(frozen=True)
class ReadMaterial:
    """A material as it was read. It `is_reduced` if it does not look quite as it did."""

    material: Material
    mapping: Mapping = field(default_factory=Mapping)
    colour_layer: str = ""
    is_reduced: bool = False
    #: Whether a render of the user's own material might show anything behind it.
    is_see_through: bool = False


_recent: dict[object, ReadMaterial] = {}


def material_key(material: Any) -> object:
    """A value that changes with anything that `read_material` looks at, and is far quicker."""
    if _has_nodes(material):
        return tree_key(material.node_tree)
    return *material.diffuse_color[:3], material.roughness, material.metallic


def read_material(material: Any) -> ReadMaterial:
    key = material_key(material)
    _recent[key] = _recent.pop(key) if key in _recent else _read(material)
    for oldest in list(_recent)[:-_MOST_KEPT]:
        del _recent[oldest]
    return _recent[key]


def _has_nodes(material: Any) -> bool:
    return material.node_tree is not None and (bpy.app.version >= (5, 0) or material.use_nodes)


def _read(material: Any) -> ReadMaterial:
    reader = ValueReader()
    surface = _surface(material, reader)
    mapping = reader.mapping or Mapping()
    colour, alpha, glow = surface.colour, surface.alpha, surface.emission
    texture = glow_texture = None
    if colour.texels is not None or alpha.texels is not None:
        colours, alphas = same_size(_texels(colour), _texels(alpha))
        texture = our_image(colours, alphas[..., 0])
    brightest = max(float(_texels(glow).max()), 1.0)
    if glow.texels is not None and glow.factor.any():
        glow_texture = our_image(glow.texels / brightest, np.ones(glow.texels.shape[:2]))
    kept = Material(
        _rounded(colour.factor.clip(0, 1)),
        _fraction(alpha.factor[0]),
        roughness=_fraction(surface.roughness),
        metal=_fraction(surface.metal),
        specular=_fraction(surface.specular),
        emission=_rounded((glow.factor * brightest).clip(0, 1e6)),
        texture=texture,
        emission_texture=glow_texture,
        wrap=Wrap(mapping.extension.lower()),
        pixelated=mapping.is_pixelated,
        vertex_colours=colour.vertex_colours,
    )
    is_reduced = reader.is_reduced or alpha.vertex_colours or glow.vertex_colours
    is_see_through = reader.may_let_through or kept.is_see_through
    return ReadMaterial(kept, mapping, reader.colour_layer, is_reduced, is_see_through)


def _surface(material: Any, reader: ValueReader) -> Shading:
    if not _has_nodes(material):
        colour, specular = Signal.of(material.diffuse_color[:3]), material.specular_intensity
        return Shading(
            colour, roughness=material.roughness, metal=material.metallic, specular=specular
        )
    output = active_node(material.node_tree, "OUTPUT_MATERIAL")
    if output is None:
        return Shading()
    surface, volume, displacement = output.inputs[:3]
    reader.is_reduced = volume.is_linked or displacement.is_linked
    return (
        CLEAR if volume.is_linked and not surface.is_linked else shading_of(Socket(surface), reader)
    )


def _texels(signal: Signal) -> Floats:
    return np.ones((1, 1, 3)) if signal.texels is None else signal.texels


def _rounded(values: Floats) -> Point:
    return as_point(values.round(_DECIMALS) + 0.0)


def _fraction(value: float) -> float:
    return round(min(max(float(value), 0.0), 1.0), _DECIMALS)
