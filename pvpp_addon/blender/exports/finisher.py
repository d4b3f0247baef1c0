"""A program for a second Blender, which turns a studio's scene into an export or a picture.

A scene brings along all that it refers to, even by way of a material. Here, far from the user's
file, that can be removed without harm. It runs outside the package, so it imports none of it.
"""

import json
import math
import os
import runpy
import signal
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object, Scene

ORDER, STUDIO, REPORT, STATUS = "order.json", "studio.blend", "report.json", "status.txt"
CREDITS = "pvpp_credits"  # A custom property of the scene.
WRITE_FAILED = 74  # An exit status.

_ZSTD_ENDING = b"\xb1\xea\x92\x8f"
_LIGHTS, _LIGHT_SHARE = "KHR_lights_punctual", 0.6


def main(folder: Path) -> int:
    """Writes the export, and a report of what it lacks by reason. Returns the exit status."""
    order = json.loads((folder / ORDER).read_text(encoding="UTF-8"))
    target = folder / order["target"]
    outside_files = runpy.run_path(str(Path(__file__).with_name("outside_files.py")))
    context: Any = bpy.context
    context.preferences.filepaths.file_preview_type = "NONE"
    # Opened, because appending would note in every data-block where it came from.
    bpy.ops.wm.open_mainfile(filepath=str(folder / STUDIO), load_ui=False, use_scripts=False)
    data: Any = bpy.data
    scene = context.window.scene = data.scenes[order["scene"]]
    outside_files["restore_paint"](order["painted"], folder)
    if target.suffix == ".png":
        return _render(scene, target)
    if data.libraries:
        bpy.ops.object.make_local(type="ALL")
    _keep_only(data, scene, order["names"])
    _rename(scene, order["names"])
    scene.frame_set(order["first_frame"])
    report = outside_files["pack_files"](order["frame"])
    report["unsaved"] = [name for name in order["unsaved"] if name in data.images]
    try:
        if target.suffix == ".glb":
            outside_files["prepare_for_gltf"](folder)
            _write_glb(data, scene, str(target))
            content, buffers = _read_glb(target)
            _suit_lights_to_viewers(content)
            _rewrite_glb(target, content, buffers)
            report["unused"] = _images_left_out(content)
        else:
            _write_blend(target)
        (folder / REPORT).write_text(json.dumps(report), encoding="UTF-8")
    except OSError:
        return WRITE_FAILED
    return 0


def _render(scene: Scene, target: Path) -> int:
    """Writes the scene's picture, and meanwhile how many of its samples are done."""

    def note(status: str, *_: object) -> None:
        if "Sample" in status:
            target.with_name(STATUS).write_text(status.rpartition("Sample")[2], encoding="UTF-8")

    handlers: Any = bpy.app.handlers
    handlers.render_stats.append(note)
    scene.render.filepath = f"//{target.name}"
    bpy.ops.render.render(write_still=True, scene=scene.name)
    target.with_name(REPORT).write_text("{}", encoding="UTF-8")
    return 0


def _keep_only(data: Any, scene: Scene, names: dict[str, str]) -> None:
    """Remove other scenes and objects, and whatever could run: texts, drivers and animation."""
    for copy in list(scene.objects):
        original = data.objects.get(names.get(copy.name, ""))
        if original and original.name not in scene.objects:
            original.user_remap(copy)  # What referred to it, such as a texture, follows the copy.
    kept = _with_instances(set(scene.objects))
    for other in set(data.scenes) - {scene}:
        data.scenes.remove(other)
    trees = [getattr(block, "node_tree", block) for block in data.user_map()]
    nodes = [node for tree in trees for node in getattr(tree, "nodes", ())]
    profiles = {node.ies for node in nodes if node.type == "TEX_IES" and node.ies}
    for profile in profiles:  # A light's, which is only numbers.
        profile.use_module = False
    data.batch_remove([*(set(data.objects) - kept), *(set(data.texts) - profiles)])
    for block in data.user_map():
        for owner in (block, getattr(block, "node_tree", None)):
            if owner and getattr(owner, "animation_data", None) and owner != scene.camera:
                owner.animation_data_clear()
    data.orphans_purge(do_recursive=True)
    data.batch_remove(list(data.libraries))


def _with_instances(objects: set[Object]) -> set[Object]:
    """The objects, and the members of every collection that one of them instances."""
    shown = {obj.instance_collection for obj in objects if obj.instance_collection}
    members = {member for collection in shown for member in collection.all_objects}
    return objects if members <= objects else _with_instances(objects | members)


