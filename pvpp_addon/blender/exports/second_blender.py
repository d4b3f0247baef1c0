"""Handing a studio's scene to the finisher, and waiting for it."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import bpy
from bpy.types import Scene

from ...model.message import Message, PvppError
from ...model.progress import Progress, Work
from . import finisher

_SECONDS_BETWEEN_CHECKS = 0.05


def hand_over(scene: Scene, names: Mapping[str, str], target: Path) -> None:
    """Write the scene and its order into the target's folder. `names` are new names for objects."""
    source = str(target.with_name("studio.blend"))
    scene.view_layers[0].update()
    try:
        bpy.data.libraries.write(source, {scene}, path_remap="ABSOLUTE")
    except RuntimeError as error:
        raise _failure(str(error)) from error
    order = {"source": source, "scene": scene.name, "names": dict(names), "target": str(target)}
    target.with_name(finisher.ORDER).write_text(json.dumps(order), encoding="UTF-8")


def finishing(target: Path) -> Work[None]:
    """Dropping this work ends the second Blender."""
    folder, log = str(target.parent), target.with_name("log.txt")
    settings = os.environ | dict.fromkeys(("TMPDIR", "TEMP"), folder)
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*_command(), folder],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=settings,
        )
    try:
        while not _has_ended(process):
            yield Progress(Message("Exporting"), 0.5)
    finally:
        process.kill()
        process.wait()
    if process.returncode or not target.is_file():
        raise _failure(log.read_text(encoding="UTF-8", errors="replace"))


def _command() -> list[str]:
    if not bpy.app.binary_path:  # Blender is a module of this Python's.
        return [sys.executable, "-P", finisher.__file__]
    options = "--background --factory-startup --disable-autoexec -noaudio --python-exit-code 1"
    return [bpy.app.binary_path, *options.split(), "--python", finisher.__file__, "--"]


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(_SECONDS_BETWEEN_CHECKS)
    except subprocess.TimeoutExpired:
        return False
    return True


def _failure(output: str) -> PvppError:
    lines = output.strip().splitlines()
    cause = next((line for line in reversed(lines) if "Error" in line), "".join(lines[-1:]))
    return PvppError(Message("Blender could not export: {cause}", cause=cause))
