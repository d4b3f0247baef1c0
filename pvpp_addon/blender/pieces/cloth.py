"""Mirror glass, and the cloth that covers it."""

from bpy.types import Material, Object

from ..appearance.materials import MIRROR_KEY, cloth_material
from .parts import members_of

_CLOTH = "pvpp_covers_mirror"
UNDER_CLOTH = "pvpp_under_cloth"


def is_glass(material: Material | None) -> bool:
    """Whether a material is glass, covered or not. The layout says whether it reflects."""
    return material is not None and bool(material.get(MIRROR_KEY) or material.get(_CLOTH))


def cover(piece: Object, covered: bool) -> None:
    """Covers or uncovers the glass of a piece and of its parts."""
    for member in members_of(piece):
        _cover(member, covered)


def _cover(obj: Object, covered: bool) -> None:
    """The cloth goes in the object's slots, so its mesh is unchanged."""
    for slot in obj.material_slots:
        material, key = slot.material, f"{UNDER_CLOTH}_{slot.slot_index}"
        if material is None:
            continue
        if covered and material.get(MIRROR_KEY):
            if slot.link == "OBJECT":
                obj[key] = material
            cloth = cloth_material()
            cloth[_CLOTH] = True
            slot.link, slot.material = "OBJECT", cloth
        elif not covered and material.get(_CLOTH):
            slot.material = obj.pop(key, None)
            slot.link = "OBJECT" if slot.material else "DATA"