def _rename(scene: Scene, names: dict[str, str]) -> None:
    """Gives the copies their originals' names, which they could not have beside them."""
    scene.name = scene.collection.children[0].name = "Pas vu pas pris"
    copies = {obj: names[obj.name] for obj in scene.objects if obj.name in names}
    for number, obj in enumerate(copies):
        obj.name = f"Copy {number}"
    for obj, name in copies.items():
        obj.name = name
        if obj.get("pvpp_name"):
            obj["pvpp_name"] = obj.name


def _write_blend(path: Path) -> None:
    for area in (area for screen in bpy.data.screens for area in screen.areas):
        if area.type == "VIEW_3D":
            _show_the_hall(area.spaces.active)
        for space in area.spaces:
            if browser := getattr(space, "params", None):  # It starts in the home folder.
                browser.directory = b"_" * len(browser.directory)
                browser.directory = b"//"
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True, relative_remap=False)
    except RuntimeError as error:
        raise OSError from error
    if not path.read_bytes().endswith(_ZSTD_ENDING):  # Blender doesn't check its last writes.
        raise OSError


def _show_the_hall(space: Any) -> None:
    view, half_tilt = space.region_3d, math.radians(42) / 2
    view.view_location, view.view_distance = (3, 3, 0), 20
    view.view_rotation = (math.cos(half_tilt), math.sin(half_tilt), 0, 0)
    space.overlay.show_relationship_lines = False


def _write_glb(data: Any, scene: Scene, path: str) -> None:
    for obj in scene.objects:
        obj.hide_viewport = False
        if str(obj.get("pvpp_role")) in ("furniture", "ghost", "part"):  # Also those on trays.
            obj.hide_render = False
    credit = str(scene.get(CREDITS, ""))
    for block in data.user_map():
        for name in set(block.keys()) - {"pvpp_role", "pvpp_id", "pvpp_mirror"}:
            del block[name]
    try:
        bpy.ops.export_scene.gltf(
            filepath=path,
            export_format="GLB",
            export_copyright=credit,
            use_renderable=True,
            export_apply=True,
            export_cameras=True,
            export_lights=True,
            # In true candelas they would burn the hall white: viewers don't adapt their exposure.
            export_import_convert_lighting_mode="COMPAT",
            export_extras=True,
            export_animations=False,
        )
    except RuntimeError as error:
        if "OSError" in str(error):
            raise OSError from error
        raise


def _read_glb(path: Path) -> tuple[dict[str, Any], bytes]:
    """A .glb's JSON, and all that follows it."""
    whole = path.read_bytes()
    end = 20 + int.from_bytes(whole[12:16], "little")
    return json.loads(whole[20:end]), whole[end:]


def _rewrite_glb(path: Path, content: dict[str, Any], buffers: bytes) -> None:
    text = json.dumps(content, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(buffers), len(text), b"JSON")
    path.write_bytes(header + text + buffers)


def _suit_lights_to_viewers(content: dict[str, Any]) -> None:
    """Dims the lights, as most viewers add theirs, and lets one that knows none open the file."""
    for light in content.get("extensions", {}).get(_LIGHTS, {}).get("lights", ()):
        light["intensity"] = light.get("intensity", 1) * _LIGHT_SHARE
    if required := [name for name in content.pop("extensionsRequired", ()) if name != _LIGHTS]:
        content["extensionsRequired"] = required


def _images_left_out(content: dict[str, Any]) -> list[str]:
    """The images of materials that have no texture in the .glb, as glTF knows few nodes."""
    plain = [
        each["name"] for each in content.get("materials", ()) if 'Texture"' not in json.dumps(each)
    ]
    materials = [material for material in bpy.data.materials if material.name in plain]
    return sorted({name for material in materials for name in _image_names(material.node_tree)})


def _image_names(tree: Any) -> Iterator[str]:
    for node in tree.nodes if tree else ():
        if any(output.is_linked for output in node.outputs):
            if getattr(node, "image", None):
                yield node.image.name
            yield from _image_names(getattr(node, "node_tree", None))


if __name__ == "__main__":
    if sys.platform == "darwin":  # Elsewhere SIGIO, sent when the first Blender ends, is fatal.
        signal.signal(signal.SIGIO, lambda *_: os._exit(1))
    os._exit(main(Path(sys.argv[-1])))  # After a glTF export, the shutdown of 4.2 can crash.
