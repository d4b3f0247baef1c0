"""A lighter copy of a model: what goes to the simplifier, and what is made of its answer."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Material, Mesh, Object, Scene

from ...model import Message, Work
from ..exports.second_blender import run_program
from ..pieces.parts import model_parts, shown_objects, surface_key
from ..pieces.traits import set_traits, traits_of
from ..pieces.transforms import set_matrix, world_matrix
from ..render.temporary import temporary_folder, whole_content, write_blocks
from ..scene.scratch import leaving_nothing
from ..scene.snapshot import evaluated
from . import simplifier


@dataclass(frozen=True)
class SimpleMesh:
    """A .blend file of one mesh, and the `session_uid` of the material for each of its slots."""

    content: bytes
    materials: list[int | None]


def simplified(scene: Scene, model: Object, triangles: int) -> Work[SimpleMesh]:
    """All that the model shows, in about so many triangles. Only the first step reads the model."""
    doing = Message("Simplifying “{name}”", name=model.name)
    with temporary_folder() as folder:
        materials = _hand_over(scene, model, triangles, folder)
        result = folder / simplifier.RESULT
        yield from run_program(simplifier.__file__, result, doing, _failed)
        return SimpleMesh(whole_content(result), materials)


def copy_with(scene: Scene, model: Object, simple: SimpleMesh) -> Object:
    """One new object in the model's place, with its materials and traits."""
    data = _loaded(simple.content)
    materials = {material.session_uid: material for material in bpy.data.materials}
    for slot, wanted in enumerate(simple.materials):
        data.materials[slot] = materials.get(wanted or 0)
    copy = bpy.data.objects.new(f"{model.name} simplified", data)
    data.name = copy.name
    scene.collection.objects.link(copy)
    set_matrix(copy, world_matrix(model))
    set_traits(copy, traits_of(model))
    return copy


def _failed(cause: Message) -> Message:
    return Message("Blender could not simplify it: {cause}", cause=cause)


def _hand_over(scene: Scene, model: Object, triangles: int, folder: Path) -> list[int | None]:
    """Writes each surface once, without its materials, and gives those in their new order."""
    numbers: dict[Material | None, int] = {}
    surfaces: dict[object, Mesh] = {}
    slots, places, depsgraph = {}, [], evaluated(scene)
    with leaving_nothing():
        for shown, matrix in shown_objects(model, depsgraph, model_parts(model)):
            own = [slot.material and slot.material.original for slot in shown.material_slots]
            key = surface_key(shown), *own
            if key not in surfaces:
                data = surfaces[key] = bpy.data.meshes.new_from_object(shown)
                for slot in range(len(data.materials)):  # `clear` would also renumber the faces.
                    data.materials[slot] = None
                slots[data.name] = [numbers.setdefault(it, len(numbers)) for it in own or [None]]
            places.append((surfaces[key].name, matrix.tolist()))
        write_blocks(folder / simplifier.SURFACES, set(surfaces.values()))
    materials = [it.session_uid if it else None for it in numbers] if any(numbers) else []
    order = {"slots": slots, "places": places, "materials": len(materials), "triangles": triangles}
    (folder / simplifier.ORDER).write_text(json.dumps(order), encoding="UTF-8")
    return materials


def _loaded(content: bytes) -> Mesh:
    libraries: Any = bpy.data.libraries
    before = set(libraries)
    with temporary_folder() as folder:
        (folder / simplifier.RESULT).write_bytes(content)
        with libraries.load(str(folder / simplifier.RESULT)) as (there, here):
            here.meshes = there.meshes
    data: Mesh = here.meshes[0].copy()  # Only a copy forgets the file that it came from.
    bpy.data.batch_remove([*here.meshes, *(set(libraries) - before)])
    return data
