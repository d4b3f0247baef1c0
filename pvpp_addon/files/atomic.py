"""Writing that either finishes or leaves the earlier file whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.message import Message
from .errors import AnyPath, FileError, naming, system_cause


@contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """Yields an unused path of the same suffix, whose file takes `path`'s place if all goes well.

    It is in the same folder, so that relative paths written into it stay right. Missing folders
    are made.
    """
    try:
        target = Path(os.path.realpath(path))  # A link keeps pointing at the file.
        _check_replaceable(target, path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".pvpp-{secrets.token_hex(8)}{Path(path).suffix}")
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, system_cause(error)) from error


def write_text(path: AnyPath, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="UTF-8", newline="\n")


def require_writable(path: AnyPath) -> None:
    """Before long work: refuse now what `replacing` would refuse after it. Nothing is made."""
    with naming(path):
        target = Path(os.path.realpath(path))
        _check_replaceable(target, path)
        folder = next(parent for parent in target.parents if parent.exists())
        if not folder.is_dir():
            raise NotADirectoryError
        if not os.access(folder, os.W_OK):
            raise PermissionError


def _check_replaceable(target: Path, given: AnyPath) -> None:
    if target.exists() and not target.is_file():
        raise FileError(given, Message("This is a folder or a device, not a file"))
    if target.exists() and not os.access(target, os.W_OK):
        raise FileError(given, Message("The file is read-only"))
