"""A pack: a folder of puzzles, whose pack.json gives their order, a title, an author, a licence."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from ...model import Document, Message
from ..disk.atomic import write_text
from ..disk.errors import AnyPath, FileError, naming
from ..disk.file_names import composed, safe_name
from ..disk.real_paths import is_folder, real_path
from ..json.json_files import check_readable, read_json, write_json
from ..json.node import Node
from ..json.pretty import Block, Rows, pretty
from ..json.spelling import Vocabulary, shortened
from ..pvpp.keys import SUFFIX
from ..pvpp.reader import build_document
from ..pvpp.writer import dumps
from .puzzle_files import belongs, files_in, spelling_among

Item = TypeVar("Item")

INDEX_NAME = "pack.json"
FORMAT = "pvpp-pack"
VERSION = 2

_KEYS = Vocabulary.of(
    ("format", "version", "title", "author", "licence", "chapters", "puzzles"),
    {"license": "licence"},
)
_CHAPTER_KEYS = Vocabulary.of(("title", "first"))


@dataclass(frozen=True)
class Chapter:
    """A heading over a pack's puzzles, from the one at index `start` up to the next heading."""

    title: str
    start: int


@dataclass(frozen=True)
class Pack:
    """A pack's credits and files. No puzzle is opened here, so a bad file spoils only itself."""

    folder: Path
    title: str = ""
    author: str = ""
    licence: str = ""
    puzzles: tuple[Path, ...] = ()
    #: None, or else in order, the first starting at 0.
    chapters: tuple[Chapter, ...] = ()

    def by_chapter(self, items: Sequence[Item]) -> list[tuple[str, Sequence[Item]]]:
        """Each chapter's title and its share of `items`, of which there is one for each puzzle."""
        ends = pairwise([*(chapter.start for chapter in self.chapters), len(items)])
        shares = (items[start:end] for start, end in ends)
        return [(each.title, share) for each, share in zip(self.chapters, shares, strict=True)]


def read_pack(path: AnyPath) -> Pack:
    """The pack in a folder, or of a pack.json. Without that file, puzzles are sorted by name."""
    folder = Path(path).parent if is_index(path) else Path(path)
    with naming(folder):
        if (index := _index_in(folder)).exists():
            return read_json(index, partial(_pack, folder))
        if puzzles := files_in(folder):
            return Pack(folder, title=title_of(folder), puzzles=puzzles)
    raise FileError(folder, Message("This folder holds no pack.json and no .pvpp file"))


def is_pack(path: AnyPath) -> bool:
    return is_folder(path) or is_index(path)


def is_index(path: AnyPath) -> bool:
    return Path(path).name.lower() == INDEX_NAME


def title_of(folder: Path) -> str:
    """The title of a pack that has only its folder's name."""
    return composed(real_path(folder).name)


def with_every_file(pack: Pack) -> Pack:
    """The pack as its folder is now: new puzzles come last, and missing ones are left out."""
    with naming(pack.folder):
        present = files_in(pack.folder)
    spelt = spelling_among(present)
    listed = [pack.folder / spelt(path.name) for path in pack.puzzles]
    kept = list(dict.fromkeys(file for file in listed if file in present))
    chapters = []
    for title, files in pack.by_chapter(listed):
        if first := next((file for file in files if file in kept), None):
            chapters.append(Chapter(title, kept.index(first)))
    return replace(pack, puzzles=tuple(dict.fromkeys((*kept, *present))), chapters=tuple(chapters))


def write_index(pack: Pack) -> None:
    """Make a pack of puzzles that are already in its folder, or change its order or credits."""
    with naming(pack.folder):
        write_json(_index_in(pack.folder), _index(pack), partial(_pack, pack.folder))


def write_pack(
    folder: AnyPath,
    documents: Sequence[Document],
    *,
    title: str = "",
    author: str = "",
    licence: str = "",
    chapters: Sequence[Chapter] = (),
) -> Pack:
    """Write each puzzle under its number and title. If one is unfit, nothing is written."""
    folder = Path(folder)
    texts = {
        folder / f"{number:02}-{safe_name(document.title, 'puzzle')}{SUFFIX}": dumps(document)
        for number, document in enumerate(documents, 1)
    }
    pack = Pack(folder, title, author, licence, tuple(texts), tuple(chapters))
    check_readable(folder / INDEX_NAME, _index(pack), partial(_pack, folder))
    for path, text in texts.items():
        check_readable(path, text, build_document)
    for path, text in texts.items():
        write_text(path, text)
    write_index(pack)
    return pack


def _index(pack: Pack) -> str:
    # Without chapters, the first release can still read it.
    content = Block(format=FORMAT, version=VERSION if pack.chapters else 1)
    content.update(title=pack.title, author=pack.author, licence=pack.licence)
    names = [os.path.relpath(path, pack.folder) for path in pack.puzzles]
    if chapters := pack.by_chapter(names):
        content["chapters"] = Rows({"title": title, "first": own[0]} for title, own in chapters)
    content["puzzles"] = Rows(names)
    return pretty(content)


def _pack(folder: Path, root: Node) -> Pack:
    root.require_format(FORMAT, VERSION)
    fields = root.fields(_KEYS)
    listed = fields["puzzles"]
    puzzles = _listed_files(listed, folder) if listed.given else files_in(folder)
    return Pack(
        folder,
        title=fields["title"].text(),
        author=fields["author"].text(),
        licence=fields["licence"].text(),
        puzzles=puzzles,
        chapters=_chapters(fields["chapters"], puzzles),
    )


def _chapters(node: Node, puzzles: Sequence[Path]) -> tuple[Chapter, ...]:
    spelt, starts = spelling_among(puzzles), {path.name: n for n, path in enumerate(puzzles)}
    chapters: list[Chapter] = []
    for item in node.items():
        fields = item.fields(_CHAPTER_KEYS)
        title, first = fields["title"].name(), fields["first"].name()
        if not (title and first):
            item.refuse(
                Message("A chapter needs a “title”, and the file name of its “first” puzzle")
            )
        start = starts.get(spelt(first))
        if start is None:
            item.refuse(Message("“{name}” is not a puzzle of this pack", name=shortened(first)))
        if not (start > chapters[-1].start if chapters else start == 0):
            item.refuse(
                Message("Chapters begin with the first puzzle, and follow the pack's order")
            )
        chapters.append(Chapter(title, start))
    return tuple(chapters)


def _listed_files(node: Node, folder: Path) -> tuple[Path, ...]:
    spelt = spelling_among(files_in(folder) if folder.is_dir() else ())
    paths: dict[Path, None] = {}
    for item in node.items():
        name = spelt(item.name())
        if not belongs(name, folder):
            cause = Message("“{name}” is not a .pvpp file in this folder", name=shortened(name))
            item.refuse(cause)
        if folder / name in paths:
            item.refuse(Message("“{name}” is listed twice", name=shortened(name)))
        paths[folder / name] = None
    return tuple(paths)


def _index_in(folder: Path) -> Path:
    usual = folder / INDEX_NAME
    if usual.exists() or not folder.is_dir():
        return usual
    return min(filter(is_index, folder.iterdir()), default=usual)
