"""Writing that either finishes or leaves the earlier file whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.message import Message
from .errors import AnyPath, FileError, system_cause


@contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """Yields a path of the same name to write to, which takes `path`'s place if all goes well.

    Missing folders are made. Side files, such as Blender's .blend1, are thrown away.
    """
    try:
        target = Path(os.path.realpath(path))  # A link keeps pointing at the file.
        if target.exists() and not target.is_file():
            raise FileError(path, Message("This is a folder or a device, not a file"))
        if target.exists() and not os.access(target, os.W_OK):
            raise FileError(path, Message("The file is read-only"))
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".pvpp-", dir=target.parent) as folder:
            draft = Path(folder, Path(path).name)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise FileError(path, system_cause(error)) from error


def write_text(path: AnyPath, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="UTF-8", newline="\n")
