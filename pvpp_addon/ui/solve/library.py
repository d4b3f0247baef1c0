"""The packs in the browser, and which of their puzzles the user has solved.

Files are read again only when their folder has changed, as it does whenever one is saved.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import bpy

from ...files import presets
from ...files.errors import FileError
from ...files.pack import INDEX_NAME, Pack, read_pack
from ...files.places import real_path
from ...files.reader import read
from ...files.solved import RECORD_NAME, Record, fingerprint, read_record
from ...model.document import Document
from ...model.message import Message, PvppError
from ...puzzle.grid.attempt import require_puzzle

UNRATED = 0


@dataclass(frozen=True)
class Entry:
    """One puzzle of a pack, numbered from 1. With `trouble`, it can't be played."""

    path: Path
    number: int
    title: str
    level: int = UNRATED
    fingerprint: str = ""
    trouble: Message | None = None


@dataclass(frozen=True)
class Shelf:
    """A pack as the browser shows it."""

    pack: Pack
    entries: tuple[Entry, ...] = ()
    trouble: Message | None = None

    @property
    def title(self) -> str:
        return self.pack.title or self.pack.folder.name


@dataclass(frozen=True)
class Library:
    """Our own pack comes first. `trouble` says why the user's record can't be read."""

    shelves: tuple[Shelf, ...]
    solved: frozenset[str]
    trouble: Message | None

    def is_solved(self, entry: Entry) -> bool:
        return entry.fingerprint in self.solved

    def find(self, document: Document, first: Shelf) -> tuple[Shelf, Entry] | None:
        wanted = _fingerprint(document)
        shelved = ((shelf, entry) for shelf in (first, *self.shelves) for entry in shelf.entries)
        return next((found for found in shelved if found[1].fingerprint == wanted), None)

    def next_unsolved(self, shelf: Shelf, after: Entry | None = None) -> Entry | None:
        """In the pack's order, and then round from its start."""
        number = after.number if after else 0
        others = (*shelf.entries[number:], *shelf.entries[: max(number - 1, 0)])
        return next((e for e in others if not e.trouble and not self.is_solved(e)), None)


def user_folder() -> Path:
    """It outlasts updates of the add-on, and is made when something is first written to it."""
    parts = __package__.split(".")
    if parts[0] == "bl_ext":
        return Path(bpy.utils.extension_path_user(".".join(parts[:3])))
    return Path(bpy.utils.user_resource("CONFIG", path="pvpp"))


def library() -> Library:
    folder = user_folder()
    record, trouble = _record(folder, _stamp(folder / RECORD_NAME))
    folders = dict.fromkeys((real_path(presets.PUZZLES_FOLDER), *record.packs))
    return Library(tuple(map(shelf_of, folders)), record.solved, trouble)


def shelf_of(folder: Path) -> Shelf:
    return _shelf(folder, (_stamp(folder), _stamp(folder / INDEX_NAME)))


def read_puzzle(path: Path) -> Document:
    """Refuses a file that gives a player nothing to do."""
    document = read(path)
    if document.puzzle is None:
        raise FileError(path, Message("This is not a puzzle: it has no watching door"))
    if not document.puzzle.free:
        raise FileError(path, Message("This puzzle has no free piece to place"))
    try:
        require_puzzle(document.layout, document.puzzle)
    except PvppError as error:
        raise FileError(path, error.message) from error
    return document


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError as error:  # Reading the path will say what is wrong with it.
        return error.errno
    return status.st_mtime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=1)
def _record(folder: Path, stamp: object) -> tuple[Record, Message | None]:
    try:
        return read_record(folder), None
    except PvppError as error:
        return Record(), error.message


@lru_cache(maxsize=256)
def _shelf(folder: Path, stamp: object) -> Shelf:
    try:
        pack = read_pack(folder)
    except PvppError as error:
        return Shelf(Pack(folder), trouble=error.message)
    return Shelf(pack, tuple(_entry(path, number) for number, path in enumerate(pack.puzzles, 1)))


def _entry(path: Path, number: int) -> Entry:
    try:
        document = read_puzzle(path)
    except PvppError as error:
        return Entry(path, number, path.stem, trouble=error.message)
    level = document.puzzle.level or UNRATED
    return Entry(path, number, document.title or path.stem, level, fingerprint(document))


_fingerprint = lru_cache(maxsize=1)(fingerprint)
