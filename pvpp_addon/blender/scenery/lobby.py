"""The scenery and the lights round the pieces."""

from functools import cache
from typing import Any

import bpy

from ...model import CENTRE, Point, Shape
from ...shapes.lobby.corners import lamp_lights, standard_lamps
from ...shapes.lobby.floor import floor, trays
from ...shapes.lobby.sides import reach_of
from ...shapes.lobby.upper_storey import CHANDELIER_HEIGHT, chandelier, upper_storey
from ...shapes.lobby.walls import walls
from ...shapes.shape_set import ShapeSet
from ..appearance.materials import Visibility, node_tree_of, socket
from ..appearance.meshes import mesh_data
from ..cycles_addon import set_for_cycles
from ..scene.tags import ID, ROLE, Role

WORLD_KEY = "pvpp_world"
# The parts that would come between the user and the pieces in Solid shading.
OVERHEAD = ("upper-storey", "chandelier")
_NIGHT = (0.012, 0.017, 0.045)
_LAMPLIGHT = (1.0, 0.82, 0.6)
_CHANDELIER_LIGHT = (1.0, 0.9, 0.76)
_CHANDELIER_BULB = (*CENTRE[:2], CHANDELIER_HEIGHT + 0.6)


def build_scenery(
    collection: bpy.types.Collection, root: bpy.types.Object, shape_set: ShapeSet
) -> list[bpy.types.Object]:
    """Adds the scenery and the lights to the collection, as children of the root."""
    reach = reach_of(shape_set.keyhole)
    scenery = [_scenery(*part) for part in scenery_parts(shape_set)]
    scenery.append(_light("chandelier", _CHANDELIER_BULB, _CHANDELIER_LIGHT, 330))
    for number, bulb in enumerate(lamp_lights(reach), 1):
        scenery.append(_light(f"lamp-{number}", bulb, _LAMPLIGHT, 95))
    for item in scenery:
        item.parent = root
        collection.objects.link(item)
    return scenery


def show_overhead(root: bpy.types.Object, shown: bool) -> None:
    """Shows or hides the overhead scenery in viewports. A look through the keyhole needs it."""
    for item in root.children:
        if item.get(ROLE) == Role.SCENERY and str(item.get(ID)) in OVERHEAD:
            item.hide_viewport = not shown


def night_world() -> bpy.types.World:
    """The sky behind the hall. It is made once and found again, like the materials."""
    for world in bpy.data.worlds:
        if world.get(WORLD_KEY):
            return world
    world = bpy.data.worlds.new("Hall night")
    world[WORLD_KEY] = True
    world.color = _NIGHT
    tree = node_tree_of(world)
    sky, output = tree.nodes.new("ShaderNodeBackground"), tree.nodes.new("ShaderNodeOutputWorld")
    output.location = (250, 0)
    socket(sky.inputs, "Color").default_value = (*_NIGHT, 1.0)
    tree.links.new(sky.outputs[0], socket(output.inputs, "Surface"))
    return world


def scenery_parts(shape_set: ShapeSet) -> tuple[tuple[str, Shape, Visibility], ...]:
    return _parts(reach_of(shape_set.keyhole))


@cache
def _parts(reach: float) -> tuple[tuple[str, Shape, Visibility], ...]:
    return (
        ("floor", floor(reach), Visibility.ALWAYS),
        ("trays", trays(), Visibility.ALWAYS),
        ("walls", walls(reach), Visibility.FROM_THE_FRONT),
        ("lamps", standard_lamps(reach), Visibility.ALWAYS),
        ("upper-storey", upper_storey(reach), Visibility.FROM_THE_FRONT),
        ("chandelier", chandelier(reach), Visibility.FROM_BELOW),
    )


def _scenery(part: str, shape: Shape, visibility: Visibility) -> bpy.types.Object:
    name = part.replace("-", " ").title()
    item = _new_object(name, mesh_data(shape, name, visibility), Role.SCENERY, part)
    item.hide_select = True  # A click that misses a piece should not pick up the floor.
    item.hide_viewport = part in OVERHEAD
    # Its shadows and bounced light would add more grain than depth.
    item.visible_shadow = item.visible_diffuse = False
    return item


def _light(part: str, location: Point, colour: Point, watts: float) -> bpy.types.Object:
    name = f"{part.replace('-', ' ').title()} Light"
    light: Any = bpy.data.lights.new(name, "POINT")
    light.color, light.energy, light.shadow_soft_size = colour, watts, 0.12
    set_for_cycles(light, use_multiple_importance_sampling=False)  # Or it would show in the mirror.
    item = _new_object(name, light, Role.LIGHT, f"{part}-light")
    item.location = location
    return item


def _new_object(name: str, data: Any, role: Role, part: str) -> bpy.types.Object:
    item = bpy.data.objects.new(name, data)
    item[ROLE], item[ID] = role.value, part
    return item
