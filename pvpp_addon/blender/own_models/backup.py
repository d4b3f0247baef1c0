"""A copy of each of the user's models as play began, from which an edit can be undone.

It is a collection in no scene, so Blender's undo and save cover it, and no export takes it along.
"""

import json
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene

from ..pieces.cloth import UNDER_CLOTH
from ..pieces.identity import piece_objects
from ..pieces.parts import parts_of, piece_above
from ..pieces.shelf import is_users_own
from ..pieces.surfaces import JITTER, Surfaces
from ..scene.scratch import blocks_of
from ..scene.snapshot import evaluated
from ..scene.status import status_of
from ..scene.stored import damaged, load
from ..scene.tags import ROLE, hall_root, has, our_properties
from ..scene.transaction import once_committed
from .copying import deep_copy, relink

#: On each block of a backup: that backup's key.
IN_BACKUP = "pvpp_in_backup"
#: On each object of a model: its backup's key, a slash, and its number there.
BACKED_UP = "pvpp_backed_up"
_NOTES = "pvpp_backup_notes"
_VERSION = 1


@dataclass(frozen=True)
class Member:
    """One object of a model as it was. `part` is its place among the parts, if it was one."""

    copy: Object
    tag: str
    name: str
    part: int | None
    visible: bool
    fingerprints: list[str]
    matrices: list[float]

    def is_shown_by(self, obj: Object, surfaces: Surfaces) -> bool:
        """Whether the object itself still has the surfaces that it had."""
        fingerprints, matrices = surfaces.own_fingerprints(obj)
        return fingerprints == self.fingerprints and np.allclose(
            matrices.ravel(), self.matrices, atol=JITTER
        )

    def find(self, scene: Scene, piece: Object) -> Object | None:
        """Its object, unless that was deleted. A duplicate has the same tag, but another name."""
        tagged = (obj for obj in scene.objects if obj.get(BACKED_UP) == self.tag)
        found = [obj for obj in tagged if piece_above(obj) in (piece, None)]
        return min(found, key=lambda obj: (obj.name != self.name, obj.name), default=None)


def objects_of(piece: Object) -> list[Object]:
    """The piece's own object, then all that hangs from it and from no other piece."""
    return [piece, *(obj for obj in piece.children_recursive if piece_above(obj) == piece)]


def is_in_play(root: Object) -> bool:
    return bool(status_of(root).solving or load(root).game)


def follow_play(scene: Scene) -> None:
    """Back up the user's models as they are now, if play is on. Earlier backups go."""
    root = hall_root(scene)
    for piece in filter(is_users_own, piece_objects(scene, root).values()):
        forget_backup(piece)
        if is_in_play(root) and not piece.library:
            _back_up(piece, Surfaces(evaluated(scene)))
    once_committed(scene, _remove_forgotten_backups)


def backup_of(piece: Object) -> list[Member]:
    """The model's objects as they were, the piece's own first. Empty if it has no backup."""
    collection = _collection_of(piece)
    if collection is None:
        return []
    copies = {obj.get(_NOTES): obj for obj in collection.objects}
    try:
        notes = json.loads(collection[_NOTES])
        if notes["version"] != _VERSION:
            return []
        return [Member(copies[note["tag"]], **note) for note in notes["members"]]
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(piece) from error


def forget_backup(piece: Object) -> None:
    """Part the model from its backup, which `follow_play` then deletes."""
    for obj in objects_of(piece) if has(piece, BACKED_UP) else ():
        obj.pop(BACKED_UP, None)


def revived(member: Member, copies: dict[Any, Any]) -> Object:
    """A new object for one that was deleted. It is in no collection yet."""
    obj: Object = deep_copy(member.copy, copies)
    obj[BACKED_UP] = obj.pop(_NOTES)
    return obj


def _back_up(piece: Object, surfaces: Surfaces) -> None:
    collection = bpy.data.collections.new(f".{piece.name} as play began")
    key = f"{collection.session_uid} {surfaces.fingerprint(piece)[:16]}"
    collection.use_fake_user, collection[IN_BACKUP] = True, key
    copies: dict[Any, Any] = {}
    parts, notes = parts_of(piece), []
    for number, obj in enumerate(each for each in objects_of(piece) if not each.library):
        copy, (fingerprints, matrices) = deep_copy(obj, copies), surfaces.own_fingerprints(obj)
        for name in our_properties(copy):
            if not name.startswith(UNDER_CLOTH):
                del copy[name]
        collection.objects.link(copy)
        obj[BACKED_UP] = copy[_NOTES] = tag = f"{key}/{number}"
        part = parts.index(obj) if obj in parts else None
        notes.append(
            {"tag": tag, "name": obj.name, "part": part, "visible": obj.visible_get()}
            | {"fingerprints": fingerprints, "matrices": matrices.ravel().tolist()}
        )
    copies[piece].parent = None
    for original, copy in copies.items():
        # A leading dot keeps a block out of Blender's menus.
        copy.name, copy[IN_BACKUP] = f".{original.name}", key
        if isinstance(copy, Object):
            relink(copy, copies)
    collection[_NOTES] = json.dumps({"version": _VERSION, "members": notes})


def _remove_forgotten_backups() -> None:
    keys = {each[IN_BACKUP] for each in bpy.data.collections if has(each, IN_BACKUP)}
    if keys and (keys := keys - {_key(obj) for obj in bpy.data.objects}):
        blocks = (block for block in blocks_of(bpy.data) if not block.library)
        bpy.data.batch_remove([block for block in blocks if block.get(IN_BACKUP) in keys])


def _key(piece: Object) -> str:
    return str(piece.get(BACKED_UP, "")).partition("/")[0] if has(piece, ROLE) else ""


def _collection_of(piece: Object) -> bpy.types.Collection | None:
    key = _key(piece)
    found = (each for each in bpy.data.collections if has(each, _NOTES) and not each.library)
    return next((each for each in found if each.get(IN_BACKUP) == key), None)
