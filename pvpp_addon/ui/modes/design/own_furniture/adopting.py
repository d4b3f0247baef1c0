"""Use as Furniture."""

from typing import Any

import bpy
from bpy.props import IntProperty
from bpy.types import Context, Event, Object, Scene, UILayout

from .....blender.appearance.reading.material import read_material
from .....blender.own_models.describing import first_traits
from .....blender.own_models.fitting import fit, standing_pose, stands_in_hall
from .....blender.own_models.selection import models_among
from .....blender.pieces.arrange import adopt, move_pieces
from .....blender.pieces.parts import triangle_count
from .....blender.pieces.surfaces import Surfaces
from .....blender.pieces.traits import set_traits, traits_of
from .....blender.pointers import scene_of, view_layer_of
from .....blender.scene.snapshot import evaluated
from .....blender.scene.tags import hall_root
from .....formats import limits
from .....formats.json.json_text import too_many_triangles
from .....formats.pvpp.weight import too_heavy
from .....model import WIDTH, Layout, Message, Progress, PvppError, Traits, Work
from .....shapes.catalogue import mesh_of
from ....core import viewport, watch
from ....core.command import Outcome
from ....core.session import session
from ....core.work import LongCommand
from .. import editing
from ..pieces import Adding
from ..settings import settings

SLOW_TRIANGLES = 50_000


def cells_property() -> Any:
    return IntProperty(
        name="Cells",
        description="Scale its longer side on the floor to fit this many cells. 0 keeps its size",
        min=0,
        max=WIDTH,
        options={"SKIP_SAVE"},
    )


class Adopting(Adding, LongCommand):
    """An operator that makes furniture of the selection. A click takes the panel's `cells`."""

    cells: int

    def invoke(self, context: Context, event: Event) -> Outcome:
        if not self.properties.is_property_set("cells"):
            self.cells = int(settings(context).fit)
        return super().invoke(context, event)

    def chosen(self, context: Context) -> list[Object]:
        """The selection, or the active object alone if a script made it so without selecting it."""
        scene, active = scene_of(context), context.active_object
        selected = list(view_layer_of(context).objects.selected)
        if active and not self._is_clicked and active not in selected:
            return [active] if models_among(scene, [active]) else [*selected, active]
        # Some importers select what they bring, and leave an earlier object active.
        return selected if models_among(scene, selected) else selected_or_active(context)

    def adopt_all(self, context: Context, models: list[Object], cells: int) -> Message:
        scene = scene_of(context)
        counts = {model.name: triangle_count(model, evaluated(scene)) for model in models}
        heavy = {name for name, count in counts.items() if count > SLOW_TRIANGLES}
        session.heavy_models = (session.heavy_models - counts.keys()) | heavy
        heaviest = max(counts, key=counts.__getitem__)
        if sum(counts.values()) > limits.TRIANGLES:
            raise _refusal(heaviest, too_many_triangles())
        if watch.required(context).stored.puzzle:  # A deleted piece's id may still be listed.
            editing.change(context, editing.current(context))
        stays = dict(_adopt(context, model, cells) for model in models)
        snapshot = watch.required(context)
        if cause := too_heavy(snapshot.layout):
            raise _refusal(heaviest, cause)
        if waiting := [key for key in stays if not stays[key]]:
            move_pieces(scene, snapshot.layout, dict.fromkeys(waiting))
            if snapshot.stored.puzzle:
                free = snapshot.document.required_puzzle.free
                editing.change_puzzle(context, free=(*free, *waiting))
        viewport.show_textures(snapshot.layout)
        for name in sorted(heavy):
            self.warn(
                Message(
                    "“{name}” has {count:,} triangles, so judging is slow: try Simplify a Copy",
                    name=name,
                    count=counts[name],
                )
            )
        if len(models) > 1:
            return Message("These are furniture now: {names}", names=tuple(counts))
        return Message("“{name}” is furniture now", name=heaviest)


class PVPP_OT_use_as_furniture(Adopting):
    """Make each selected model a piece of furniture, as it shows with its parts and modifiers"""

    bl_idname, bl_label = "pvpp.use_as_furniture", "Use as Furniture"

    cells: cells_property()

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        if models_among(scene_of(context), selected_or_active(context)):
            return None
        return Message("Select a mesh of your own first")

    def work(self, context: Context) -> Work[list[str]]:
        return _reading(scene_of(context), self._models(context))

    def done(self, context: Context, names: list[str]) -> Message:
        models = self._models(context)
        if [model.name for model in models] != names:
            raise PvppError(Message("Stopped, because the selection has changed"))
        return self.adopt_all(context, models, self.cells)

    def _models(self, context: Context) -> list[Object]:
        return models_among(scene_of(context), self.chosen(context))


def _reading(scene: Scene, models: list[Object]) -> Work[list[str]]:
    """Read the materials ahead, as a large texture takes half a second. It gives the names."""
    names, surfaces = [model.name for model in models], Surfaces(evaluated(scene))
    materials = {each.session_uid for model in models for each in surfaces.materials(model)}
    for done, wanted in enumerate(sorted(materials), 1):
        for material in bpy.data.materials:
            if material.session_uid == wanted:
                read_material(material)
        yield Progress(Message("Reading the materials"), done / len(materials))
    return names


def draw_adopting(layout: UILayout, context: Context) -> None:
    """The button, with the size that it gives."""
    column = layout.column(align=True)
    column.operator(PVPP_OT_use_as_furniture.bl_idname, icon="MESH_MONKEY")
    column.row(align=True).prop(settings(context), "fit", expand=True)


def _adopt(context: Context, model: Object, cells: int) -> tuple[str, bool]:
    """Makes a model a piece, and gives its id and whether it stays in the hall."""
    scene = scene_of(context)
    piece_id = adopt(scene, model)
    layout = _layout_with(context, model, piece_id)
    stays = stands_in_hall(layout, piece_id)
    if cells:
        fit(model, hall_root(scene), mesh_of(layout, layout.piece(piece_id)), cells)
        layout = _layout_with(context, model, piece_id)
    if stays:
        move_pieces(scene, layout, {piece_id: standing_pose(layout, piece_id, on_cells=cells > 0)})
    if traits_of(model) == Traits():
        set_traits(model, first_traits(model, mesh_of(layout, layout.piece(piece_id))))
    return piece_id, stays


def _layout_with(context: Context, model: Object, piece_id: str) -> Layout:
    """The hall's layout, which leaves out a piece whose vertices are not all numbers."""
    layout = watch.required(context).layout
    if all(piece.id != piece_id for piece in layout.furniture):
        raise PvppError(Message("“{name}” has no faces, so it can't be furniture", name=model.name))
    return layout


def _refusal(name: str, cause: Message) -> PvppError:
    session.heavy_models.add(name)
    watch.redraw()
    return PvppError(
        Message("“{name}” is too heavy: try Simplify a Copy. {cause}", name=name, cause=cause)
    )


def selected_or_active(context: Context) -> list[Object]:
    return list(filter(None, (*view_layer_of(context).objects.selected, context.active_object)))
