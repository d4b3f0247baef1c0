"""Showing which faces are clear, and overruling that."""

from functools import lru_cache

import bmesh
import numpy as np
from bpy.props import EnumProperty
from bpy.types import Context, Object, UILayout

from .....blender.pieces.look import RULINGS
from .....blender.scene.snapshot import HallSnapshot
from .....blender.scene.tags import ID
from .....geometry.structure import unit
from .....model import Floats, Mesh, Message, Pose, PvppError
from .....shapes.catalogue import mesh_of
from .....shapes.clear_faces import Ruling
from ....core.panel import HallPanel, Order
from ....core.text import paragraph
from ....overlay.sketch import CLEAR, Sketch, faded
from ...solve.symbols import pose_shown
from .edited_faces import FaceCommand, edited_objects, furniture_of, with_selected_faces

_OFF_SURFACE = 0.003  # In cells. A tint that lay in the face would flicker.
_TINT = faded(CLEAR, 0.25)


class PVPP_OT_mark_clear(FaceCommand):
    """Say whether the selected faces hide a ghost, whatever their material"""

    bl_idname, bl_label = "pvpp.mark_clear", "Mark Clear Faces"

    ruling: EnumProperty(
        name="Faces",
        items=[
            ("CLEAR", "See-Through", "They hide nothing"),
            ("OPAQUE", "Opaque", "They hide what is behind them"),
            ("AUTOMATIC", "Automatic", "They hide where their material is at least half opaque"),
        ],
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        objects = with_selected_faces(context)
        for obj in objects:
            _check_attribute(obj)
        for obj in objects:
            edited = bmesh.from_edit_mesh(obj.data)  # type: ignore[arg-type]
            layers = edited.faces.layers.int
            layer = layers.get(RULINGS) or layers.new(RULINGS)
            for face in edited.faces:
                if face.select:
                    face[layer] = Ruling[self.ruling].value
            bmesh.update_edit_mesh(obj.data)  # type: ignore[arg-type]


def _check_attribute(obj: Object) -> None:
    found = obj.data.attributes.get(RULINGS)  # type: ignore[union-attr]
    if found and (found.domain, found.data_type) != ("FACE", "INT"):
        raise PvppError(
            Message("The mesh has another attribute called {name}: rename it first", name=RULINGS)
        )


class PVPP_PT_clear_faces(HallPanel):
    bl_label, bl_order = "Clear Faces", Order.NEXT_STEP

    @classmethod
    def has_content(cls, context: Context) -> bool:
        return bool(edited_objects(context))

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        paragraph(
            layout, context, Message("Tinted faces hide nothing. Select faces to change that.")
        )
        column, mark = layout.column(align=True), PVPP_OT_mark_clear.bl_idname
        column.operator(mark, text="See-Through", icon="HIDE_OFF").ruling = "CLEAR"
        column.operator(mark, text="Opaque", icon="HIDE_ON").ruling = "OPAQUE"
        column.operator(mark, text="Automatic", icon="MATERIAL").ruling = "AUTOMATIC"


def show_clear_faces(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    """Tint the clear faces of the furniture that is selected or being edited."""
    objects = map(furniture_of, (*context.selected_objects, *edited_objects(context)))
    chosen, layout = {obj.get(ID) for obj in objects if obj}, snapshot.layout
    for piece in (each for each in layout.furniture if each.id in chosen):
        mesh = mesh_of(layout, piece)
        if mesh.clear_faces:
            triangles, highest = _tint(mesh, pose_shown(layout, piece))
            sketch.surface(triangles, _TINT)
            sketch.label(highest, Message("Clear: hides nothing"), CLEAR)


@lru_cache(maxsize=8)
def _tint(mesh: Mesh, pose: Pose) -> tuple[Floats, Floats]:
    """Triangles just off both sides of the clear faces, and the middle of the highest."""
    corners = pose.to_hall(mesh.vertices)[mesh.triangles[mesh.clear]]
    a, b, c = corners.transpose(1, 0, 2)
    lift, middles = _OFF_SURFACE * unit(np.cross(b - a, c - a))[:, None], corners.mean(axis=1)
    return np.concatenate([corners + lift, corners - lift]), middles[middles[:, 2].argmax()]
