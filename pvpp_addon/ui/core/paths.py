"""Paths as Blender's file browser and scripts give them."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty

from ...model import Message, PvppError
from .session import session


def path_property(subtype: Any = "FILE_PATH", *, remembered: bool = False) -> Any:
    """An operator's `filepath` or `directory`. From 4.5 on, Blender must be told of `//`."""
    options: set[Any] = set() if remembered else {"SKIP_SAVE"}
    if bpy.app.version >= (4, 5):
        options.add("PATH_SUPPORTS_BLEND_RELATIVE")
    return StringProperty(name="Path", subtype=subtype, options=options)


def resolved(given: str) -> Path:
    """The absolute path. `//` stands for the .blend file's folder, and so needs a saved file.

    Blender reads it so on Windows too, where a share's path begins with two backslashes.
    """
    if not given.strip():
        raise PvppError(Message("Choose a file first"))
    if given.startswith("//") and not bpy.data.filepath:
        raise PvppError(
            Message(
                "“{path}” is relative to a .blend file that is not saved yet: save it, or give "
                "a full path",
                path=given,
            )
        )
    return Path(bpy.path.abspath(given))


def with_suffix(given: str, suffix: str) -> str:
    """The path with the suffix added, even to "Hall 1.5", but not if it names no file."""
    is_complete = given.lower().endswith((suffix, "/", "\\")) or not given.strip()
    return given if is_complete else given + suffix


def complete_name(operator: Any, suffix: str) -> bool:
    """An operator's `check`: add the suffix in the file browser, so that it warns of that file."""
    typed, operator.filepath = operator.filepath, with_suffix(operator.filepath, suffix)
    return bool(typed != operator.filepath)


def suggested(last_used: str, name: str) -> str:
    """What the file browser starts with: this name, in the last folder or the .blend file's."""
    beside = Path(bpy.path.abspath(last_used or session.last_browsed or bpy.data.filepath))
    return str(beside.with_name(name)) if beside.name else name


def last_folder() -> str:
    """What a file browser that opens a file starts with. If empty, Blender chooses."""
    return session.last_browsed.removesuffix(Path(session.last_browsed).name)
