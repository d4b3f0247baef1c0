"""What the Shelf panel lists: the designer's pieces, on the shelf or in the hall."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import bpy
import numpy as np
from bpy.types import Context, Object, Scene

from .....blender.appearance.meshes import mesh_data
from .....blender.pieces.identity import piece_objects
from .....blender.pieces.shelf import is_users_own, shelve, shelved_models
from .....blender.pieces.surfaces import Surfaces
from .....blender.pieces.traits import set_traits, traits_of
from .....blender.pieces.transforms import UNSTRETCHED, place, pose_of
from .....blender.pointers import scene_of
from .....blender.scene.snapshot import evaluated
from .....blender.scene.tags import hall_root
from .....model import Message, Pose, PvppError, Shape
from ....core import watch
from ....core.session import session

# On a model that we built: how it read then, and the likeness of the shape that it came from.
_BUILT_AS, _BUILT_FROM = "pvpp_shelf_built_as", "pvpp_shelf_built_from"


class Whereabouts(Enum):
    SHELF = auto()
    HALL = auto()
    #: In the hall, but only as long as the file that it came with is open.
    VISITING = auto()


@dataclass(frozen=True)
class ShelfEntry:
    #: The name of its object.
    model: str
    shape: Shape
    where: Whereabouts
    #: Equal for entries that are the same to look at.
    likeness: str
    #: Whether we built its object, and the user has not changed it since.
    is_built: bool = False
    #: Its id, while it is in the hall.
    piece: str = ""

    @property
    def name(self) -> str:
        return self.shape.traits.name or self.model


def likeness_of(shape: Shape) -> str:
    """A hash of its mesh and its look, but for normals, which Blender rounds at each rebuilding."""
    return shape.mesh.digest[:24] + replace(shape.appearance, normals=np.empty(0)).digest[:24]


def entries(context: Context) -> tuple[ShelfEntry, ...]:
    """The entries by name, read once for each change. A piece on the move changes none."""
    snapshot, known = watch.required(context), session.shelf
    if known is None or not (known[0] is snapshot or session.held or watch.is_dragging(context)):
        found = sorted(_read(context), key=lambda entry: (entry.name.casefold(), entry.model))
        known = session.shelf = snapshot, tuple(found)
    return known[1]


def entry_named(context: Context, model: str) -> ShelfEntry:
    for entry in entries(context):
        if entry.model == model:
            return entry
    raise PvppError(Message("“{name}” is not on the shelf", name=model))


def stock_shelf(scene: Scene, name: str, shape: Shape) -> None:
    """Build a model of the shape and shelve it. From then on it is the user's own."""
    root, obj = hall_root(scene), bpy.data.objects.new(name, mesh_data(shape, name))
    scene.collection.objects.link(obj)
    set_traits(obj, shape.traits)
    place(obj, root, Pose((0.0, 0.0, 0.0)), UNSTRETCHED, parked=True)
    shelve(scene, obj, root)
    obj[_BUILT_AS] = likeness_of(_shelved_shape(obj, root, Surfaces(evaluated(scene))))
    obj[_BUILT_FROM] = likeness_of(shape)


def _read(context: Context) -> list[ShelfEntry]:
    scene, layout = scene_of(context), watch.required(context).layout
    root, surfaces = hall_root(scene), Surfaces(context.evaluated_depsgraph_get())
    shelved = (
        obj for obj in shelved_models(scene) if not obj.library and surfaces.fingerprint(obj)
    )
    found = [_entry(obj, _shelved_shape(obj, root, surfaces), Whereabouts.SHELF) for obj in shelved]
    objects, shapes = piece_objects(scene, root), set()
    for piece in sorted(layout.furniture, key=lambda piece: not is_users_own(objects[piece.id])):
        obj = objects[piece.id]
        if piece.shape in layout.shapes and piece.shape not in shapes:
            shapes.add(piece.shape)
            where = Whereabouts.HALL if is_users_own(obj) else Whereabouts.VISITING
            entry = replace(_entry(obj, layout.shapes[piece.shape], where), piece=piece.id)
            if where is Whereabouts.HALL or not any(is_like(other, entry.shape) for other in found):
                found.append(entry)
    return found


def is_like(entry: ShelfEntry, shape: Shape) -> bool:
    return likeness_of(shape) in (entry.likeness, likeness_of(entry.shape))


def _entry(obj: Object, shape: Shape, where: Whereabouts) -> ShelfEntry:
    is_built = obj.get(_BUILT_AS) == likeness_of(shape)
    likeness = str(obj.get(_BUILT_FROM)) if is_built else likeness_of(shape)
    return ShelfEntry(obj.name, shape, where, likeness, is_built)


def _shelved_shape(obj: Object, root: Object, surfaces: Surfaces) -> Shape:
    shape = surfaces.read(obj, pose_of(obj, root).stretch).shape
    return replace(shape, traits=traits_of(obj))
