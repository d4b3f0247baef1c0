"""A borrowed hall: one that a click built only to play in. It goes again when the play ends."""

from dataclasses import dataclass

import bpy
from bpy.types import ID, Context, Object, Scene

from ....blender.pieces.shelf import is_users_own, shelved_models
from ....blender.pointers import scene_of
from ....blender.scene.tags import ROLE, Role, hall_root, has
from ....blender.scene.transaction import once_committed
from ...core import viewport, watch, work
from ...core.session import session
from ...core.viewport import SavedView
from ...sight import keyhole_view

_BORROWED = "pvpp_borrowed"


@dataclass
class Arrival:
    """How things were before a hall was built in a scene that had none."""

    scene: int
    view: SavedView | None
    #: Whether the operator that built it is still running.
    is_fresh: bool = True
    #: Whether the user's view has yet to be shown the hall.
    is_unseen: bool = False


def note_arrival(context: Context) -> None:
    """Call it before building the first hall. Leftovers of an earlier one are the user's."""
    scene = scene_of(context)
    is_bare = not any(has(obj, ROLE) for obj in scene.objects)
    session.arrival = Arrival(scene.session_uid, viewport.saved_view(context)) if is_bare else None


def borrow_if_new(context: Context) -> None:
    """If the running operator built the hall, mark it, and give the user their view back."""
    if (arrival := _arrival(context)) and arrival.is_fresh:
        hall_root(scene_of(context))[_BORROWED] = arrival.is_unseen = True
        if arrival.view:
            arrival.view.restore()


def keep(context: Context) -> None:
    """The hall is put to another use, so it is the user's now."""
    hall_root(scene_of(context)).pop(_BORROWED, None)


def show_hall(context: Context) -> None:
    """Frame the hall in the user's own view, unless they have it in sight already."""
    if snapshot := watch.current(context):
        arrival = _arrival(context)
        if (arrival and arrival.is_unseen) or not viewport.shows_hall(context, snapshot):
            viewport.frame_hall(context, snapshot)
        if arrival:
            arrival.is_unseen = False


def give_back(context: Context) -> bool:
    """Take a borrowed hall away, and say whether it went. It stays if any of it is the user's."""
    scene = scene_of(context)
    root = hall_root(scene)
    collections = [each for each in root.users_collection if each.get(ROLE) == Role.HALL]
    objects = {root, *root.children_recursive, *(o for c in collections for o in c.all_objects)}
    is_shared = len(root.users_scene) > 1 or any(each.children for each in collections)
    if not has(root, _BORROWED) or is_shared or _has_users_things(scene, objects):
        return False
    work.stop()
    keyhole_view.leave_all()
    if (arrival := _arrival(context)) and arrival.view:
        arrival.view.restore()
        arrival.is_unseen = True  # For after an undo.
    once_committed(scene, lambda: _remove([*objects, *collections]))
    return True


def _has_users_things(scene: Scene, objects: set[Object]) -> bool:
    is_foreign = (obj.library or is_users_own(obj) or not has(obj, ROLE) for obj in objects)
    return any(is_foreign) or bool(shelved_models(scene))


def _remove(blocks: list[ID]) -> None:
    data = {block.data for block in blocks if isinstance(block, Object) and block.data}
    bpy.data.batch_remove(blocks)
    bpy.data.batch_remove([each for each in data if not each.users])
    watch.forget()


def _arrival(context: Context) -> Arrival | None:
    arrival = session.arrival
    return arrival if arrival and arrival.scene == scene_of(context).session_uid else None
