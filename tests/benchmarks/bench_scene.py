"""What the add-on adds to an edit of the scene, beside the same edit in Blender alone."""

import time

import bpy

from pvpp_addon.blender.arrange import adopt
from pvpp_addon.cli.main import leave
from pvpp_addon.ui import registry, watch
from tests.blender.scenes import add_cube, empty_scene, piece

STEPS = 40
ROUNDS = 3


def drag(obj, read):
    """The least CPU seconds for one step: move, evaluate, and with `read` ask as a panel does."""
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        for step in range(STEPS):
            obj.location.x = 2 + step / STEPS
            bpy.context.view_layer.update()
            if read:
                watch.current(bpy.context)
        times.append((time.process_time() - start) / STEPS)
    return min(times)


def compare(name, obj):
    alone = drag(obj, read=False)
    registry.register()
    enabled = drag(obj, read=True)
    registry.unregister()
    print(f"{name}: {enabled / alone:.2f} times Blender alone, {enabled * 1000:.2f} ms a step")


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
