"""The buttons of one entry of the shelf."""

from dataclasses import replace

from bpy.props import StringProperty
from bpy.types import Context, Object

from .....blender.pieces.arrange import adopt, move_pieces
from .....blender.pieces.identity import free_id
from .....blender.pieces.shelf import release, unshelve
from .....blender.pieces.traits import set_traits
from .....blender.pointers import not_none, scene_of
from .....blender.scene import stored
from .....blender.scene.tags import hall_root, local_object
from .....blender.scene.transaction import delete
from .....model import Furniture, Message, PvppError
from .....puzzle.grid.draft import Draft
from ....core import watch
from ....core.command import Command
from ...solve.changes import rearrange
from .. import editing
from ..pieces import Adding
from .entries import ShelfEntry, Whereabouts, entry_named, is_like, stock_shelf


def _model_property() -> object:
    return StringProperty(name="Model", description="The name of its object", options={"SKIP_SAVE"})


class PVPP_OT_add_from_shelf(Adding):
    """Add this piece to the hall. In a puzzle it starts free, for the player to place"""

    bl_idname, bl_label = "pvpp.add_from_shelf", "Add From Shelf"

    model: _model_property()

    def run(self, context: Context) -> Message:
        entry = entry_named(context, self.model)
        if watch.required(context).stored.puzzle:  # A deleted piece's id may still be listed.
            editing.change(context, editing.current(context))
        twin = _twin_in_hall(context, entry)
        piece_id = _add_another(context, twin) if twin else _bring_back(context, entry)
        if watch.required(context).stored.puzzle:
            editing.change_puzzle(context, free=(*editing.current(context).puzzle.free, piece_id))
        return Message("Added “{piece}”", piece=piece_id)


def _twin_in_hall(context: Context, entry: ShelfEntry) -> Furniture | None:
    """The piece that the new one copies. There is none if the user's own object is to come back."""
    layout = watch.required(context).layout
    own = (piece for piece in layout.furniture if piece.shape in layout.shapes)
    if entry.where is not Whereabouts.SHELF:
        return next(piece for piece in own if piece.id == entry.piece)
    return next((p for p in own if entry.is_built and is_like(entry, layout.shapes[p.shape])), None)


def _add_another(context: Context, twin: Furniture) -> str:
    scene, snapshot = scene_of(context), watch.required(context)
    piece = Furniture(free_id(twin.id, {piece.id for piece in snapshot.layout.pieces}), twin.shape)
    layout = replace(snapshot.layout, furniture=(*snapshot.layout.furniture, piece))
    if snapshot.stored.puzzle:
        editing.change(context, Draft(layout, editing.current(context).puzzle))
    else:
        stored.store(hall_root(scene), replace(snapshot.stored, layout=layout))
        rearrange(scene, snapshot.layout, layout)
    return piece.id


def _bring_back(context: Context, entry: ShelfEntry) -> str:
    scene, obj = scene_of(context), _object_of(entry)
    if not obj.visible_get():
        raise PvppError(Message("“{name}” is hidden: show it first", name=obj.name))
    unshelve(obj)
    piece_id = adopt(scene, obj)
    set_traits(obj, entry.shape.traits)
    move_pieces(scene, watch.required(context).layout, {piece_id: None})
    return piece_id


class PVPP_OT_keep_on_shelf(Command):
    """Keep this piece, which came with a file, on the shelf for other puzzles and games"""

    bl_idname, bl_label = "pvpp.keep_on_shelf", "Keep on Shelf"

    model: _model_property()

    def run(self, context: Context) -> Message:
        entry = entry_named(context, self.model)
        if entry.where is Whereabouts.VISITING:
            stock_shelf(scene_of(context), entry.name, entry.shape)
        return Message("“{name}” stays on the shelf", name=entry.name)


class PVPP_OT_remove_from_shelf(Command):
    """Take this piece off the shelf. An object of your own stays where it stands"""

    bl_idname, bl_label = "pvpp.remove_from_shelf", "Take Off the Shelf"

    model: _model_property()

    def run(self, context: Context) -> None:
        entry = entry_named(context, self.model)
        if entry.where is not Whereabouts.SHELF:
            raise PvppError(Message("“{name}” is in the hall: remove it first", name=entry.name))
        obj = _object_of(entry)
        if entry.is_built and not (obj.children or obj.modifiers):
            delete(scene_of(context), obj)
        else:
            release(obj)


def _object_of(entry: ShelfEntry) -> Object:
    return not_none(local_object(entry.model))
