"""New objects that show what the viewport shows of one of the user's, with nothing left to run."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, Material, Object

from ....shapes.paints import PLAIN
from ...appearance.materials import MIRROR_KEY, paint_material
from ...own_models.backup import BACKED_UP
from ...pieces.cloth import is_glass
from ...pieces.mesh_arrays import glass_faces
from ...pieces.parts import is_plain, label_parts, shown_objects, surface_key
from ...pieces.transforms import set_matrix
from ...scene.tags import ROLE, Role, properties_of

# Settings that change how a surface is lit or painted, but never what it hides or whether it shows.
_SHADING = ("color", "pass_index", "visible_shadow", "visible_diffuse", "lock_rotation")
_VISIBILITY = (
    *("hide_render", "visible_camera", "visible_glossy", "visible_transmission"),
    *("visible_volume_scatter", "is_holdout", "is_shadow_catcher"),
)


def frozen_decor(decor: Object, depsgraph: Depsgraph) -> list[Object]:
    """A still copy of a decor object, then a child for each instance."""
    made = _rebuilt(decor, depsgraph, (*_SHADING, *_VISIBILITY))
    made[0].hide_render |= len(made) > 1 and not decor.show_instancer_for_render
    return made


def frozen_piece(piece: Object, depsgraph: Depsgraph) -> list[Object]:
    """A still copy of a piece, which shows every ray just the surface that sight judges.

    Only harmless settings are taken over, so one that a later Blender adds can't spoil a picture.
    """
    made = _rebuilt(piece, depsgraph, _SHADING)
    label_parts(made[0], made[1:])
    for obj in made:
        _flatten_glass(obj)
        _paint_bare_faces(obj)
        for slot in obj.material_slots:
            if (material := slot.material) and _moves_its_surface(material):
                slot.link, slot.material = "OBJECT", material.copy()
                slot.material.displacement_method = "BUMP"
        if piece[ROLE] == Role.GHOST:  # Whatever its material, no shadow or glow betrays it.
            obj.visible_shadow = obj.visible_diffuse = False
    return made


def _rebuilt(source: Object, depsgraph: Depsgraph, settings: tuple[str, ...]) -> list[Object]:
    made: list[Object] = []
    meshes: dict[tuple[int, int], Any] = {}  # Instances go on sharing theirs.
    if source.type != "MESH" and not any(True for _ in shown_objects(source, depsgraph)):
        made.append(bpy.data.objects.new(source.name, None))
    for shown, matrix in shown_objects(source, depsgraph):
        if not made and not np.allclose(matrix, np.eye(4), atol=1e-5):
            made.append(bpy.data.objects.new(source.name, None))
        key = surface_key(shown)
        if key not in meshes:
            is_shared = not shown.is_evaluated and is_plain(shown)
            meshes[key] = shown.data if is_shared else bpy.data.meshes.new_from_object(shown)
        obj = bpy.data.objects.new(source.name, meshes[key])
        for ours, theirs in zip(obj.material_slots, shown.material_slots, strict=False):
            if theirs.link == "OBJECT" and theirs.material:
                ours.link, ours.material = "OBJECT", theirs.material.original
        if made:
            obj.parent = made[0]
            set_matrix(obj, matrix)
        made.append(obj)
    for obj in made:
        for name in settings:
            setattr(obj, name, getattr(source, name))
    for name, value in properties_of(source).items():
        if not hasattr(value, "to_dict"):  # Groups hold the settings of add-ons, such as Cycles.
            made[0][name] = value
    made[0].pop(BACKED_UP, None)  # That backup is of another hierarchy.
    return made


def _moves_its_surface(material: Material) -> bool:
    """Whether a material truly displaces. Our glass doesn't count: it only clears its backing."""
    return material.displacement_method != "BUMP" and not material.get(MIRROR_KEY)


def _paint_bare_faces(obj: Object) -> None:
    """Gives faces without a material the plain paint, as they have when opened from a file."""
    if isinstance(obj.data, bpy.types.Mesh) and not obj.material_slots:
        obj.data = data = obj.data.copy()
        data.materials.append(None)
    for slot in obj.material_slots:
        if slot.material is None:
            slot.link, slot.material = "OBJECT", paint_material(PLAIN)


def _flatten_glass(obj: Object) -> None:
    """Shades the glass flat. Smooth shading would bend a reflection away from sight's."""
    data, slots = obj.data, np.array([is_glass(slot.material) for slot in obj.material_slots])
    if not isinstance(data, bpy.types.Mesh) or not slots.any():
        return
    normals = np.empty((len(data.loops), 3), dtype=np.float32)
    data.corner_normals.foreach_get("vector", normals.ravel())
    flat = normals.copy()
    for face in (data.polygons[index] for index in np.flatnonzero(glass_faces(data, slots))):
        flat[face.loop_start : face.loop_start + face.loop_total] = face.normal
    if not np.allclose(flat, normals, atol=1e-4):
        obj.data = data = data.copy()
        for index in np.flatnonzero(glass_faces(data, slots)).tolist():
            data.polygons[index].use_smooth = False
        data.normals_split_custom_set(flat.tolist())
