"""A puzzle as bits, for the share code. Codes that people hold depend on each line."""

from dataclasses import replace
from itertools import islice

from ...model.document import Document
from ...model.hall import DOORS, WIDTH
from ...model.layout import FIRST_SHAPE_SET, Layout
from ...model.pieces import STOCK_SHAPES, Colour, Furniture, Ghost, Size
from ...model.pose import Pose
from ...model.puzzle import LEVELS, Puzzle, PuzzleKind
from .. import limits
from ..pvpp.read_pieces import SomePiece, default_ids
from .bits import BitReader, BitWriter

_COLOURS, _SIZES, _KINDS, _LEVELS = tuple(Colour), tuple(Size), tuple(PuzzleKind), (None, *LEVELS)
_HALF_CELLS = tuple(half / 2 for half in range(2 * WIDTH + 1))
_QUARTER_TURNS = (0.0, 90.0, 180.0, 270.0)
_USUAL_IDS = 32


def version_for(puzzle: Puzzle) -> int:
    """The earliest version that holds a puzzle. Version 2 adds a last bit, for `bars_doors`."""
    return 2 if puzzle.bars_doors else 1


def puzzle_bits(document: Document, puzzle: Puzzle) -> str:
    out, layout = BitWriter(), document.layout
    out.text("" if layout.shape_set == FIRST_SHAPE_SET else layout.shape_set)
    out.flag(layout.covered_mirror)
    out.count(len(layout.furniture))
    for furniture in layout.furniture:
        out.option(furniture.shape, STOCK_SHAPES)
        _write_id_and_pose(out, furniture)
    out.count(len(layout.ghosts))
    for ghost in layout.ghosts:
        out.option(ghost.colour, _COLOURS)
        out.option(ghost.size, _SIZES)
        _write_id_and_pose(out, ghost)
    out.count(len(puzzle.doors))
    for door in puzzle.doors:
        out.option(door, DOORS)
    out.count(len(puzzle.free))
    for piece_id in puzzle.free:
        out.option(layout.piece(piece_id), layout.pieces)
    out.option(puzzle.kind, _KINDS)
    out.option(puzzle.level, _LEVELS)
    for text in (puzzle.note, document.title, document.author):
        out.text(text)
    if version_for(puzzle) > 1:
        out.flag(puzzle.bars_doors)
    return out.bits


def puzzle_from(bits: str, version: int) -> Document:
    source = BitReader(bits)
    shape_set, covered_mirror = source.text() or FIRST_SHAPE_SET, source.flag()
    furniture = tuple(
        _read_id_and_pose(source, Furniture("", source.option(STOCK_SHAPES)))
        for _ in range(source.count(limits.PIECES))
    )
    ghosts = tuple(
        _read_id_and_pose(source, Ghost("", source.option(_COLOURS), source.option(_SIZES)))
        for _ in range(source.count(limits.PIECES))
    )
    layout = Layout(furniture, ghosts, {}, shape_set, covered_mirror)
    puzzle = Puzzle(
        doors=tuple(source.option(DOORS) for _ in range(source.count(len(DOORS)))),
        free=tuple(source.option(layout.pieces).id for _ in range(source.count(limits.PIECES))),
        kind=source.option(_KINDS),
        level=source.option(_LEVELS),
        note=source.text(),
    )
    title, author = source.text(), source.text()
    puzzle = replace(puzzle, bars_doors=version > 1 and source.flag())
    return Document(layout, title=title, author=author, puzzle=puzzle)


def _usual_ids(piece: SomePiece) -> list[str]:
    return list(islice(default_ids(piece), _USUAL_IDS))


def _write_id_and_pose(out: BitWriter, piece: SomePiece) -> None:
    usual = _usual_ids(piece)
    out.flag(piece.id in usual)
    if piece.id in usual:
        out.count(usual.index(piece.id))
    else:
        out.text(piece.id)
    out.flag(piece.pose is not None)
    if piece.pose is not None:
        _write_pose(out, piece.pose)


def _read_id_and_pose(source: BitReader, piece: SomePiece) -> SomePiece:
    name = _usual_ids(piece)[source.count(_USUAL_IDS - 1)] if source.flag() else source.text()
    return replace(piece, id=name, pose=_read_pose(source) if source.flag() else None)


def _write_pose(out: BitWriter, pose: Pose) -> None:
    (x, y, z), (tilt_x, tilt_y, turn) = pose.location, pose.rotation
    upright_on_floor = z == tilt_x == tilt_y == 0
    on_grid = upright_on_floor and x in _HALF_CELLS and y in _HALF_CELLS and turn in _QUARTER_TURNS
    out.flag(on_grid)
    if on_grid:
        out.option(x, _HALF_CELLS)
        out.option(y, _HALF_CELLS)
        out.option(turn, _QUARTER_TURNS)
    else:
        for number in (*pose.location, *pose.rotation):
            out.number(number)


def _read_pose(source: BitReader) -> Pose:
    if source.flag():
        x, y = source.option(_HALF_CELLS), source.option(_HALF_CELLS)
        return Pose((x, y, 0.0), (0.0, 0.0, source.option(_QUARTER_TURNS)))
    x, y, z, tilt_x, tilt_y, turn = (source.number() for _ in range(6))
    return Pose((x, y, z), (tilt_x, tilt_y, turn))
