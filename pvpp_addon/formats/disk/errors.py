"""Errors that say in which file, and where in it, the fault lies."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from ...model import Message, PvppError

AnyPath: TypeAlias = str | os.PathLike[str]
Steps: TypeAlias = tuple[str | int, ...]

ON_WINDOWS = sys.platform == "win32"
# Unless long paths are switched on, Windows makes no folder whose path is longer.
_LONGEST_PATH = 247


class FileError(PvppError):
    def __init__(self, path: AnyPath, cause: Message) -> None:
        super().__init__(Message("{file}: {cause}", file=os.fspath(path), cause=cause))
        self.cause = cause


class BadValueError(PvppError):
    """A refused JSON value. `steps` are the keys and indices that lead to it."""

    def __init__(self, steps: Steps, cause: Message) -> None:
        super().__init__(cause)
        self.steps = steps


@contextmanager
def naming(path: AnyPath) -> Iterator[None]:
    """Turns each PvppError or OSError raised inside into a FileError that names `path`."""
    try:
        yield
    except FileError:
        raise
    except PvppError as error:
        raise FileError(path, error.message) from error
    except OSError as error:
        raise FileError(path, system_cause(error)) from error


def system_cause(error: OSError) -> Message:
    match error:
        case FileNotFoundError() if ON_WINDOWS and _is_too_long(error):
            return Message("There is no such file or folder, or its path is too long for Windows")
        case FileNotFoundError():
            return Message("There is no such file or folder")
        case IsADirectoryError():
            return Message("This is a folder, not a file")
        case NotADirectoryError() | FileExistsError():
            return Message("A file stands where a folder is needed")
        case PermissionError():
            return Message("Permission is denied")
    return Message("The system reports: {reason}", reason=error.strerror or str(error))


def _is_too_long(error: OSError) -> bool:
    paths = (Path(str(name)).absolute() for name in (error.filename, error.filename2) if name)
    return any(len(str(path)) > _LONGEST_PATH for path in paths)
