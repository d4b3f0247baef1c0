"""Making the user's decor part of the hall, whose root is hidden and so hard to parent to."""

from bpy.types import Context, Object

from ...blender.pieces.arrange import hang
from ...blender.pieces.shelf import is_shelved
from ...blender.pointers import scene_of, view_layer_of
from ...blender.scene.stored import require_local
from ...blender.scene.tags import ROLE, hall_root, has, root_above
from ...model import Message
from ..core.command import Command


class PVPP_OT_attach_to_hall(Command):
    """Hang the selected lights and decor from the hall's root, so that exports hold them too"""

    bl_idname, bl_label = "pvpp.attach_to_hall", "Attach to Hall"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if _loose(context) else Message("Select your own lights or decor first")

    def run(self, context: Context) -> Message:
        root, loose = hall_root(scene_of(context)), _loose(context)
        require_local(root)
        for obj in loose:
            if root_above(obj) is None and obj.parent not in loose:  # A child follows its parent.
                hang(obj, root)
        return Message("Attached to the hall: {names}", names=tuple(obj.name for obj in loose))


def _loose(context: Context) -> list[Object]:
    root = hall_root(scene_of(context))
    return [
        obj
        for obj in view_layer_of(context).objects.selected
        if not (has(obj, ROLE) or root_above(obj) or obj.library or root in obj.children_recursive)
        if not is_shelved(obj)
    ]
