"""Temporary folders, and what Blender writes into them. Its writers often keep failure quiet."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, gettempdir
from typing import NoReturn

import bpy
from bpy.types import ID

from ...formats.disk.errors import FileError, system_cause
from ...model import Message

_PROBE_MEGABYTES = 64


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A temporary folder. An OSError inside is blamed on it, and not on a user's file."""
    parent = _as_blender_reads_it(gettempdir())
    try:
        with TemporaryDirectory(prefix="pvpp-", dir=parent, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        cause = Message("The temporary folder can't be used. {cause}", cause=system_cause(error))
        raise FileError(parent, cause) from error


def write_blocks(path: Path, blocks: set[ID]) -> None:
    """Write a .blend of some data-blocks and all that they use, for a second Blender."""
    try:
        bpy.data.libraries.write(str(path), blocks, path_remap="ABSOLUTE")
    except (RuntimeError, OSError):
        raise_write_failure(path.parent)


def whole_content(path: Path, ending: bytes = b"") -> bytes:
    """The bytes of a file that Blender has written, whose format closes with `ending`."""
    content = path.read_bytes() if path.is_file() else b""
    if not (content and content.endswith(ending)):
        raise_write_failure(path.parent)
    return content


def raise_write_failure(folder: Path) -> NoReturn:
    """Raises the reason why Blender could not write in a folder, found by trying it ourselves."""
    with TemporaryFile(dir=folder) as probe:
        noise = os.urandom(1 << 20)  # A disk that compresses would find room for zeros.
        for _ in range(_PROBE_MEGABYTES):
            probe.write(noise)
        probe.flush()
        os.fsync(probe.fileno())
    raise OSError("Blender could not write a whole file there")


def _as_blender_reads_it(folder: str) -> str:
    folder = os.path.realpath(folder)  # To Blender, a leading // means "relative".
    if os.name == "nt":  # It can't save a .blend to a path in the long form.
        return folder.replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")
    return "/tmp" if "\\" in folder else folder  # It takes any backslash for a separator.
