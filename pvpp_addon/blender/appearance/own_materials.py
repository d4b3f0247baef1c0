"""Blender materials for a designer's shape. They show what sight says: clear, or else opaque."""

from typing import Any

import bpy
import numpy as np

from ...model import Image, Material, Point
from ...model.appearance.material import from_srgb
from .images import blender_image
from .materials import add_node, math_node, node_tree_of, socket

COLOUR_LAYER = "Colour"
_MOST_CLEAR_ALPHA = 0.3  # A ghost still shows plainly through the two sides of a box.


def own_material(look: Material, name: str, *, is_clear: bool) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    tree = node_tree_of(material)
    texture = look.texture and _texture(tree, look, look.texture, 200)
    colours = [texture.outputs[0]] if texture else []
    if look.vertex_colours:
        layer = add_node(tree, "ShaderNodeVertexColor", (-700, 350))
        layer.layer_name = COLOUR_LAYER
        colours.append(layer.outputs[0])
    glows = [_texture(tree, look, it, -300).outputs[0] for it in [look.emission_texture] if it]
    strength = max(look.emission)
    alpha: Any = min(look.alpha, _MOST_CLEAR_ALPHA) if is_clear else 1.0
    material.diffuse_color = (*_mean_colour(look), max(alpha, 0.1))
    material.roughness, material.metallic = look.roughness, look.metal
    if is_clear:
        material.surface_render_method = "BLENDED"
    if is_clear and texture:
        faded = math_node(tree, "MULTIPLY", texture.outputs[1], look.alpha, x=-400)
        alpha = math_node(tree, "MINIMUM", faded, _MOST_CLEAR_ALPHA, x=-200)
    red, green, blue = (channel / (strength or 1) for channel in look.emission)
    shader = add_node(tree, "ShaderNodeBsdfPrincipled", (0, 0))
    for identifier, value in {
        "Base Color": _product(tree, look.colour, colours),
        "Alpha": alpha,
        "Roughness": look.roughness,
        "Metallic": look.metal,
        "Specular IOR Level": look.specular,
        "Emission Color": _product(tree, (red, green, blue), glows),
        "Emission Strength": strength,
    }.items():
        _feed(tree, socket(shader.inputs, identifier), value)
    tree.links.new(
        shader.outputs[0], add_node(tree, "ShaderNodeOutputMaterial", (300, 0)).inputs[0]
    )
    tree.nodes.active = texture or shader  # Solid shading shows the active image.
    return material


def _texture(tree: Any, look: Material, image: Image, y: int) -> Any:
    node = add_node(tree, "ShaderNodeTexImage", (-800, y))
    node.image, node.extension = blender_image(image), look.wrap.upper()
    node.interpolation = "Closest" if look.pixelated else "Linear"
    return node


def _product(tree: Any, colour: Point, outputs: list[Any]) -> Any:
    """A colour times these outputs, with no node for a white one."""
    result, *others = outputs if outputs and min(colour) == 1 else [*outputs, (*colour, 1.0)]
    for other in others:
        node = add_node(tree, "ShaderNodeMix", (-400, 0))
        node.data_type, node.blend_type = "RGBA", "MULTIPLY"
        for identifier, value in {"Factor_Float": 1.0, "A_Color": result, "B_Color": other}.items():
            _feed(tree, socket(node.inputs, identifier), value)
        result = socket(node.outputs, "Result_Color")
    return result


def _feed(tree: Any, target: Any, value: Any) -> None:
    if isinstance(value, bpy.types.NodeSocket):
        tree.links.new(value, target)
    else:
        target.default_value = value


def _mean_colour(look: Material) -> list[float]:
    texels = look.texture.pixels[::8, ::8, :3] / 255 if look.texture else np.ones((1, 1, 3))
    return list((from_srgb(texels).mean(axis=(0, 1)) * look.colour).tolist())
