"""What the add-on adds to an edit of the scene, beside the same edit in Blender alone."""

import math
import time

import bpy

from pvpp_addon.blender.pieces.arrange import adopt
from pvpp_addon.cli.main import leave
from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from tests.blender.scenes import add_cube, empty_scene, piece

STEPS = 40
ROUNDS = 15


def drag(obj, step):
    obj.location.x = 2 + step / STEPS
    bpy.context.view_layer.update()


def play(obj, step):
    bpy.context.scene.frame_set(step + 1)


def cost(action, obj, read):
    """CPU seconds for one step. With `read`, the hall is then asked for, as a panel does."""
    for step in range(-1, STEPS):
        if step == 0:  # The step before has searched the scene, as happens once after enabling.
            start = time.process_time()
        action(obj, step)
        if read:
            watch.current(bpy.context)
    return (time.process_time() - start) / STEPS


def compare(name, obj, action=drag):
    """Turn about, so that both meet the same machine."""
    alone = enabled = alone_again = math.inf
    for _ in range(ROUNDS):
        alone = min(alone, cost(action, obj, read=False))
        registry.register()
        enabled = min(enabled, cost(action, obj, read=True))
        registry.unregister()
        alone_again = min(alone_again, cost(action, obj, read=False))
    print(
        f"{name}: {enabled / alone:.2f} times Blender alone, {enabled * 1000:.2f} ms a step"
        f" (Blender alone against itself: {alone_again / alone:.2f})"
    )


def add_crowd(scene, count):
    data = add_cube("Cube", (0, -20, 0)).data
    for _ in range(count):
        obj = bpy.data.objects.new("Cube", data)
        obj.location.y = -20
        scene.collection.objects.link(obj)


def build_hall():
    registry.register()
    bpy.ops.pvpp.build_hall()
    registry.unregister()


def main():
    scene = empty_scene()
    add_crowd(scene, 2000)
    compare("No hall, 2,000 objects", scene.objects["Cube"])
    for frame in (1, STEPS):
        scene.objects["Cube"].location.x = frame
        scene.objects["Cube"].keyframe_insert("location", frame=frame)
    compare("No hall, playing an animation", scene.objects["Cube"], play)
    build_hall()
    compare("A piece in a hall, 2,000 other objects", piece("piano"))

    scene = empty_scene()
    build_hall()
    compare("A piece in a hall", piece("piano"))
    bpy.ops.mesh.primitive_uv_sphere_add(segments=400, ring_count=251, location=(3, 3, 1))
    bpy.context.object.scale = (0.5, 0.5, 0.5)
    compare("A piece of 200,000 triangles", piece(adopt(scene, bpy.context.object)))


if __name__ == "__main__":
    main()
    leave(0)
