"""Animation that would take a piece away from where it was put, at the next frame or reload."""

from collections.abc import Iterator
from typing import Any

from bpy.types import Object

from ..pointers import not_none

_TRANSFORMS = ("location", "rotation_", "scale", "delta_")


def hold_still(obj: Object) -> None:
    """Switch off all that moves the object. It stays there, for the user to switch on again."""
    for constraint in obj.constraints:
        constraint.enabled = False
    if obj.rigid_body and not obj.rigid_body.kinematic:
        obj.rigid_body.kinematic = True
    if all(channel.mute for channel in transform_channels(obj)):
        return
    animation = not_none(obj.animation_data)
    action = animation.action
    if action and (action.users - action.use_fake_user > 1 or action.library):
        animation.action = action.copy()  # Other objects go on moving.
    for channel in transform_channels(obj):
        channel.mute = True


def transform_channels(obj: Object) -> list[Any]:
    """The F-curves, drivers and NLA tracks that set the object's transform."""
    animation = obj.animation_data
    if animation is None:
        return []
    curves = [curve for curve in (*animation.drivers, *_curves(animation)) if _moves(curve)]
    played = {t: (c for strip in t.strips for c in _curves(strip)) for t in animation.nla_tracks}
    return [*curves, *(track for track in played if any(map(_moves, played[track])))]


def _moves(curve: Any) -> bool:
    return bool(curve.data_path.startswith(_TRANSFORMS))


def _curves(player: Any) -> Iterator[Any]:
    """The F-curves that an object's animation data, or an NLA strip, plays from its action."""
    if player.action and not hasattr(player, "action_slot"):  # Slots came with Blender 4.4.
        yield from player.action.fcurves
    elif player.action and player.action_slot:
        for strip in (strip for layer in player.action.layers for strip in layer.strips):
            if bag := strip.channelbag(player.action_slot):
                yield from bag.fcurves
