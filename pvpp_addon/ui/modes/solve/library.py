"""The packs in the browser, and which of their puzzles the user has solved.

Files are read again only when their folder has changed, as it does whenever one is saved.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path

import bpy

from ....formats.disk.errors import FileError
from ....formats.disk.real_paths import real_path
from ....formats.packs import presets
from ....formats.packs.pack import INDEX_NAME, Pack, read_pack
from ....formats.packs.solved import RECORD_NAME, Hints, Record, fingerprint, read_record
from ....formats.pvpp.keys import SUFFIX
from ....formats.pvpp.reader import read
from ....model import Document, Message, PvppError
from ....puzzle.grid.attempt import require_puzzle

UNRATED = 0
_OUR_FOLDERS = tuple(map(real_path, presets.PACK_FOLDERS))


@dataclass(frozen=True)
class Entry:
    """One puzzle of a pack, numbered from 1. With `read_error`, it can't be played."""

    path: Path
    number: int
    title: str
    level: int = UNRATED
    fingerprint: str = ""
    read_error: Message | None = None


@dataclass(frozen=True)
class ListedPack:
    """A pack as the browser shows it."""

    pack: Pack
    entries: tuple[Entry, ...] = ()
    read_error: Message | None = None

    @property
    def title(self) -> str:
        return self.pack.title or self.pack.folder.name

    @property
    def is_ours(self) -> bool:
        return self.pack.folder in _OUR_FOLDERS

    @property
    def chapters(self) -> list[tuple[str, Sequence[Entry]]]:
        return self.pack.by_chapter(self.entries)

    @property
    def levels(self) -> dict[int, list[Entry]]:
        """The entries of each level, from the easiest to the unrated."""
        levels = sorted({entry.level for entry in self.entries}, key=lambda n: (n == UNRATED, n))
        return {level: [e for e in self.entries if e.level == level] for level in levels}


@dataclass(frozen=True)
class Library:
    """The packs, ours first, and what the user has solved, or why that can't be read."""

    packs: tuple[ListedPack, ...]
    record: Record
    read_error: Message | None

    def is_solved(self, entry: Entry) -> bool:
        return entry.fingerprint in self.record.solved

    def is_solved_alone(self, entry: Entry) -> bool:
        return self.is_solved(entry) and entry.fingerprint not in self.record.with_hints

    def hints_for(self, document: Document) -> Hints:
        return self.record.hints_for(_fingerprint(document))

    def find(self, document: Document, first: ListedPack) -> tuple[ListedPack, Entry] | None:
        wanted = _fingerprint(document)
        entries = ((listed, entry) for listed in (first, *self.packs) for entry in listed.entries)
        return next((found for found in entries if found[1].fingerprint == wanted), None)

    def next_unsolved(self, listed: ListedPack, after: Entry | None = None) -> Entry | None:
        """The next puzzle to solve in the pack's order, going round from its end to its start.

        The way round one of our packs leads through the other.
        """
        number = after.number if after else 0
        between = (
            each for each in self.packs if listed.is_ours and each.is_ours and each != listed
        )
        others = (
            *listed.entries[number:],
            *(entry for each in between for entry in each.entries),
            *listed.entries[: max(number - 1, 0)],
        )
        return next((e for e in others if not e.read_error and not self.is_solved(e)), None)


def user_folder() -> Path:
    """The folder for the user's progress, which outlasts updates. The first write makes it."""
    parts = __package__.split(".")
    if parts[0] == "bl_ext":
        return Path(bpy.utils.extension_path_user(".".join(parts[:3])))
    return Path(bpy.utils.user_resource("CONFIG", path="pvpp"))


def library() -> Library:
    folder = user_folder()
    record, read_error = _record(folder, _stamp(folder / RECORD_NAME))
    folders = dict.fromkeys((*_OUR_FOLDERS, *record.packs))
    return Library(tuple(map(listed_pack, folders)), record, read_error)


def daily_entry(day: date) -> Entry:
    """A Puzzle of the Day. It has a `read_error` until it has been made and kept."""
    path = user_folder() / "daily" / f"{day}{SUFFIX}"
    return _daily_entry(path, _stamp(path))


def listed_pack(folder: Path) -> ListedPack:
    return _listed_pack(folder, (_stamp(folder), _stamp(folder / INDEX_NAME)))


def read_puzzle(path: Path) -> Document:
    """Read a puzzle, and refuse a file that gives a player nothing to do."""
    document = read(path)
    if document.puzzle is None:
        raise FileError(path, Message("This is not a puzzle: it has no watching door"))
    if not document.puzzle.free:
        raise FileError(path, Message("This puzzle has no free piece to place"))
    try:
        require_puzzle(document.layout, document.required_puzzle)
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
def _listed_pack(folder: Path, stamp: object) -> ListedPack:
    try:
        pack = read_pack(folder)
    except PvppError as error:
        return ListedPack(Pack(folder), read_error=error.message)
    return ListedPack(pack, tuple(_entry(path, n) for n, path in enumerate(pack.puzzles, 1)))


@lru_cache(maxsize=1)
def _daily_entry(path: Path, stamp: object) -> Entry:
    return _entry(path, 1)


def _entry(path: Path, number: int) -> Entry:
    try:
        document = read_puzzle(path)
    except PvppError as error:
        return Entry(path, number, path.stem, read_error=error.message)
    level = document.required_puzzle.level or UNRATED
    return Entry(path, number, document.title or path.stem, level, fingerprint(document))


_fingerprint = lru_cache(maxsize=1)(fingerprint)
