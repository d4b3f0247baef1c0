"""Simplify a Copy, for a model that is too heavy."""

from dataclasses import replace

import bpy
from bpy.props import IntProperty
from bpy.types import Context, Object, UILayout

from .....blender.own_models.fitting import standing_pose
from .....blender.own_models.selection import models_among
from .....blender.own_models.simplifying import SimpleMesh, copy_with, simplified
from .....blender.pieces.arrange import move_pieces, show
from .....blender.pieces.identity import piece_objects
from .....blender.pieces.parts import piece_above
from .....blender.pointers import scene_of
from .....blender.scene.snapshot import HallSnapshot
from .....blender.scene.tags import ID, ROLE, Role, hall_root
from .....formats import limits
from .....model import Message, PvppError, Work, subtask
from .....puzzle.grid.spots import spot_of
from ....core import viewport, watch
from ....core.session import session
from ....core.text import paragraph
from .. import editing
from .adopting import Adopting, cells_property, selected_or_active

_SIMPLE_TRIANGLES = 5_000


class PVPP_OT_simplify_copy(Adopting):
    """Make furniture of a copy with fewer triangles. It takes the place of a piece in the hall"""

    bl_idname, bl_label = "pvpp.simplify_copy", "Simplify a Copy"

    cells: cells_property()
    triangles: IntProperty(
        name="Triangles",
        description="About how many the copy has",
        default=_SIMPLE_TRIANGLES,
        min=4,
        max=limits.TRIANGLES,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        if _models_or_furniture(context, selected_or_active(context)):
            return None
        return Message("Select a mesh of your own first")

    def work(self, context: Context) -> Work[dict[int, SimpleMesh]]:
        models = _models_or_furniture(context, self.chosen(context))
        return _simplifying([model.session_uid for model in models], self.triangles)

    def done(self, context: Context, meshes: dict[int, SimpleMesh]) -> Message:
        scene, before = scene_of(context), watch.required(context)
        made = {key: copy_with(scene, _model(key), mesh) for key, mesh in meshes.items()}
        pieces, copies = piece_objects(scene, hall_root(scene)), list(made.values())
        heirs = {key: made[it.session_uid] for key, it in pieces.items() if it.session_uid in made}
        if heirs:
            others = tuple(piece for piece in before.layout.furniture if piece.id not in heirs)
            show(scene, replace(before.layout, furniture=others), only=heirs)
        report = self.adopt_all(context, copies, 0 if heirs else self.cells)
        viewport.select_only(context, copies[0])
        if not heirs:
            return report
        _inherit(context, before, {key: copy[ID] for key, copy in heirs.items()})
        return Message("The lighter copy has taken its place")


def draw_offer_to_simplify(layout: UILayout, context: Context) -> None:
    """Draws nothing unless a selected model has proved heavy."""
    if not session.heavy_models:
        return
    for model in _models_or_furniture(context, selected_or_active(context)):
        if model.name in session.heavy_models:
            box = layout.box()
            paragraph(box, context, Message("“{name}” is heavy", name=model.name), "ERROR")
            box.operator(PVPP_OT_simplify_copy.bl_idname, icon="MOD_DECIM")
            return


def _simplifying(models: list[int], triangles: int) -> Work[dict[int, SimpleMesh]]:
    meshes, count = {}, len(models)
    for done, key in enumerate(models):
        work = simplified(scene_of(bpy.context), _model(key), triangles)
        meshes[key] = yield from subtask(work, done / count, (done + 1) / count)
    return meshes


def _model(session_uid: int) -> Object:
    for obj in bpy.data.objects:
        if obj.session_uid == session_uid:
            return obj
    raise PvppError(Message("Stopped, because the model is gone"))


def _inherit(context: Context, before: HallSnapshot, heirs: dict[str, str]) -> None:
    """Put each copy on the cells of the piece that it replaces, as free and as pinned as that."""
    layout = watch.required(context).layout
    on_cells = (
        new for old, new in heirs.items() if spot_of(before.layout, before.layout.piece(old))
    )
    poses = {key: standing_pose(layout, key, on_cells=True) for key in on_cells}
    move_pieces(scene_of(context), layout, poses)
    if puzzle := before.document.puzzle:
        editing.change_puzzle(context, free=tuple(heirs.get(key, key) for key in puzzle.free))
        pins = editing.pins_of(before)
        pinned = frozenset(heirs.get(key, key) for key in pins.pieces)
        editing.set_pins(context, replace(pins, pieces=pinned))


def _models_or_furniture(context: Context, objects: list[Object]) -> list[Object]:
    pieces = dict.fromkeys(filter(None, map(piece_above, objects)))
    furniture = (piece for piece in pieces if piece[ROLE] == Role.FURNITURE)
    return models_among(scene_of(context), objects) or list(furniture)
