"""Furniture fades while a ghost is held, so that the ghost shows under and inside it."""

import bpy
from bpy.types import Context, Material

from ...blender.pieces.parts import may_instance, members_of
from ...blender.pointers import scene_of
from ...blender.scene.tags import Role, hall_root, local_object, members
from ..core import viewport
from ..core.session import session

_OPACITY = 0.4


def fade(context: Context) -> None:
    """Make the furniture see-through in the viewport, or wires where opacity would not show."""
    area = viewport.view_area(context)
    shading = viewport.space_of(area).shading if area else None
    shows_opacity = shading is None or (
        shading.type == "SOLID" and shading.color_type in ("MATERIAL", "TEXTURE")
    )
    pieces = members(scene_of(context), hall_root(scene_of(context)), Role.FURNITURE)
    for obj in (member for piece in pieces for member in members_of(piece)):
        # An instance's materials are not in its maker's slots.
        materials = [] if may_instance(obj) else [slot.material for slot in obj.material_slots]
        if shows_opacity and materials and all(m and not m.library for m in materials):
            for material in filter(None, materials):
                opacity = session.opacities.setdefault(material.name, material.diffuse_color[3])
                material.diffuse_color[3] = min(opacity, _OPACITY)
        elif obj.library is None:
            session.display_types.setdefault(obj.name, obj.display_type)
            obj.display_type = "WIRE"


def restore() -> None:
    while session.opacities:
        name, opacity = session.opacities.popitem()
        material: Material | None = bpy.data.materials.get((name, None))
        if material:
            material.diffuse_color[3] = opacity
    while session.display_types:
        name, display_type = session.display_types.popitem()
        if obj := local_object(name):
            obj.display_type = display_type
