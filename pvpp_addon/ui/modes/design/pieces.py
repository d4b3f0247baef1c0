"""The operators that choose the watching doors and the pieces."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, OperatorProperties

from ....blender.scene.snapshot import HallSnapshot
from ....formats.pvpp.read_pieces import default_ids
from ....model import Colour, Furniture, Ghost, Layout, Message, Piece, PuzzleKind, Size
from ....model.hall import DOORS, Door
from ....puzzle.grid.draft import Draft
from ....shapes.catalogue import mesh_of
from ...core import watch
from ...core.command import Command, Outcome
from ...core.text import translated
from ...placing import hand
from ...placing.handling import Handling
from ...sight.doors import door_property
from ..solve.snapping import InPuzzle, OnGrid
from . import editing
from .settings import SIZE_ITEMS, settings


def designers_handling(snapshot: HallSnapshot) -> Handling:
    puzzle = snapshot.document.required_puzzle
    if puzzle.kind is PuzzleKind.GRID and settings(bpy.context).snap:
        return OnGrid(snapshot.layout, puzzle)
    return InPuzzle(snapshot.layout, puzzle) if puzzle.bars_doors else Handling(snapshot.layout)


class PVPP_OT_toggle_door(Command):
    """Let this door watch, or stop watching"""

    bl_idname, bl_label = "pvpp.toggle_door", "Toggle Watching Door"

    door: door_property()

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return translated(Message("Let door {door} watch, or stop watching", door=properties.door))

    def run(self, context: Context) -> None:
        doors = {*editing.current(context).puzzle.doors} ^ {Door.named(self.door)}
        editing.change_puzzle(context, doors=tuple(door for door in DOORS if door in doors))


class Adding(Command):
    """An operator that adds a piece. After a click, one that is not in the hall follows the mouse.

    The undo step comes before that, or it would keep the piece in mid-air.
    """

    bl_options = set()
    _is_clicked = False

    def invoke(self, context: Context, event: Event) -> Outcome:
        self._is_clicked = True
        return self.execute(context)

    def attempt(self, job: Callable[[], Message | None]) -> Outcome:
        if not self._is_clicked:
            return super().attempt(job)
        hand.let_go()  # The piece of the click before may still be held.
        context = bpy.context
        before = {piece.id for piece in watch.required(context).layout.pieces}
        outcome = super().attempt(job)
        if "FINISHED" in outcome:
            bpy.ops.ed.undo_push(message=self.bl_label)
            added = [p for p in watch.required(context).layout.pieces if p.id not in before]
            if waiting := [piece.id for piece in added if piece.pose is None]:
                bpy.ops.pvpp.place_piece("INVOKE_DEFAULT", piece=waiting[0])  # type: ignore[attr-defined]
        return outcome


class PVPP_OT_add_furniture(Adding):
    """Add a piece of this shape. It starts free, for the player to place"""

    bl_idname, bl_label = "pvpp.add_furniture", "Add Furniture"

    shape: StringProperty(name="Shape", default="piano", options={"SKIP_SAVE"})

    def run(self, context: Context) -> Message:
        draft = editing.current(context)
        layout, piece = draft.layout, Furniture("", self.shape)
        mesh_of(layout, piece)
        # A designer's shape has a long name, so its pieces are named after the first.
        first = next((p.id for p in layout.furniture if p.shape == self.shape), self.shape)
        stem = first if self.shape in layout.shapes else self.shape
        piece = replace(piece, id=_unused_id(layout, Furniture("", stem)))
        puzzle = replace(draft.puzzle, free=(*draft.puzzle.free, piece.id))
        layout = replace(layout, furniture=(*layout.furniture, piece))
        editing.change(context, Draft(layout, puzzle))
        return Message("Added “{piece}”", piece=piece.id)


class PVPP_OT_add_ghost(Adding):
    """Add a ghost of this size. It starts locked, for the player to hide"""

    bl_idname, bl_label = "pvpp.add_ghost", "Add Ghost"

    size: EnumProperty(name="Size", items=SIZE_ITEMS, options={"SKIP_SAVE"})

    def run(self, context: Context) -> Message:
        draft = editing.current(context)
        counts = Counter(ghost.colour for ghost in draft.layout.ghosts)
        ghost = Ghost("", min(Colour, key=counts.__getitem__), Size(self.size))
        ghost = replace(ghost, id=_unused_id(draft.layout, ghost))
        editing.change(context, draft.with_ghost(ghost))
        return Message("Added “{piece}”", piece=ghost.id)


class PVPP_OT_remove_piece(Command):
    """Take this piece out of the puzzle. An object of your own is kept, beside the hall"""

    bl_idname, bl_label = "pvpp.remove_piece", "Remove Piece"

    piece: StringProperty(name="Piece", description="The id of the piece", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        draft = editing.current(context)
        editing.change(context, draft.without_piece(draft.layout.piece(self.piece).id))


class PVPP_OT_set_free(Command):
    """The player places a free piece. A locked one stays where you put it"""

    bl_idname, bl_label = "pvpp.set_free", "Free or Lock Piece"

    piece: StringProperty(name="Piece", description="The id of the piece", options={"SKIP_SAVE"})
    free: BoolProperty(name="Free", default=True, options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        draft = editing.current(context)
        chosen = draft.layout.piece(self.piece).id
        others = tuple(key for key in draft.puzzle.free if key != chosen)
        editing.change_puzzle(context, free=(*others, chosen) if self.free else others)


def _unused_id(layout: Layout, piece: Piece) -> str:
    taken = {other.id for other in layout.pieces}
    return next(name for name in default_ids(piece) if name not in taken)
