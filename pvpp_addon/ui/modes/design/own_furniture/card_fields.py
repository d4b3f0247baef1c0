"""Changing a shape's traits: by operator, or in the card's fields."""

from contextlib import ExitStack
from dataclasses import fields, replace
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty, StringProperty
from bpy.types import Context, Object, PropertyGroup, Scene

from .....blender.pieces.identity import piece_objects
from .....blender.pieces.traits import set_traits
from .....blender.pointers import scene_of
from .....blender.scene.snapshot import HallSnapshot
from .....blender.scene.tags import ROLE, Role, hall_root
from .....formats import limits
from .....model import Furniture, Message, PvppError, Traits
from .....model.shape import TURN_CHOICES
from ....core import watch
from ....core.command import Command
from ....core.handlers import add_property


def active_piece(context: Context) -> Furniture | None:
    """The piece that the active object is, if its shape is the designer's own, and can change."""
    obj, snapshot = context.active_object, watch.current(context)
    if not obj or obj.get(ROLE) != Role.FURNITURE or not snapshot or snapshot.is_being_played:
        return None
    objects, layout = _objects(context), snapshot.layout
    own = (piece for piece in layout.furniture if piece.shape in layout.shapes)
    return next((piece for piece in own if objects.get(piece.id) == obj), None)


def is_linked(context: Context, snapshot: HallSnapshot, piece: Furniture) -> bool:
    return any(obj.library for obj in _objects_like(context, snapshot, piece))


def _objects(context: Context) -> dict[str, Object]:
    return piece_objects(scene_of(context), hall_root(scene_of(context)))


def _objects_like(context: Context, snapshot: HallSnapshot, piece: Furniture) -> list[Object]:
    objects = _objects(context)
    return [objects[each.id] for each in snapshot.layout.furniture if each.shape == piece.shape]


def _change(context: Context, piece: Furniture, changes: dict[str, Any]) -> None:
    snapshot = watch.required(context)
    traits = replace(snapshot.layout.shapes[piece.shape].traits, **changes)
    traits = replace(traits, name=traits.name.strip(), credit=traits.credit.strip())
    for obj in _objects_like(context, snapshot, piece):
        set_traits(obj, traits)
    watch.forget()


class PVPP_OT_set_traits(Command):
    """Change what is given of a shape of your own, for every piece that has that shape"""

    bl_idname, bl_label = "pvpp.set_traits", "Set Traits"

    piece: StringProperty(name="Piece", description="The id of the piece", options={"SKIP_SAVE"})
    name: StringProperty(name="Name", maxlen=limits.NAME_LENGTH, options={"SKIP_SAVE"})
    credit: StringProperty(name="Credit", maxlen=limits.TEXT_LENGTH, options={"SKIP_SAVE"})
    turns: IntProperty(name="Turns", default=Traits.turns, options={"SKIP_SAVE"})
    solid: BoolProperty(name="Solid", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        snapshot, given = watch.required(context), self.properties
        piece = snapshot.layout.piece(given.piece) if given.piece else active_piece(context)
        if not isinstance(piece, Furniture) or piece.shape not in snapshot.layout.shapes:
            raise PvppError(Message("Choose a piece of your own furniture: stock pieces are fixed"))
        if is_linked(context, snapshot, piece):
            raise PvppError(Message("“{piece}” is linked: make it local first", piece=piece.id))
        if given.turns not in TURN_CHOICES:
            raise PvppError(Message("Turns must be 1, 2 or 4, not {turns}", turns=given.turns))
        names = (field.name for field in fields(Traits) if given.is_property_set(field.name))
        _change(context, piece, {name: getattr(given, name) for name in names})


def _field(trait: str) -> Any:
    """The `get` and `set` of a property that is a view of the active piece's trait."""

    def piece_of(owner: PropertyGroup) -> Furniture | None:
        return active_piece(bpy.context) if owner.id_data == bpy.context.scene else None

    def get(owner: PropertyGroup) -> object:
        piece = piece_of(owner)
        traits = (
            watch.required(bpy.context).layout.shapes[piece.shape].traits if piece else Traits()
        )
        return getattr(traits, trait)

    def put(owner: PropertyGroup, value: object) -> None:
        piece = piece_of(owner)
        if piece and not is_linked(bpy.context, watch.required(bpy.context), piece):
            _change(bpy.context, piece, {trait: value})

    return {"get": get, "set": put, "options": set()}


class PVPP_PG_card(PropertyGroup):
    shape_name: StringProperty(
        name="Name",
        description="What people see this shape called",
        maxlen=limits.NAME_LENGTH,
        **_field("name"),
    )
    credit: StringProperty(
        name="Credit",
        description="Its author and licence, which pages and packs print",
        maxlen=limits.TEXT_LENGTH,
        **_field("credit"),
    )
    turns: EnumProperty(
        name="Turns",
        items=[
            ("1", "1", "In a grid puzzle it doesn't turn, as suits a round piece", 1),
            ("2", "2", "In a grid puzzle it turns two ways, as suits a symmetric piece", 2),
            ("4", "4", "In a grid puzzle it turns all four ways", 4),
        ],
        **_field("turns"),
    )
    solid: BoolProperty(
        name="Solid",
        description="In a grid puzzle, no ghost shares a cell with it",
        **_field("solid"),
    )


def card_fields(context: Context) -> PVPP_PG_card:
    return context.scene.pvpp_card  # type: ignore[union-attr, no-any-return]


def register(cleanup: ExitStack) -> None:
    add_property(cleanup, Scene, "pvpp_card", PointerProperty(type=PVPP_PG_card))
