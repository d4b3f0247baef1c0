"""The .pvpp files of a folder, and how their names may be spelt."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..disk.file_names import composed
from ..disk.real_paths import real_path
from ..json.spelling import folded
from ..pvpp.keys import SUFFIX

_PLAIN_NAME = re.compile(rf"[^/\\:]+{re.escape(SUFFIX)}", re.IGNORECASE)
# From the most exact to the loosest.
_NAME_FORMS: tuple[Callable[[str], str], ...] = (
    str,
    composed,
    lambda name: composed(name.casefold()),
    folded,
)


def spelling_among(files: Sequence[Path]) -> Callable[[str], str]:
    """A function from a listed name to its file's own spelling. Windows and macOS allow others.

    The closest spelling wins, as `côte` and `coté` may both be there.
    """
    names = [path.name for path in files]
    tables = [(form, {form(name): name for name in reversed(names)}) for form in _NAME_FORMS]
    return lambda name: next((by[form(name)] for form, by in tables if form(name) in by), name)


def files_in(folder: Path) -> tuple[Path, ...]:
    """The .pvpp files of a folder, in the order of their names."""
    # macOS leaves hidden companions, named ._*, in folders that it zips.
    names = (path.name for path in folder.iterdir() if not path.name.startswith("."))
    return tuple(folder / name for name in sorted(names, key=composed) if belongs(name, folder))


def belongs(name: str, folder: Path) -> bool:
    """Whether `name` is a .pvpp file in the folder itself, even when links are followed."""
    if not _PLAIN_NAME.fullmatch(name):
        return False
    return real_path(folder / name).parent == real_path(folder)
