"""The doors' cameras in an exported scene."""

import math
from typing import Any

import bpy
from bpy.types import Scene

from ...model import DOORS, Door, Keyhole
from ..scene.tags import ID, ROLE, Role, hall_root, members
from ..scenery.door_rig import aim_camera


def add_frame_for_each_door(scene: Scene, first_door: Door) -> None:
    """Animates the camera, with its keyhole, through the doors in order: one to a frame."""
    poses = []
    for door in DOORS:
        camera = scene.camera = aim_camera(scene, door)
        poses.append((camera.location.copy(), camera.rotation_euler.copy()))
    scene.frame_start, scene.frame_end = 1, len(DOORS)
    for frame, (door, pose) in enumerate(zip(DOORS, poses, strict=True), 1):
        camera.location, camera.rotation_euler = pose
        camera.keyframe_insert("location", frame=frame)
        camera.keyframe_insert("rotation_euler", frame=frame)
        scene.timeline_markers.new(door.name, frame=frame)
    aim_camera(scene, first_door)


def add_camera_at_each_door(scene: Scene, keyhole: Keyhole) -> None:
    """Replaces the moving camera by one at each door. glTF can't shift a lens, so they see more."""
    root, reach = hall_root(scene), max(abs(along) for point in keyhole.outline for along in point)
    for door in DOORS:
        lens: Any = bpy.data.cameras.new(door.name)
        lens.angle, lens.clip_start = 2 * math.atan(reach), keyhole.plate_distance
        camera = bpy.data.objects.new(door.name, lens)
        camera.parent, camera.matrix_basis = root, aim_camera(scene, door).matrix_basis
        camera[ROLE], camera[ID] = "door", door.name
        root.users_collection[0].objects.link(camera)
    for obj in members(scene, root, Role.CAMERA, Role.PLATE):
        bpy.data.objects.remove(obj)
