"""The finisher's work on textures and other files: pack them, and forget where they were.

Like the finisher, it runs in the second Blender and imports nothing of the package.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

# The parts of a data-block, and their parts, in which Blender keeps a path.
_PARTS = (
    *("node_tree", "nodes", "inputs", "interface", "items_tree", "packed_files", "layers", "proxy"),
    *("modifiers", "bakes", "domain_settings", "canvas_settings", "canvas_surfaces"),
    *("particle_systems", "point_cache", "point_caches", "exporters", "export_properties"),
)
_PATH_START = re.compile(r"/[^/]*/|\\\\|[A-Za-z]:[\\/]|~/")


def restore_paint(painted: list[dict[str, Any]], folder: Path) -> None:
    """Put a packed image with the unsaved paint in the place of each of these."""
    images: dict[str, Any] = {image.name_full: image for image in bpy.data.images}
    for paint in painted:
        old, is_float = images[paint["image"]], paint["is_float"]
        width, height = paint["size"]
        new: Any = bpy.data.images.new("Paint", width, height, alpha=True, float_buffer=is_float)
        if not is_float or old.colorspace_settings.is_data:  # Other floats are linear by now.
            new.colorspace_settings.name = old.colorspace_settings.name
        if not is_float or old.alpha_mode != "STRAIGHT":
            new.alpha_mode = old.alpha_mode
        values: Any = np.fromfile(folder / paint["file"], np.float32 if is_float else np.uint8)
        new.pixels.foreach_set(values if is_float else values / np.float32(255))
        new.pack()
        _replace(old, new)


def pack_files(frame: int) -> dict[str, list[str]]:
    """Packs files and clears their paths. Returns the names of the "missing" and the "outside"."""
    data: Any = bpy.data
    for block in [block for block in data.user_map() if block.library_weak_reference]:
        _replace(block, block.copy())  # Only a copy forgets the file that it was appended from.
    _stop_sequences(frame)
    report: dict[str, list[str]] = {"missing": [], "outside": []}
    new_paths: dict[str, str] = {}
    for block in sorted(data.user_map(), key=lambda block: block.name):
        if isinstance(block, bpy.types.Scene | bpy.types.Screen | bpy.types.WindowManager):
            continue  # These are ours.
        for part in _with_parts(block):
            if lack := _pack(part):
                report[lack].append(block.name)
        for part in _with_parts(block):
            _forget_paths(part, new_paths)
            _forget_custom_paths(part)
    return report


def prepare_for_gltf(folder: Path) -> None:
    """Prepares for glTF, which fails on missing files, reads tiles from disk and darkens floats."""
    images: Any = bpy.data.images
    for number, image in enumerate(list(images)):
        if not image.packed_file and image.source != "GENERATED":
            images.remove(image)
        elif image.source == "TILED":
            for packed in image.packed_files:
                (folder / "tile").write_bytes(packed.packed_file.data)
                tile = images.load(str(folder / "tile"))
                tile.update()  # Reads it, which would set the format back.
                tile.file_format = "PNG"
                tile.save(filepath=str(folder / f"tiles-{number}.{packed.tile_number}.png"))
                images.remove(tile)
            image.filepath_raw = str(folder / f"tiles-{number}.<UDIM>.png")
    data: Any = bpy.data
    for node in [part for block in data.user_map() for part in _with_parts(block)]:
        image = node.image if isinstance(node, bpy.types.ShaderNodeTexImage) else None
        if image and image.is_float and image.source != "TILED" and _gives_colour(node):
            node.image = _in_srgb(image)


def _gives_colour(node: Any) -> bool:
    return not node.image.colorspace_settings.is_data and any(
        link.to_socket.type == "RGBA" and link.to_node.type not in ("NORMAL_MAP", "SEPARATE_COLOR")
        for link in node.outputs[0].links
    )


def _in_srgb(image: Any) -> Any:
    width, height = image.size
    values = np.empty((width * height, 4), dtype=np.float32)
    image.pixels.foreach_get(values.ravel())
    light = values[:, :3].clip(0, 1)
    values[:, :3] = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    copy: Any = bpy.data.images.new(image.name, width, height, alpha=True)
    copy.pixels.foreach_set(values.ravel())
    copy.pack()
    return copy


def _replace(old: Any, new: Any) -> None:
    name = old.name
    old.user_remap(new)
    bpy.data.batch_remove([old])
    new.name = name


def _with_parts(owner: Any) -> Iterator[Any]:
    yield owner
    for name in _PARTS:
        found = getattr(owner, name, None)
        is_many = isinstance(found, bpy.types.bpy_prop_collection)
        for part in found if is_many else [found]:  # type: ignore[union-attr]
            # A node group is a data-block of its own, and a point cache lists itself.
            is_own = getattr(part, "is_embedded_data", True)
            if isinstance(part, bpy.types.bpy_struct) and is_own and part != owner:
                yield from _with_parts(part)


def _stop_sequences(frame: int) -> None:
    """Replaces each image sequence by one still: none can be packed, and frames are now doors."""
    data: Any = bpy.data
    parts = [part for block in data.user_map() for part in _with_parts(block)]
    for part in [part for part in parts if getattr(part, "image_user", None)]:
        image, user = part.image, part.image_user
        if image and image.source == "SEQUENCE":
            number, length = frame - user.frame_start + 1, user.frame_duration
            if user.use_cyclic and length:
                number = (number - 1) % length + 1
            user.frame_current = min(max(number, 0), length) + user.frame_offset
            path = image.filepath_from_user(image_user=user)
            still = part.image = image.copy()
            still.source, still.filepath = "FILE", path
            if not image.users:
                _replace(image, still)


def _pack(part: Any) -> str | None:
    """Packs the part's file into the .blend. Returns the reason if it can't."""
    given = getattr(part, "filepath", "")
    if given in ("", "<builtin>") or getattr(part, "packed_file", None):
        return None
    path, source = Path(bpy.path.abspath(given)), getattr(part, "source", "FILE")
    if part.bl_rna.identifier in ("ShaderNodeTexIES", "ShaderNodeScript"):
        if part.mode == "INTERNAL":
            return None
        if part.type == "TEX_IES" and os.path.isfile(path):  # noqa: PTH113  # `Path` may raise.
            part.ies, part.mode = bpy.data.texts.load(str(path), internal=True), "INTERNAL"
            return None
    elif source == "GENERATED" or not isinstance(part, bpy.types.ID | bpy.types.MeshCacheModifier):
        return None
    if source in ("MOVIE", "SEQUENCE") or not hasattr(part, "pack"):
        return "outside"
    try:
        part.pack()
    except RuntimeError:
        return "missing"
    return None if part.packed_file else "missing"


def _forget_paths(part: Any, new_paths: dict[str, str]) -> None:
    for setting in part.bl_rna.properties:
        name = setting.identifier
        is_path = setting.type == "STRING" and (
            setting.subtype in ("FILE_PATH", "DIR_PATH") or name == "filepath"
        )
        # An image's path is set through `filepath_raw`, which doesn't reload it.
        has_raw_twin = name == "filepath" and hasattr(part, "filepath_raw")
        if not is_path or setting.is_readonly or has_raw_twin:
            continue
        if (old := getattr(part, name)) != "<builtin>":
            setattr(part, name, "_" * setting.length_max)  # A shorter text would leave an end.
            setattr(part, name, old and _new_path(old, new_paths))


def _new_path(old: str, new_paths: dict[str, str]) -> str:
    """A relative path for a file, unique so that unpacking never overwrites another."""
    if old not in new_paths:
        path = f"//textures/{_file_name(old)}"
        is_taken = path.lower() in (taken.lower() for taken in new_paths.values())
        new_paths[old] = f"//textures/{len(new_paths)}-{_file_name(old)}" if is_taken else path
    return new_paths[old]


def _forget_custom_paths(owner: Any) -> None:
    """Cuts paths in custom properties, as importers and asset libraries leave, to file names."""
    try:
        items = list(owner.items())
    except TypeError:  # This kind of part has none.
        return
    for key, value in items:
        if isinstance(value, str) and _PATH_START.match(value) and not key.startswith("pvpp_"):
            del owner[key]
            owner[key] = _file_name(value)
        for group in value if isinstance(value, list) else [value]:
            if hasattr(group, "to_dict"):
                _forget_custom_paths(group)


def _file_name(path: str) -> str:
    """The last part of a path from any system."""
    return re.split(r"[\\/]", path.rstrip("\\/"))[-1]
