"""Materials for the paints. Each is made once and found again, so an artist's changes last."""

from enum import StrEnum
from typing import Any

import bpy

from ...shapes.paints import COVER, GLASS, PAINTS, PLAIN, Finish, Paint
from ..cycles_addon import set_for_cycles
from .reading.material import read_material

PAINT_KEY = "pvpp_paint"
MIRROR_KEY = "pvpp_mirror"
SHADE_ATTRIBUTE = "Shade"
# In cells. It parts surfaces that coincide: more than float32 blurs, and no more than a seam.
LIFT = 2e-5

# Every paint glows a little. That stands in for bounced light, which few samples leave noisy.
_AMBIENT = 0.22
_LEAST_SOLID_OPACITY = 0.85


class Visibility(StrEnum):
    """From where a surface shows. Scenery that is cut away never hides the pieces."""

    ALWAYS = ""
    FROM_THE_FRONT = " (one-sided)"
    FROM_BELOW = " (overhead)"


def paint_material(name: str, visibility: Visibility = Visibility.ALWAYS) -> bpy.types.Material:
    """The material of a paint; the plain one for a name that is unknown."""
    name = name if name in PAINTS else PLAIN
    key = name + visibility
    for material in bpy.data.materials:
        if material.get(PAINT_KEY) == key and not was_made_see_through(material):
            return material
    material = bpy.data.materials.new(f"Hall {key}")
    material[PAINT_KEY] = key
    _apply(material, PAINTS[name], visibility)
    return material


def was_made_see_through(material: Any) -> bool:
    """Whether it is a paint of furniture that no longer hides, and so must go on no new piece."""
    paint = PAINTS.get(str(material.get(PAINT_KEY)))
    if paint is None or paint.finish in (Finish.GHOSTLY, Finish.MIRROR):
        return False
    # It is asked of every paint at each reading, so the usual two nodes are checked directly.
    nodes: Any = material.node_tree.nodes if material.node_tree else ()
    if len(nodes) == 2 and nodes[0].type == "BSDF_PRINCIPLED":
        inputs = (socket(nodes[0].inputs, name) for name in ("Alpha", "Transmission Weight"))
        if [each.default_value for each in inputs] == [1, 0]:
            return False
    return read_material(material).is_see_through


def mirror_material() -> bpy.types.Material:
    return paint_material(GLASS)


def cloth_material() -> bpy.types.Material:
    """What takes the place of the glass while the mirror is covered."""
    return paint_material(COVER)


def node_tree_of(owner: Any) -> Any:
    """The emptied node tree of a new material or world."""
    if owner.node_tree is None:  # Blender 5 makes one at once, and warns of `use_nodes`.
        owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return owner.node_tree


def socket(sockets: Any, identifier: str) -> Any:
    """A node's socket by identifier, as names are translated and indexes move between versions."""
    return next(each for each in sockets if each.identifier == identifier)


def _apply(material: bpy.types.Material, paint: Paint, visibility: Visibility) -> None:
    _apply_in_solid_shading(material, paint)
    set_for_cycles(material, emission_sampling="NONE")
    tree = node_tree_of(material)
    surface = _principled(tree, paint)
    if paint.finish is Finish.MIRROR:
        material[MIRROR_KEY] = True
        surface = _dull_behind(tree, surface)
    if paint.finish is Finish.GHOSTLY:
        material.surface_render_method = "BLENDED"
        material.use_backface_culling = True
        surface = _clear_where(tree, _is_stray_ray(tree), surface)
    if visibility is Visibility.FROM_THE_FRONT:
        material.use_backface_culling = True
        surface = _clear_where(tree, _read(tree, "ShaderNodeNewGeometry", "Backfacing"), surface)
    if visibility is Visibility.FROM_BELOW:
        surface = _clear_where(tree, _is_seen_from_above(tree), surface)
    output = add_node(tree, "ShaderNodeOutputMaterial", (550, 0))
    tree.links.new(surface, socket(output.inputs, "Surface"))
    if paint.finish is Finish.MIRROR:
        material.displacement_method = "DISPLACEMENT"
        tree.links.new(_lift(tree), socket(output.inputs, "Displacement"))


def _apply_in_solid_shading(material: bpy.types.Material, paint: Paint) -> None:
    """Sets the viewport colour, brighter: Solid shading is dim, and muddies translucent paint."""
    gain = 2.1 if paint.opacity < 1 else min(1.45, 1 / max(paint.linear))
    red, green, blue = (gain * channel for channel in paint.linear)
    material.diffuse_color = (red, green, blue, max(paint.opacity, _LEAST_SOLID_OPACITY))
    shiny = paint.finish in (Finish.SATIN, Finish.MIRROR, Finish.GHOSTLY)
    material.roughness, material.specular_intensity = 0.4, 0.5 if shiny else 0.0


