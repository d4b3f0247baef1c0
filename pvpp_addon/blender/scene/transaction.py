"""A change to a scene that is either made whole, or not at all.

Blender's own undo can't do this: the user may have switched it off, and it would drop their redo
steps and every object that a script holds. So what we may change is noted first, and what can't
be put back, such as a deletion, waits for the end.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Euler, Matrix, Quaternion, Vector

from ...model import Message
from ..pieces.animation import transform_channels
from .scratch import blocks_of
from .tags import ROLE, has, our_properties

# All that we ever set, in an order in which it can be set again.
_OBJECT = (
    *("name", "data", "parent", "parent_type", "matrix_parent_inverse", "rotation_mode"),
    *("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale"),
    *("delta_location", "delta_rotation_euler", "delta_scale", "lock_rotation"),
    *("hide_render", "hide_viewport", "instance_type"),
)
_CAMERA = (
    *("type", "sensor_fit", "sensor_width", "sensor_height", "lens"),
    *("shift_x", "shift_y", "clip_start", "clip_end"),
)


@dataclass
class _Open:
    """What an open transaction does if it succeeds, does if it fails, and has to tell."""

    waiting: list[Callable[[], None]] = field(default_factory=list)
    undoing: list[Callable[[], None]] = field(default_factory=list)
    told: list[Message] = field(default_factory=list)


_open: dict[int, _Open] = {}  # By scene.


@contextmanager
def transaction(scene: Scene) -> Iterator[list[Message]]:
    """Restores the hall and the selected objects if anything is raised inside.

    Gives the list that `tell` adds to.
    """
    key = scene.session_uid
    if key in _open:  # The outer one covers it.
        yield []
        return
    blocks = {block.session_uid for block in blocks_of(bpy.data)}
    earlier = [_ObjectState(obj) for obj in _changeable_objects(scene)]
    selection = _Selection(scene)
    this = _open[key] = _Open()
    try:
        yield this.told
    except BaseException:
        for step in reversed(this.undoing):
            step()
        made = [block for block in blocks_of(bpy.data) if block.session_uid not in blocks]
        for block in made:
            block.name = "Refused"  # An earlier one may want its name back.
        for state in earlier:
            state.restore()
        bpy.data.batch_remove(made)
        selection.restore()
        raise
    finally:
        del _open[key]
    for step in this.waiting:
        step()


def once_committed(scene: Scene, step: Callable[[], None]) -> None:
    """Runs an irreversible step when the open transaction succeeds, or now if there is none."""
    if scene.session_uid in _open:
        _open[scene.session_uid].waiting.append(step)
    else:
        step()


def if_refused(scene: Scene, step: Callable[[], None]) -> None:
    """Runs a step if the open transaction fails, to undo a change that it doesn't note itself."""
    if scene.session_uid in _open:
        _open[scene.session_uid].undoing.append(step)


def tell(scene: Scene, message: Message) -> None:
    """Has the running operator report something that was done on the way, if it succeeds."""
    if scene.session_uid in _open:
        _open[scene.session_uid].told.append(message)


def delete(scene: Scene, obj: Object) -> None:
    """Takes the object out of the scene at once, and out of the file on commit."""
    obj.parent, obj.name = None, "Deleted"
    for collection in obj.users_collection:
        collection.objects.unlink(obj)
    once_committed(scene, lambda: bpy.data.objects.remove(obj))


def _changeable_objects(scene: Scene) -> list[Object]:
    selected = {obj for layer in scene.view_layers for obj in layer.objects.selected}
    selected |= {layer.objects.active for layer in scene.view_layers if layer.objects.active}
    selected = set(map(_topmost, selected))  # One member stands for its whole model.

    def is_reached(obj: Object | None) -> bool:
        return obj is not None and (
            obj in selected or bool(our_properties(obj)) or is_reached(obj.parent)
        )

    return [obj for obj in scene.objects if obj.library is None and is_reached(obj)]


def _topmost(obj: Object) -> Object:
    return _topmost(obj.parent) if obj.parent else obj


class _ObjectState:
    def __init__(self, obj: Object) -> None:
        self._object, self._collections = obj, obj.users_collection
        self._properties = {name: plain(obj[name]) for name in our_properties(obj)}
        owners: list[tuple[Any, tuple[str, ...]]] = [
            (obj, _OBJECT),
            *([(obj.data, _CAMERA), (obj.data.dof, ("use_dof",))] if obj.type == "CAMERA" else ()),  # type: ignore[union-attr]
            *((constraint, ("enabled",)) for constraint in obj.constraints),
            *((modifier, ("show_viewport",)) for modifier in obj.modifiers),
            *([(obj.animation_data, ("action",))] if obj.animation_data else ()),
            *([(obj.rigid_body, ("kinematic",))] if obj.rigid_body else ()),
            *((channel, ("mute",)) for channel in transform_channels(obj)),
        ]
        self._settings = [(o, n, plain(getattr(o, n))) for o, names in owners for n in names]
        self._slots = [(slot.link, slot.material) for slot in obj.material_slots]

    def restore(self) -> None:
        obj = self._object
        for collection in set(self._collections) - set(obj.users_collection):
            collection.objects.link(obj)
        for owner, name, value in self._settings:
            if plain(getattr(owner, name)) != value:
                setattr(owner, name, value)
        for slot, (link, material) in zip(obj.material_slots, self._slots, strict=False):
            if (slot.link, slot.material) != (link, material):
                slot.link, slot.material = "OBJECT", material if link == "OBJECT" else None
                slot.link = link
        for name in our_properties(obj):
            del obj[name]
        for name, value in self._properties.items():
            obj[name] = value
        obj.update_tag()


class _Selection:
    def __init__(self, scene: Scene) -> None:
        self._layers = [
            (
                layer,
                layer.objects.active,
                set(layer.objects.selected),
                {obj: obj.hide_get(view_layer=layer) for obj in layer.objects if has(obj, ROLE)},
            )
            for layer in scene.view_layers
        ]

    def restore(self) -> None:
        for layer, active, selected, hidden in self._layers:
            layer.update()
            for obj, is_hidden in hidden.items():
                obj.hide_set(is_hidden, view_layer=layer)
            for obj in selected.symmetric_difference(layer.objects.selected):
                obj.select_set(obj in selected, view_layer=layer)
            layer.objects.active = active


def plain(value: Any) -> Any:
    """A copy that no longer looks into Blender's memory. Data-blocks stand for themselves."""
    if hasattr(value, "to_dict"):  # A custom property that holds others.
        return {name: plain(item) for name, item in value.items()}
    if hasattr(value, "to_list"):  # A shape's array may be long, and numpy copies it at once.
        return np.array(value) if len(value) else []
    if isinstance(value, Vector | Euler | Quaternion | Matrix):
        return value.copy()
    return tuple(value) if isinstance(value, bpy.types.bpy_prop_array) else value
