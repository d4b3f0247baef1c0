"""What goes to the finisher, and what comes back from it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from bpy.types import Scene

from ...model import Message
from ..render.temporary import write_blocks
from ..render.textures import has_readable_paint, images_of, missing_files, unsaved_paint, values_of
from . import finisher


def hand_over(scene: Scene, names: Mapping[str, str], frame: int, target: Path) -> None:
    """Write the scene and its order into the target's folder.

    `names` are new names for objects, and `frame` is the one at which all animation stands still.
    """
    folder, first_frame, scene.frame_current = target.parent, scene.frame_current, frame
    scene.view_layers[0].update()
    write_blocks(folder / finisher.STUDIO, {scene})
    dirty = [image for image in images_of([*scene.objects, scene.world]) if image.is_dirty]
    stills = list(filter(has_readable_paint, dirty))
    order = {
        "scene": scene.name,
        "names": dict(names),
        "frame": frame,
        "first_frame": first_frame,
        "target": target.name,
        "painted": [_paint(image, folder / f"paint-{n}") for n, image in enumerate(stills)],
        "unsaved": [image.name for image in dirty if image not in stills],
    }
    (folder / finisher.ORDER).write_text(json.dumps(order), encoding="UTF-8")


def warnings_about(target: Path) -> list[Message]:
    """Warnings of what the finished file lacks."""
    report = json.loads(target.with_name(finisher.REPORT).read_text(encoding="UTF-8"))
    return [
        _warning(reason, tuple(sorted(set(names)))) for reason, names in report.items() if names
    ]


def _paint(image: Any, path: Path) -> dict[str, Any]:
    """Writes an image's unsaved paint to `path`. Saving or packing it would change the image."""
    values = values_of(image)
    path.write_bytes(values.data if image.is_float else np.rint(values * 255).astype(np.uint8).data)
    return {
        "image": image.name_full,
        "file": path.name,
        "size": list(image.size),
        "is_float": image.is_float,
    }


def _warning(reason: str, names: tuple[str, ...]) -> Message:
    match reason:
        case "missing":
            return missing_files(names)
        case "unsaved":
            return unsaved_paint(names)
        case "unused":
            return Message("A .glb can't show these images as they are used: {names}", names=names)
    return Message("These can't be packed, so their files are left out: {names}", names=names)
