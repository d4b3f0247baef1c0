"""Rendering with the user's own settings in a second Blender, so that the window stays free.

Such a picture can't be taken a part at a time: their denoiser and effects would show seams.
"""

import re
from contextlib import closing
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ...model import Progress, Work
from ..exports import finisher
from ..exports.handover import hand_over
from ..exports.second_blender import run_finisher
from . import settings
from .pixels import Pixels
from .rendering import RENDERING, failed_render, whole_png

_PICTURE = "picture.png"


def is_better_aside(scene: Scene) -> bool:
    """Only Cycles on the processor is: a new Blender would compile the card's programs anew."""
    if not _has_window() or str(scene.render.engine) != "CYCLES":
        return False
    cycles: Any = scene.cycles
    return bool(cycles.device == "CPU" or not settings.has_graphics_card())


def put_aside(scene: Scene, folder: Path) -> None:
    hand_over(scene, {}, scene.frame_current, folder / _PICTURE)


def render_aside(folder: Path) -> Work[Pixels]:
    """Renders the scene that was put into the folder."""
    with closing(run_finisher(folder, failed_render)) as work:
        for _ in work:
            yield Progress(RENDERING, _fraction_done(folder / finisher.STATUS))
    return whole_png(folder / _PICTURE)


def _fraction_done(status: Path) -> float:
    found = re.search(rb"(\d+)/([1-9]\d*)", status.read_bytes()) if status.exists() else None
    return min(int(found[1]) / int(found[2]), 1) if found else 0


def _has_window() -> bool:
    return not bpy.app.background
