"""The camera at a door, held against Blender's own projection."""

import bpy
import numpy as np
import pytest
from mathutils import Vector

from pvpp_addon.blender.pieces.transforms import transformed, world_matrix
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scenery.door_rig import aim_camera
from pvpp_addon.model.document import Document
from pvpp_addon.model.hall import DOORS, Door
from pvpp_addon.shapes.catalogue import shape_set
from tests.blender.scenes import empty_scene

KEYHOLE = shape_set().keyhole


def to_world(root, points):
    return transformed(world_matrix(root), points)


def through(door, picture_points, depth):
    rays = np.insert(np.array(picture_points), 2, 1, axis=1) @ KEYHOLE.axes(door)
    return KEYHOLE.eye(door) + depth * rays


def projected(camera, world_points, size):
    """From -1 to 1 across the frame, and from the near to the far clip."""
    lens = camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=size[0], y=size[1])
    matrix = np.array(lens @ camera.matrix_world.normalized().inverted())
    points = np.insert(world_points, 3, 1, axis=1) @ matrix.T
    return points[:, :3] / points[:, 3:]


def test_the_plate_is_open_just_where_the_keyhole_is_at_every_door():
    scene = empty_scene()
    root = build_hall(scene, Document())
    root.location, root.rotation_euler.z, root.scale = (5, 1, 0), 0.7, (3, 3, 3)
    outline = np.array(KEYHOLE.outline)
    widest = outline[[outline[:, 0].argmin(), outline[:, 0].argmax()]]
    for door in DOORS:
        (plate,) = aim_camera(scene, door).children
        bpy.context.view_layer.update()
        to_plate = plate.matrix_world.inverted()
        eye = to_plate @ Vector(to_world(root, KEYHOLE.eye(door)))
        assert eye.length < 1e-4
        for spread, blocked in ((0.99, False), (1.01, True)):
            for target in to_world(root, through(door, widest * (spread, 1), 4)):
                assert plate.ray_cast(eye, to_plate @ Vector(target) - eye)[0] == blocked
    assert scene.camera is None


@pytest.mark.parametrize("scale", [(1, 1, 1), (0.01, 0.01, 0.01), (100, 100, 100), (1, -2, 3)])
def test_the_frame_holds_the_whole_opening_and_little_more(scale):
    scene, door = empty_scene(), Door.named("W2")
    root = build_hall(scene, Document())
    root.scale, root.rotation_euler.x = scale, 0.4
    for size in ((1920, 1080), (500, 500), (400, 1000)):
        scene.render.resolution_x, scene.render.resolution_y = size
        camera = aim_camera(scene, door)
        for depth in (KEYHOLE.plate_distance * 0.9, 12):
            points = projected(camera, to_world(root, through(door, KEYHOLE.outline, depth)), size)
            assert np.abs(points).max() < 1
            assert np.abs(points[:, :2]).max() > 0.7


def test_a_deleted_camera_or_plate_is_made_again():
    scene = empty_scene()
    build_hall(scene, Document())
    count = len(scene.objects)
    bpy.data.objects.remove(aim_camera(scene))
    bpy.data.objects.remove(aim_camera(scene).children[0])
    assert len(aim_camera(scene).children) == 1
    assert len(scene.objects) == count
