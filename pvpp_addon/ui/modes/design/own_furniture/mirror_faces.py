"""Marking faces as mirror, and showing which way they reflect."""

import bmesh
import numpy as np
from bpy.props import BoolProperty
from bpy.types import Context, Material, Object

from .....blender.appearance.materials import mirror_material
from .....blender.pieces.cloth import cover, is_glass
from .....blender.scene.snapshot import HallSnapshot
from .....blender.scene.tags import ID
from .....model import Message
from .....shapes.catalogue import mesh_of
from ....core import watch
from ....overlay.sketch import GLASS, Sketch
from ...solve.symbols import pose_shown
from .edited_faces import FaceCommand, edited_objects, furniture_of, with_selected_faces

_MOST_ARROWS = 24
_ARROW = 0.5


def edited_furniture(context: Context) -> Object | None:
    """A piece of furniture that is in Edit Mode, or has a part that is."""
    return next(map(furniture_of, edited_objects(context)), None)


class PVPP_OT_mark_mirror(FaceCommand):
    """Make the selected faces reflect on their front, or stop reflecting"""

    bl_idname, bl_label = "pvpp.mark_mirror", "Mark as Mirror"

    clear: BoolProperty(name="Clear", description="Stop them reflecting", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        for obj in with_selected_faces(context):
            self._mark(obj)
            cover(obj, watch.required(context).layout.covered_mirror)

    def _mark(self, obj: Object) -> None:
        if not obj.material_slots:
            _slot(obj, None)  # The other faces are in the first slot, so it must not be glass.
        slot = _slot(obj, None if self.clear else mirror_material())
        glass = {each.slot_index for each in obj.material_slots if is_glass(each.material)}
        for face in bmesh.from_edit_mesh(obj.data).faces:  # type: ignore[arg-type]
            if face.select and (face.material_index in glass) == self.clear:
                face.material_index = slot
                face.smooth = False  # Glass must be flat to reflect as sight says.
        bmesh.update_edit_mesh(obj.data)  # type: ignore[arg-type]


def _slot(obj: Object, glass: Material | None) -> int:
    """The first slot that is glass, or with None the first that is not. It is added if need be."""
    for slot in obj.material_slots:
        if is_glass(slot.material) == (glass is not None):
            return slot.slot_index
    obj.data.materials.append(glass)  # type: ignore[union-attr]
    return len(obj.material_slots) - 1


def show_reflecting_sides(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    obj, layout = edited_furniture(context), snapshot.layout
    for piece in (each for each in layout.furniture if obj and each.id == obj.get(ID)):
        mesh = mesh_of(layout, piece)
        glass = mesh.triangles[mesh.glass][:_MOST_ARROWS]
        for number, corners in enumerate(pose_shown(layout, piece).to_hall(mesh.vertices[glass])):
            normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
            start = corners.mean(axis=0)
            end = start + normal * _ARROW / max(float(np.linalg.norm(normal)), 1e-12)
            sketch.line([start, end], GLASS, 3)
            if number == 0:
                sketch.label(end, Message("Reflects this way"), GLASS)
