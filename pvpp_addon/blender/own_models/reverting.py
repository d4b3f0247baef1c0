"""Making a model's objects what their backup says. Only what has changed its shape is touched."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bpy.types import ID, Object, Scene

from ..pieces.cloth import is_glass
from ..pieces.parts import label_parts
from ..pieces.surfaces import Surfaces
from ..scene.snapshot import evaluated
from ..scene.tags import ROLE, has
from ..scene.transaction import if_refused, once_committed, plain
from .backup import IN_BACKUP, Member, revived
from .copying import assign, deep_copy, relink, settings_of, value_of

_JOINT = ("parent_type", "parent_bone", "matrix_parent_inverse")
_TRANSFORM = (  # The mode comes first, as setting it converts the rotation.
    *("rotation_mode", "location", "rotation_euler", "rotation_quaternion"),
    *("rotation_axis_angle", "scale"),
)
_DELTAS = ("delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale")


class Reverter:
    """Reverts one model, in two steps. `found` has the object of each member, or None."""

    def __init__(self, scene: Scene, members: list[Member], found: Sequence[Object | None]) -> None:
        self._scene, self._members = scene, members
        #: What stands, in the model, for each block of the backup.
        self._live: dict[Any, Any] = {
            member.copy: obj for member, obj in zip(members, found, strict=True) if obj
        }

    def revert_hierarchy(self) -> None:
        """Bring back deleted objects, and stand each where it stood in the model."""
        piece = self._live[self._members[0].copy]
        for member in self._members:
            if member.copy not in self._live:
                piece.users_collection[0].objects.link(revived(member, self._live))
        self._release_copies()
        evaluated(self._scene)  # Only then does the view layer know the revived ones.
        for member in self._members:
            obj, earlier = self._live[member.copy], member.copy
            if member.visible and not obj.visible_get():
                self._set(obj, "hide_viewport", False)
                if obj.hide_get():
                    obj.hide_set(False)
            if obj != piece:
                self._set(obj, "parent", self._live.get(earlier.parent, earlier.parent))
                self._copy(earlier, obj, *_JOINT, *_TRANSFORM, *_DELTAS)
            if obj != piece and member.part is None:
                obj.pop(ROLE, None)
                self._copy(earlier, obj, "hide_render")
            for bone in earlier.pose.bones if earlier.pose and obj.pose else ():
                if bone.name in obj.pose.bones:
                    self._copy(bone, obj.pose.bones[bone.name], *_TRANSFORM)
        parts = {it.part: self._live[it.copy] for it in self._members if it.part is not None}
        label_parts(piece, [parts[number] for number in sorted(parts)])

    def revert_surfaces(self) -> None:
        """Take ever more from the backup, for each object, until it shows what it showed."""
        for step in (self._revert_settings, self._revert_data, self._revert_sources):
            surfaces = Surfaces(evaluated(self._scene))
            pairs = ((it, self._live[it.copy]) for it in self._members)
            changed = [(it.copy, obj) for it, obj in pairs if not it.is_shown_by(obj, surfaces)]
            for earlier, obj in changed:
                if earlier.type == obj.type:  # Nothing converts an object back.
                    step(earlier, obj)
            self._release_copies()

    def _revert_settings(self, earlier: Any, obj: Any) -> None:
        self._copy(earlier, obj, "instance_type")
        kinds = {modifier.name: modifier.type for modifier in earlier.modifiers}
        for added in [each for each in obj.modifiers if kinds.get(each.name) != each.type]:
            self._set(added, "show_viewport", False)
            self._set(added, "name", "Removed")
            once_committed(self._scene, partial(obj.modifiers.remove, added))
        for index, source in enumerate(earlier.modifiers):
            if source.name not in obj.modifiers:
                modifier = obj.modifiers.new(source.name, source.type)
                if_refused(self._scene, partial(obj.modifiers.remove, modifier))
                if source.type == "NODES":
                    modifier.node_group = deep_copy(source.node_group, self._live)
            if (now := obj.modifiers.find(source.name)) != index:
                obj.modifiers.move(now, index)
                if_refused(self._scene, partial(obj.modifiers.move, index, now))
            self._revert_modifier(source, obj.modifiers[source.name])

    def _revert_modifier(self, source: Any, modifier: Any) -> None:
        for owner, name, value in settings_of(source, modifier):
            is_backup = isinstance(value, ID) and has(value, IN_BACKUP)
            self._set(owner, name, deep_copy(value, self._live) if is_backup else value)

    def _revert_data(self, earlier: Any, obj: Any) -> None:
        """The mesh, curve or text, with its shape keys. New paint stays, unless it is a mirror."""
        if earlier.data is None:
            return
        data, paints = deep_copy(earlier.data, self._live), getattr(obj.data, "materials", ())
        for index, paint in enumerate(paints if not data.library else ()):
            if index == len(data.materials):
                data.materials.append(None)
            if is_glass(paint) == is_glass(data.materials[index]):
                data.materials[index] = paint
        self._set(obj, "data", data)

    def _revert_sources(self, earlier: Any, obj: Any) -> None:
        """Collections and node groups. Other objects may use the edited ones, so those stay."""
        self._set(obj, "instance_collection", deep_copy(earlier.instance_collection, self._live))
        for source in (each for each in earlier.modifiers if each.type == "NODES"):
            modifier = obj.modifiers[source.name]
            self._set(modifier, "node_group", deep_copy(source.node_group, self._live))
            self._revert_modifier(source, modifier)

    def _release_copies(self) -> None:
        """Make ordinary blocks of those that were just copied from the backup."""
        names = {member.copy: member.name for member in self._members}
        for source, copy in self._live.items():
            if copy.pop(IN_BACKUP, None):
                copy.name = names.get(source) or source.name.removeprefix(".")
                if isinstance(copy, Object):
                    relink(copy, self._live)

    def _copy(self, source: Any, target: Any, *names: str) -> None:
        for name in names:
            self._set(target, name, getattr(source, name))

    def _set(self, owner: Any, name: str, value: Any) -> None:
        before, value = _comparable(value_of(owner, name)), _comparable(value)
        if before != value:
            if_refused(self._scene, partial(assign, owner, name, before))
            assign(owner, name, value)


def _comparable(value: Any) -> Any:
    return value.to_list() if hasattr(value, "to_list") else plain(value)