def _principled(tree: Any, paint: Paint) -> Any:
    colour, black = (*paint.linear, 1.0), (0.0, 0.0, 0.0, 1.0)
    matt = {
        "Base Color": colour,
        "Roughness": 1.0,
        "Specular IOR Level": 0.0,
        "Emission Color": colour,
        "Emission Strength": _AMBIENT,
        "Alpha": paint.opacity,
    }
    luminous = {"Base Color": black, "Emission Strength": 1.0}
    differences: dict[Finish, dict[str, Any]] = {
        Finish.MATT: {},
        Finish.SATIN: {"Roughness": 0.5, "Specular IOR Level": 0.3},
        Finish.LUMINOUS: luminous,
        Finish.SHADED: luminous,
        Finish.GHOSTLY: luminous,
        Finish.MIRROR: {"Metallic": 1.0, "Roughness": 0.0, "Emission Strength": 0.0},
    }
    node = add_node(tree, "ShaderNodeBsdfPrincipled", (0, 0))
    for identifier, value in (matt | differences[paint.finish]).items():
        socket(node.inputs, identifier).default_value = value
    if paint.finish is Finish.SHADED:
        shade = add_node(tree, "ShaderNodeAttribute", (-250, -200))
        shade.attribute_name = SHADE_ATTRIBUTE
        tree.links.new(socket(shade.outputs, "Fac"), socket(node.inputs, "Emission Strength"))
    if paint.finish is Finish.GHOSTLY:
        tree.links.new(_glow(tree), socket(node.inputs, "Emission Strength"))
    return node.outputs[0]


def _glow(tree: Any) -> Any:
    """A ghost's emission, brightest at the rim. Lit by lamps, it would be grainy at few samples."""
    edgewise = add_node(tree, "ShaderNodeLayerWeight", (-450, -200))
    glow = math_node(tree, "MULTIPLY_ADD", socket(edgewise.outputs, "Facing"), 1.0, 0.7)
    glow.node.location = (-225, -200)
    return glow


def _dull_behind(tree: Any, glass: Any) -> Any:
    """A shader that is glass on the front of a face, and plain paint on the back."""
    dull = add_node(tree, "ShaderNodeBsdfDiffuse", (0, -450))
    socket(dull.inputs, "Color").default_value = (*PAINTS[PLAIN].linear, 1.0)
    return _mixed(tree, _read(tree, "ShaderNodeNewGeometry", "Backfacing"), glass, dull.outputs[0])


def _lift(tree: Any) -> Any:
    """A displacement that lifts glass off a backing in its plane. It moves only in renders."""
    lift = add_node(tree, "ShaderNodeDisplacement", (325, -250))
    for identifier, value in {"Height": 1.0, "Midlevel": 0.0, "Scale": LIFT}.items():
        socket(lift.inputs, identifier).default_value = value
    geometry = add_node(tree, "ShaderNodeNewGeometry", (0, -650))
    tree.links.new(socket(geometry.outputs, "True Normal"), socket(lift.inputs, "Normal"))
    return lift.outputs[0]


def _is_stray_ray(tree: Any) -> Any:
    """True unless a ray is the camera's, or mirrored once: no glow or shadow betrays a ghost."""
    path = add_node(tree, "ShaderNodeLightPath", (-450, 450))
    rays = [socket(path.outputs, kind) for kind in ("Is Camera Ray", "Is Singular Ray")]
    too_far = math_node(tree, "GREATER_THAN", socket(path.outputs, "Ray Depth"), 1.5, x=-450)
    is_stray = math_node(tree, "LESS_THAN", math_node(tree, "MAXIMUM", *rays, x=-225), 0.5)
    return math_node(tree, "MAXIMUM", is_stray, too_far, x=160)


def _is_seen_from_above(tree: Any) -> Any:
    parts = add_node(tree, "ShaderNodeSeparateXYZ", (-225, 250))
    tree.links.new(_read(tree, "ShaderNodeNewGeometry", "Incoming"), parts.inputs[0])
    return math_node(tree, "GREATER_THAN", socket(parts.outputs, "Z"), 0.0)


def _clear_where(tree: Any, condition: Any, surface: Any) -> Any:
    clear = add_node(tree, "ShaderNodeBsdfTransparent", (0, -450))
    return _mixed(tree, condition, surface, clear.outputs[0])


def _mixed(tree: Any, condition: Any, usual: Any, otherwise: Any) -> Any:
    mix = add_node(tree, "ShaderNodeMixShader", (325, 0))
    for source, target in zip((condition, usual, otherwise), mix.inputs, strict=True):
        tree.links.new(source, target)
    return mix.outputs[0]


def math_node(tree: Any, operation: str, *operands: Any, x: int = 0) -> Any:
    node = add_node(tree, "ShaderNodeMath", (x, 250))
    node.operation = operation
    for operand, target in zip(operands, node.inputs, strict=False):
        if isinstance(operand, float):
            target.default_value = operand
        else:
            tree.links.new(operand, target)
    return node.outputs[0]


def _read(tree: Any, kind: str, identifier: str) -> Any:
    return socket(add_node(tree, kind, (-450, 450)).outputs, identifier)


def add_node(tree: Any, kind: str, location: tuple[int, int]) -> Any:
    node = tree.nodes.new(kind)
    node.location = location
    return node
