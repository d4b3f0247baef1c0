"""Where a path leads, however it is spelt."""

import os
from pathlib import Path

from .errors import AnyPath, naming


def real_path(path: AnyPath) -> Path:
    """The full path, with its links followed."""
    try:
        return Path(os.path.realpath(path))
    except OSError:  # Some of Windows' cloud and RAM drives can't say where a path leads.
        return Path(path).absolute()


def is_folder(path: AnyPath) -> bool:
    """`Path.is_dir`, but a name that is too long or a folder that is closed is a FileError."""
    with naming(path):
        return Path(path).is_dir()


def same_file(first: AnyPath, second: AnyPath) -> bool:
    """Whether two paths name one file or folder. macOS ignores case and the form of accents."""
    try:
        one, other = Path(first).stat(), Path(second).stat()
    except OSError:
        return real_path(first) == real_path(second)
    # Some shares give every file the number 0.
    return os.path.samestat(one, other) if one.st_ino else real_path(first) == real_path(second)
