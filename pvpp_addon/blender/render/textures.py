"""The images that a hall's materials, lights and modifiers use."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from glob import escape
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Image, Scene
from numpy.typing import NDArray

from ...model import Message
from ..scene.scratch import leaving_nothing
from ..scene.tags import find_root
from .studio.contents import loose_decor, outsiders


def images_of(blocks: Iterable[ID | None]) -> list[Image]:
    """The images that these blocks use, directly or not, except by way of a scene."""
    uses: dict[ID | None, list[ID]] = defaultdict(list)
    for used, users in bpy.data.user_map().items():  # type: ignore[call-arg]
        for user in users:
            uses[user].append(used)
    found, waiting = set(), list(blocks)
    while waiting:
        if (block := waiting.pop()) not in found and not isinstance(block, Scene):
            found.add(block)
            waiting += uses[block]
    return [image for image in bpy.data.images if image in found]


def has_readable_paint(image: Image) -> bool:
    """Whether it has unsaved paint that Python can read, which is only one tile or one frame."""
    return image.is_dirty and image.source in ("FILE", "GENERATED")


def values_of(image: Any) -> NDArray[np.float32]:
    values = np.empty(len(image.pixels), dtype=np.float32)
    image.pixels.foreach_get(values)
    return values


@contextmanager
def showing_unsaved_paint(scene: Scene) -> Iterator[None]:
    """Gives shaders temporary copies of painted images: Cycles reads files, not unsaved paint."""
    painted = {i for i in bpy.data.images if has_readable_paint(i) and i.source == "FILE"}
    with leaving_nothing(), ExitStack() as undo:
        for image in bpy.data.images:  # Without a window, it even drops the paint of every image.
            if bpy.app.background and image.is_dirty and image.source != "GENERATED":
                undo.callback(_repaint, image, tuple(image.size), values_of(image))
        for image in painted and painted.intersection(images_of([*scene.objects, scene.world])):
            copy = _with_same_pixels(image)
            for node in _shader_nodes():
                if getattr(node, "image", None) == image:
                    undo.callback(setattr, node, "image", image)
                    node.image = copy
        yield


def picture_warnings(scene: Scene, *, with_its_settings: bool = False) -> list[Message]:
    """Warnings about images that a shot of the scene's hall can't show as the viewport does."""
    if (root := find_root(scene)) is None:
        return []
    others = [*outsiders(scene), scene.world] if with_its_settings else loose_decor(scene)
    images = images_of([*root.children_recursive, *others])
    warnings = []
    if missing := [image.name for image in images if _is_missing(image)]:
        warnings.append(missing_files(missing))
    if unsaved := [i.name for i in images if i.is_dirty and not has_readable_paint(i)]:
        warnings.append(unsaved_paint(unsaved))
    return warnings


def missing_files(names: Iterable[str]) -> Message:
    return Message("The files of these are missing or can't be read: {names}", names=tuple(names))


def unsaved_paint(names: Iterable[str]) -> Message:
    return Message("Save these images, or their new paint is left out: {names}", names=tuple(names))


def _is_missing(image: Image) -> bool:
    """Whether an image's file is gone, though the viewport may still show what it loaded."""
    if image.packed_file or image.is_dirty or image.source in ("GENERATED", "VIEWER"):
        return False
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    if image.source == "TILED":
        return not any(path.parent.glob(re.sub("<UDIM>|<UVTILE>", "*", escape(path.name))))
    is_there = os.path.isfile(path)  # noqa: PTH113  # `Path` raises where it may not look.
    return not is_there or (image.source == "FILE" and not image.size[0])


def _repaint(image: Any, size: tuple[int, ...], values: NDArray[np.float32]) -> None:
    if image.is_dirty:
        return
    if not image.size[0]:  # Its file has gone, so nothing else could hold the paint.
        image.source = "GENERATED"
    if tuple(image.size) != size:
        image.scale(*size)
    image.pixels.foreach_set(values)


def _with_same_pixels(image: Any) -> Any:
    width, height = image.size
    copy: Any = bpy.data.images.new("Paint", width, height, alpha=True, float_buffer=image.is_float)
    if not image.is_float or image.colorspace_settings.is_data:  # Other floats are linear by now.
        copy.colorspace_settings.name = image.colorspace_settings.name
    copy.alpha_mode = image.alpha_mode
    copy.pixels.foreach_set(values_of(image))
    return copy


def _shader_nodes() -> Iterator[Any]:
    data: Any = bpy.data
    trees = [owner.node_tree for owner in (*data.materials, *data.lights, *data.worlds)]
    for tree in filter(None, (*trees, *data.node_groups)):
        yield from tree.nodes if tree.type == "SHADER" else ()
