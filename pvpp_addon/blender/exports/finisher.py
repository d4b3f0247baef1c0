"""A program for a second Blender, which turns a studio's scene into the exported file.

A scene brings along all that it refers to, even by way of a material. Here, far from the user's
file, that can be removed without harm. It runs outside the package, so it imports none of it.
"""

import json
import math
import os
import sys
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object, Scene

ORDER = "order.json"


def main(folder: Path) -> None:
    order = json.loads((folder / ORDER).read_text(encoding="UTF-8"))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    # Opened, because appending would note in every data-block where it came from.
    bpy.ops.wm.open_mainfile(filepath=order["source"], load_ui=False, use_scripts=False)
    data: Any = bpy.data
    scene = bpy.context.window.scene = data.scenes[order["scene"]]
    if data.libraries:
        bpy.ops.object.make_local(type="ALL")
    _keep_only(data, scene, order["names"])
    _rename(scene, order["names"])
    if order["target"].endswith(".glb"):
        _write_glb(data, scene, order["target"])
    else:
        _write_blend(order["target"])


def _keep_only(data: Any, scene: Scene, names: dict[str, str]) -> None:
    """Remove other scenes and objects, and whatever could run: texts and drivers."""
    for copy in list(scene.objects):
        original = data.objects.get(names.get(copy.name, ""))
        if original and original.name not in scene.objects:
            original.user_remap(copy)  # What referred to it, such as a texture, follows the copy.
    kept = _with_instances(set(scene.objects))
    for other in set(data.scenes) - {scene}:
        data.scenes.remove(other)
    data.batch_remove([*(set(data.objects) - kept), *data.texts])
    for block in data.user_map():
        for owner in (block, getattr(block, "node_tree", None)):
            animation = getattr(owner, "animation_data", None)
            for driver in list(animation.drivers) if animation else ():
                animation.drivers.remove(driver)
    data.orphans_purge(do_recursive=True)
    data.batch_remove(list(data.libraries))


def _with_instances(objects: set[Object]) -> set[Object]:
    """And the members of every collection that one of them shows."""
    shown = {obj.instance_collection for obj in objects} - {None}
    members = {member for collection in shown for member in collection.all_objects}
    return objects if members <= objects else _with_instances(objects | members)


def _rename(scene: Scene, names: dict[str, str]) -> None:
    """Beside their originals, the copies had to do with other names."""
    scene.name = scene.collection.children[0].name = "Pas vu pas pris"
    copies = {obj: names[obj.name] for obj in scene.objects if obj.name in names}
    for number, obj in enumerate(copies):
        obj.name = f"Copy {number}"
    for obj, name in copies.items():
        obj.name = name
        if obj.get("pvpp_name"):
            obj["pvpp_name"] = obj.name


def _write_blend(path: str) -> None:
    """Textures and fonts travel in the file, and their paths say nothing of the user's folders."""
    outside: Any
    for outside in (*bpy.data.images, *bpy.data.fonts):
        source = Path(outside.filepath)
        if source.is_absolute():
            is_still = getattr(outside, "source", "FILE") in ("FILE", "TILED")
            if source.is_file() and is_still and not outside.packed_file:
                outside.pack()
            for holder in (outside, *getattr(outside, "packed_files", ())):
                holder.filepath = "_" * len(bytes(source))  # A shorter text would leave its end.
                holder.filepath = f"//textures/{source.name}"
    for area in (area for screen in bpy.data.screens for area in screen.areas):
        if area.type == "VIEW_3D":
            _show_the_hall(area.spaces.active)
    bpy.ops.wm.save_as_mainfile(filepath=path, compress=True, relative_remap=False)


def _show_the_hall(space: Any) -> None:
    view, half_tilt = space.region_3d, math.radians(42) / 2
    view.view_location, view.view_distance = (3, 3, 0), 20
    view.view_rotation = (math.cos(half_tilt), math.sin(half_tilt), 0, 0)
    space.overlay.show_relationship_lines = False


def _write_glb(data: Any, scene: Scene, path: str) -> None:
    for obj in scene.objects:
        obj.hide_viewport = False
        obj.hide_render &= obj.get("pvpp_role") not in ("furniture", "ghost")  # Those on the trays.
    for block in data.user_map():
        for name in set(block.keys()) - {"pvpp_role", "pvpp_id", "pvpp_mirror"}:
            del block[name]
    bpy.ops.export_scene.gltf(
        filepath=path,
        export_format="GLB",
        use_renderable=True,
        export_apply=True,
        export_cameras=True,
        export_extras=True,
        export_animations=False,
    )


if __name__ == "__main__":
    main(Path(sys.argv[-1]))
    os._exit(0)  # After a glTF export, the shutdown of Blender 4.2 can crash.
