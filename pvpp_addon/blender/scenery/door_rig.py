"""A camera at a door's eye, with the keyhole's plate before it.

The plate is the camera's child, so from door to door only the camera's location and rotation
change. Both inherit the root's scale, and the lens makes up for a root that is scaled unevenly.
"""

import math

import bpy
import numpy as np
from bpy.types import Camera, Object, Scene

from ...model import Door, Floats, Side
from ...shapes.catalogue import shape_set
from ..appearance.meshes import plate_data
from ..pieces.transforms import world_matrix
from ..pointers import not_none
from ..scene import stored
from ..scene.tags import ID, ROLE, Role, hall_root, members

FIRST_DOOR = Door(Side.SOUTH, 3)

_MARGIN = 1.3  # Leaves room for the brass round the opening.
_SENSOR = 36.0
_FARTHEST = 100.0


def aim_camera(scene: Scene, door: Door = FIRST_DOOR) -> Object:
    """Put the hall's camera, made if need be, at the door, and give it."""
    root = hall_root(scene)
    stored.require_local(root)
    keyhole = shape_set(stored.load(root).layout.shape_set).keyhole
    camera, plate = (_rig_object(scene, root, role) for role in (Role.CAMERA, Role.PLATE))
    _attach(plate, camera)
    _attach(camera, root)
    if camera.animation_data and door.name in scene.timeline_markers:
        # An exported .blend has a frame for each door, to which the camera would jump back.
        scene.frame_current = scene.timeline_markers[door.name].frame
    inward_x, inward_y, _ = door.side.inward
    camera.location = keyhole.eye(door).tolist()
    camera.rotation_euler = (math.pi / 2, 0, math.atan2(-inward_x, inward_y))
    camera.hide_viewport = plate.hide_viewport = plate.hide_render = False
    right, up, inward = np.linalg.norm(keyhole.axes(door) @ world_matrix(root)[:3, :3].T, axis=1)
    assert isinstance(camera.data, Camera)
    camera.data.clip_start = keyhole.plate_distance * inward / 4
    camera.data.clip_end = _FARTHEST * inward
    opening = np.array(keyhole.outline) * (right, up) / max(inward, 1e-9)
    _frame(camera.data, opening, _render_aspect(scene))
    return camera


def hide_keyhole(scene: Scene) -> None:
    """Take the camera and its plate out of view, until it is next aimed."""
    for obj in members(scene, hall_root(scene), Role.CAMERA, Role.PLATE):
        obj.hide_viewport = True


def _render_aspect(scene: Scene) -> float:
    render = scene.render
    return render.resolution_x * render.pixel_aspect_x / render.resolution_y / render.pixel_aspect_y


def _frame(camera: Camera, opening: Floats, aspect: float) -> None:
    """Fit the frame round the opening. The eye looks level, so it is centred by a shift."""
    low, high = opening.min(axis=0), opening.max(axis=0)
    (width, height), middle = (high - low) * _MARGIN, (low + high) / 2
    by_width = width > height * aspect
    span = width if by_width else height
    camera.type, camera.sensor_fit = "PERSP", "HORIZONTAL" if by_width else "VERTICAL"
    camera.sensor_width = camera.sensor_height = _SENSOR
    camera.lens = _SENSOR / span
    camera.shift_x, camera.shift_y = middle / span
    not_none(camera.dof).use_dof = False


def _attach(obj: Object, parent: Object) -> None:
    if obj.parent != parent:
        obj.parent = parent
    obj.rotation_mode = "XYZ"
    obj.location = obj.rotation_euler = (0, 0, 0)
    obj.scale = (1, 1, 1)
    obj.matrix_parent_inverse.identity()


def _rig_object(scene: Scene, root: Object, role: Role) -> Object:
    obj = next(iter(members(scene, root, role)), None)
    if obj is None:
        obj = new_rig_object(role, root)
        root.users_collection[0].objects.link(obj)
    return obj


def new_rig_object(role: Role, root: Object) -> Object:
    """A camera or a plate, in no scene yet."""
    if role is Role.CAMERA:
        lens = bpy.data.cameras.new("Eye")
        lens.display_size, lens.show_passepartout = 0.1, False
        obj = bpy.data.objects.new("Eye", lens)
    else:
        keyhole = shape_set(stored.load(root).layout.shape_set).keyhole
        obj = bpy.data.objects.new("Keyhole", plate_data(keyhole))
        obj.visible_shadow = obj.visible_diffuse = obj.visible_glossy = False
    obj[ROLE] = obj[ID] = role.value
    obj.hide_select = True
    return obj
