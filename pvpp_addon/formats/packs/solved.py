"""What a player has solved, and the packs that they have added, kept in a folder of theirs.

Each change reads the record afresh, so a damaged one raises its error and is never overwritten.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...model import Document, Ghost, Layout, Piece, Puzzle, Shape, Traits
from .. import limits
from ..disk.errors import AnyPath, naming
from ..disk.real_paths import real_path, same_file
from ..json.json_files import read_json, write_json
from ..json.node import Node
from ..json.pretty import Block, Rows, pretty
from ..json.spelling import Vocabulary
from .pack import read_pack

RECORD_NAME = "solved.json"
FORMAT = "pvpp-solved"
VERSION = 2

_KEYS = Vocabulary.of(("format", "version", "packs", "solved", "with_hints", "hints"))
_HINT_KEYS = Vocabulary.of(("puzzle", "taken", "spent"))


@dataclass(frozen=True)
class Hints:
    """How many were ever `taken` for a puzzle. The `spent` ones came before it was last solved.

    An attempt notes `spent` as it starts, and is the player's own while `taken` equals that note.
    So a hint counts until the puzzle has been solved and begun again, whatever is undone.
    """

    taken: int = 0
    spent: int = 0


@dataclass(frozen=True)
class Record:
    """Puzzles are known by their fingerprints. Those `with_hints` were never solved without."""

    solved: frozenset[str] = frozenset()
    packs: tuple[Path, ...] = ()
    with_hints: frozenset[str] = frozenset()
    hints: Mapping[str, Hints] = field(default_factory=dict)

    def hints_for(self, key: str) -> Hints:
        return self.hints.get(key, Hints())

    def is_solved(self, document: Document) -> bool:
        return fingerprint(document) in self.solved


def read_record(folder: AnyPath) -> Record:
    path = Path(folder, RECORD_NAME)
    with naming(path):
        return read_json(path, _record) if path.exists() else Record()


def mark_hint(folder: AnyPath, document: Document) -> Record:
    record, key = read_record(folder), fingerprint(document)
    hints = record.hints_for(key)
    counted = {**record.hints, key: replace(hints, taken=hints.taken + 1)}
    return _saved(folder, replace(record, hints=counted))


def mark_solved(folder: AnyPath, document: Document, spent_at_start: int = 0) -> Record:
    """Remember a puzzle as solved, by an attempt that began with so many hints spent."""
    record, key = read_record(folder), fingerprint(document)
    taken = record.hints_for(key).taken
    is_alone = taken <= spent_at_start or key in record.solved - record.with_hints
    with_hints = record.with_hints - {key} if is_alone else record.with_hints | {key}
    hints = {**record.hints, key: Hints(taken, taken)} if taken else record.hints
    return _saved(folder, Record(record.solved | {key}, record.packs, with_hints, hints))


def add_pack(folder: AnyPath, pack: AnyPath) -> Record:
    """Remember a pack, given as its folder or its pack.json, provided that it opens."""
    record, added = read_record(folder), real_path(read_pack(pack).folder)
    known = (added if same_file(path, added) else path for path in record.packs)
    packs = dict.fromkeys((*known, added))
    return _saved(folder, replace(record, packs=tuple(packs)))


def remove_pack(folder: AnyPath, pack_folder: AnyPath) -> Record:
    """Forget a pack. Its files stay, and so does what was solved of it."""
    record = read_record(folder)
    packs = tuple(path for path in record.packs if not same_file(path, pack_folder))
    return _saved(folder, replace(record, packs=packs))


def fingerprint(document: Document) -> str:
    """A hash of the challenge alone, without names, colours, order or the free pieces' poses.

    Players' records hold these, so the recipe cannot change without a new VERSION.
    """
    layout, puzzle = document.layout, document.puzzle or Puzzle()
    challenge = [
        layout.shape_set,
        layout.covered_mirror,
        puzzle.kind,
        sorted(door.name for door in puzzle.doors),
        sorted(_described(layout, piece, piece.id in puzzle.free) for piece in layout.pieces),
        *(["bars doors"] if puzzle.bars_doors else []),
    ]
    return hashlib.sha256(json.dumps(challenge).encode()).hexdigest()[:24]


def _described(layout: Layout, piece: Piece, free: bool) -> str:
    if isinstance(piece, Ghost):
        what = f"{piece.size} ghost"
    else:
        what = _own_shape(own) if (own := layout.shapes.get(piece.shape)) else piece.shape
    if free or piece.pose is None:
        return f"{what} {'free' if free else 'waiting'}"
    pose = piece.pose.rounded()
    angles = () if isinstance(piece, Ghost) else tuple(angle % 360 for angle in pose.rotation)
    return " ".join((what, *(f"{number:.4f}" for number in (*pose.location, *angles))))


def _own_shape(shape: Shape) -> str:
    """Its mesh, and those of its traits that change a puzzle, unless they are the defaults."""
    turns = f" {shape.traits.turns} turns" if shape.traits.turns != Traits.turns else ""
    return shape.mesh.digest + turns + (" solid" if shape.traits.solid else "")


def _record(root: Node) -> Record:
    root.require_format(FORMAT, VERSION)
    fields = root.fields(_KEYS)
    return Record(
        solved=frozenset(item.name() for item in fields["solved"].items()),
        packs=tuple(Path(item.text()) for item in fields["packs"].items()),
        with_hints=frozenset(item.name() for item in fields["with_hints"].items()),
        hints=dict(map(_hints, fields["hints"].items())),
    )


def _hints(item: Node) -> tuple[str, Hints]:
    fields = item.fields(_HINT_KEYS)
    taken = fields["taken"].integer(0, limits.MAGNITUDE)
    return fields["puzzle"].name(), Hints(taken, fields["spent"].integer(0, taken))


def _saved(folder: AnyPath, record: Record) -> Record:
    has_hints = record.hints or record.with_hints  # Without, the first release can still read it.
    content = Block(format=FORMAT, version=VERSION if has_hints else 1)
    content.update(packs=Rows(map(str, record.packs)), solved=Rows(sorted(record.solved)))
    if has_hints:
        counts = ({"puzzle": key, **vars(record.hints[key])} for key in sorted(record.hints))
        content.update(with_hints=Rows(sorted(record.with_hints)), hints=Rows(counts))
    write_json(Path(folder, RECORD_NAME), pretty(content), _record)
    return record
