"""Patterns such as `*.pvpp`, which Windows' shells leave to the program."""

import os
from fnmatch import fnmatch
from pathlib import Path

from ..formats.disk.errors import FileError
from ..formats.disk.file_names import composed
from ..model import Message


def expanded(word: str) -> list[str]:
    """The paths that match, in order. A word that matches nothing stands for itself."""
    return _matches(word) or [word]


def only_match(word: str) -> str:
    """The one path that a word stands for. A pattern that matches several is refused."""
    first, *others = expanded(word)
    if others:
        cause = Message("{count} files match, and this command takes one", count=len(others) + 1)
        raise FileError(word, cause)
    return first


def refuse_unmatched(word: str) -> None:
    if {"*", "?"} & set(word.removeprefix("\\\\?\\")) and not os.path.lexists(word):
        raise FileError(word, Message("No file matches this pattern"))


def _matches(word: str) -> list[str]:
    """The paths that match a pattern. A file or folder with that very name is the only match."""
    if os.path.lexists(word):
        return [word]
    folder, name = os.path.split(word)
    if folder == word or not {"*", "?", "["} & set(word):
        return []
    parents = _matches(folder) if folder else [""]
    if not name:
        return [parent for parent in parents if Path(parent).is_dir()]
    return [str(Path(parent, found)) for parent in parents for found in _names(Path(parent), name)]


def _names(folder: Path, pattern: str) -> list[str]:
    if os.path.lexists(folder / pattern):
        return [pattern]
    try:
        names = sorted((path.name for path in folder.iterdir()), key=composed)
    except OSError:  # As in a shell, what can't be listed holds no match.
        return []
    names = [name for name in names if pattern.startswith(".") or not name.startswith(".")]
    # On Windows brackets are plain characters. Only if nothing matches are they a set.
    for variant in (pattern.replace("[", "[[]"), pattern):
        if found := [name for name in names if fnmatch(composed(name), composed(variant))]:
            return found
    return []
