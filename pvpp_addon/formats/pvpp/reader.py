"""A .pvpp file to a Document. Loading moves nothing, and judges no rule."""

from ...model import FIRST_SHAPE_SET, LEVELS, Document, Layout, Message, Puzzle, PuzzleKind
from ...shapes.catalogue import SHAPE_SETS
from ..disk.decoding import as_text
from ..disk.errors import AnyPath
from ..json import values
from ..json.json_files import read_json
from ..json.json_text import interpret
from ..json.node import Fields, Node
from ..json.spelling import Meaning, Vocabulary, folded, shortened
from . import keys
from .images import read_images
from .read_game import read_game
from .read_pieces import read_pieces
from .read_shapes import read_shapes


def read(path: AnyPath) -> Document:
    """The document in a file. A PvppError names the file, the place and the cause."""
    return read_json(path, build_document)


def parse(source: bytes | str) -> Document:
    return interpret(as_text(source), build_document)


def build_document(root: Node) -> Document:
    root.require_format(keys.FORMAT, keys.VERSION)
    fields = root.fields(keys.DOCUMENT_KEYS)
    puzzle, game = fields["puzzle"], fields["game"]
    if puzzle.given and game.given:
        game.refuse(Message("A file holds a puzzle or a game, not both"))
    fields["$schema"].text()
    layout = _layout(fields)
    return Document(
        layout,
        title=fields["title"].text(),
        author=fields["author"].text(),
        puzzle=_puzzle(puzzle, layout) if puzzle.given else None,
        game=read_game(game, layout) if game.given else None,
    )


def _layout(fields: Fields) -> Layout:
    shape_set = folded(fields["shape_set"].name()) or FIRST_SHAPE_SET
    if shape_set not in SHAPE_SETS:
        fields["shape_set"].refuse(
            Message(
                "The shape set “{name}” is unknown: a newer release may have it",
                name=shortened(shape_set),
            )
        )
    shapes = read_shapes(fields["shapes"], read_images(fields["images"]))
    furniture, ghosts = read_pieces(fields, shapes)
    return Layout(furniture, ghosts, shapes, shape_set, fields["covered_mirror"].flag())


def _puzzle(node: Node, layout: Layout) -> Puzzle:
    fields = node.fields(keys.PUZZLE_KEYS)
    level, kind = fields["level"], fields["kind"].choice_or(keys.KINDS, Puzzle.kind)
    return Puzzle(
        doors=_each_once(fields["doors"], values.DOOR_NAMES),
        free=_each_once(fields["free"], Vocabulary.of(piece.id for piece in layout.pieces)),
        kind=kind,
        level=level.integer(min(LEVELS), max(LEVELS)) if level.given else None,
        note=fields["note"].text(),
        bars_doors=fields["bars_doors"].flag() and kind is PuzzleKind.FREE_HAND,
    )


def _each_once(node: Node, vocabulary: Vocabulary[Meaning]) -> tuple[Meaning, ...]:
    chosen: list[Meaning] = []
    for item in node.items():
        if (choice := item.choice(vocabulary)) in chosen:
            item.refuse(Message("“{name}” is listed twice", name=shortened(item.name())))
        chosen.append(choice)
    return tuple(chosen)
