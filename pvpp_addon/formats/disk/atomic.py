"""Writing that either finishes or leaves the earlier file whole."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...model import Message
from .errors import ON_WINDOWS, AnyPath, FileError, naming
from .file_names import windows_allows
from .real_paths import real_path

_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
_SECONDS_BEFORE_EACH_TRY = (0, 0.05, 0.15, 0.4)


@contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """Yields an unused path, whose file takes `path`'s place if all goes well.

    It is in the same folder, so that relative paths written into it stay right. Missing folders
    are made.
    """
    with naming(path):
        target = _replaceable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        # Samba hides a file that was made with a leading dot, even once it is renamed.
        draft = target.with_name(f"pvpp-{secrets.token_hex(4)}.tmp")
        try:
            yield draft
            with draft.open("rb+") as file, _ignoring(_UNSUPPORTED):
                os.fsync(file.fileno())
            if target.exists():
                with _ignoring({*_UNSUPPORTED, errno.EPERM, errno.EACCES}):
                    shutil.copymode(target, draft)
            _put_in_place(draft, target, path)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: AnyPath, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="UTF-8", newline="\n")


def require_writable(path: AnyPath) -> None:
    """Raises what `replacing` would raise, but makes nothing. Call it before long work."""
    with naming(path):
        folder = next((parent for parent in _replaceable(path).parents if parent.exists()), None)
        if folder is None:  # Not even its drive or its share is there.
            raise FileNotFoundError
        if not folder.is_dir():
            raise NotADirectoryError
        if not os.access(folder, os.W_OK):
            raise PermissionError


def _replaceable(given: AnyPath) -> Path:
    """The file to replace: for a link, the one that it points at."""
    for name in Path(given).parts[bool(Path(given).anchor) :]:
        if ON_WINDOWS and not windows_allows(name):
            raise FileError(given, Message("Windows does not allow the name “{name}”", name=name))
    target = real_path(given)
    if target.exists() and not target.is_file():
        raise FileError(given, Message("This is a folder or a device, not a file"))
    if target.exists() and not os.access(target, os.W_OK):
        raise FileError(given, Message("The file is read-only"))
    return target


@contextmanager
def _ignoring(errnos: set[int]) -> Iterator[None]:
    """Ignores these errors, for an optional step that some shares and memory cards lack."""
    try:
        yield
    except OSError as error:
        if error.errno not in errnos:
            raise


def _put_in_place(draft: Path, target: Path, given: AnyPath) -> None:
    """Renames the draft. Windows needs retries: a virus scanner holds each file for a moment."""
    for seconds in _SECONDS_BEFORE_EACH_TRY:
        time.sleep(seconds)
        try:
            draft.replace(target)
        except PermissionError:
            if not ON_WINDOWS:
                raise
        else:
            return
    raise FileError(given, Message("The file is open in another program, or is protected"))
