"""Which piece an object is, also after the user has duplicated it, id and all."""

import re
from collections.abc import Collection
from itertools import count

from bpy.types import Object, Scene

from ...model import Ghost, Piece
from ..scene.tags import ID, ROLE, Role, members, our_properties

SHAPE = "pvpp_shape"
COLOUR = "pvpp_colour"
SIZE = "pvpp_size"
_NAME = "pvpp_name"


def piece_objects(scene: Scene, root: Object) -> dict[str, Object]:
    """The hall's pieces by id. Of objects with one id the original keeps it; copies get others."""
    objects = members(scene, root, Role.FURNITURE, Role.GHOST)
    objects.sort(key=lambda obj: (obj.get(_NAME) != obj.name, obj.name))
    found: dict[str, Object] = {}
    copies = [obj for obj in objects if found.setdefault(_claimed_id(obj), obj) != obj]
    for copy in copies:
        found[free_id(_claimed_id(copy), found)] = copy
    return found


def free_id(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else the same with the next number: table-2, red-small-5."""
    if wanted not in taken:
        return wanted
    stem = re.sub(r"-\d+$", "", wanted)
    names = (f"{stem}-{number}" for number in count(2))
    return next(name for name in names if name not in taken)


def label(obj: Object, piece: Piece) -> None:
    if isinstance(piece, Ghost):
        obj[ROLE], obj[COLOUR], obj[SIZE] = Role.GHOST.value, piece.colour.value, piece.size.value
    else:
        obj[ROLE], obj[SHAPE] = Role.FURNITURE.value, piece.shape
    keep_id(obj, piece.id)
    obj.update_tag()  # Blender reports no change to a custom property by itself.


def keep_id(obj: Object, piece_id: str) -> None:
    """Marks this object as the original with this id, whatever its copies are called."""
    if obj.get(ID) != piece_id or obj.get(_NAME) != obj.name:
        obj[ID], obj[_NAME] = piece_id, obj.name


def unlabel(obj: Object) -> None:
    for name in our_properties(obj):
        del obj[name]
    obj.update_tag()


def _claimed_id(obj: Object) -> str:
    return str(obj.get(ID) or obj.name)
