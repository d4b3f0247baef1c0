"""The custom properties by which a hall's objects are found, whatever the user renames them to."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

import bpy
from bpy.types import ID as DataBlock
from bpy.types import Object, Scene

from ...model import Message, PvppError

ROLE = "pvpp_role"
ID = "pvpp_id"
_SET_ASIDE = "pvpp_set_aside"


class Role(StrEnum):
    HALL = "hall"
    FURNITURE = "furniture"
    GHOST = "ghost"
    PART = "part"
    SCENERY = "stage"
    LIGHT = "light"
    CAMERA = "camera"
    PLATE = "plate"


def has(block: DataBlock, name: str) -> bool:
    return block.get(name) is not None


def properties_of(block: Any) -> Mapping[str, Any]:
    """A block's custom properties as a dict, since the stubs give their methods no types."""
    return dict(block.items())


def our_properties(block: DataBlock) -> list[str]:
    return [name for name in properties_of(block) if name.startswith("pvpp_")]


def local_object(name: str) -> Object | None:
    """This file's own object of that name. A linked one may have the same name."""
    found: Object | None = bpy.data.objects.get((name, None))
    return found


def roots(scene: Scene) -> list[Object]:
    """The root of every hall in the scene, starting with the one in use."""
    return _roots_among(scene.objects)


def _roots_among(objects: Iterable[Object]) -> list[Object]:
    found = [obj for obj in objects if obj.get(ROLE) == Role.HALL]
    return sorted(found, key=lambda root: (has(root, _SET_ASIDE), root.name))


def find_root(scene: Scene) -> Object | None:
    return next(iter(roots(scene)), None)


def hall_root(scene: Scene) -> Object:
    root = find_root(scene)
    if root is None:
        raise PvppError(Message("This scene has no hall: click Build Hall first"))
    return root


def use_root(scene: Scene, chosen: Object) -> None:
    """Makes `chosen` the hall in use, where a scene has several."""
    for root in roots(scene):
        if root == chosen:
            root.pop(_SET_ASIDE, None)
        elif root.library is None:
            root[_SET_ASIDE] = True
        root.update_tag()


def root_above(obj: Object) -> Object | None:
    """The root that the object hangs from, or is."""
    ancestor: Object | None = obj
    while ancestor and ancestor.get(ROLE) != Role.HALL:
        ancestor = ancestor.parent
    return ancestor


def members(scene: Scene, root: Object, *roles: Role) -> list[Object]:
    """The hall's objects in these roles. One that was taken off the root still belongs to it."""
    tagged = [obj for obj in scene.objects if obj.get(ROLE)]
    halls, found = _roots_among(tagged), [obj for obj in tagged if obj[ROLE] in roles]
    return [obj for obj in found if (root_above(obj) or _root_by_collection(obj, halls)) == root]


def _root_by_collection(stray: Object, halls: list[Object]) -> Object:
    collections = set(stray.users_collection)
    return next((root for root in halls if collections & set(root.users_collection)), halls[0])
