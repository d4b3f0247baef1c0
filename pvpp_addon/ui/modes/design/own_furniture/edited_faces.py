"""The furniture that is in Edit Mode, for the operators that mark its faces."""

from bpy.types import Context, Object

from .....blender.pieces.parts import piece_above
from .....blender.scene.tags import ROLE, Role
from .....model import Message
from ....core.command import Command


def furniture_of(obj: Object) -> Object | None:
    """The piece of furniture that an object is, or is a part of."""
    piece = piece_above(obj) if obj.get(ROLE) == Role.PART else obj
    return piece if piece and piece.get(ROLE) == Role.FURNITURE else None


def edited_objects(context: Context) -> list[Object]:
    """The meshes in Edit Mode that are furniture, or parts of some."""
    edited = context.objects_in_mode if context.mode == "EDIT_MESH" else ()
    return [obj for obj in edited if furniture_of(obj)]


def with_selected_faces(context: Context) -> list[Object]:
    return [obj for obj in edited_objects(context) if obj.data.total_face_sel]  # type: ignore[union-attr]


class FaceCommand(Command):
    """An operator on the selected faces of furniture."""

    needs_object_mode = False

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        if not edited_objects(context):
            return Message("Select a piece of furniture, and go into Edit Mode")
        return None if with_selected_faces(context) else Message("Select some faces first")
