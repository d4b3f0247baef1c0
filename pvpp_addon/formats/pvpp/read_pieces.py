"""The `furniture` and `ghosts` of a file."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import TypeVar

from ...model import Colour, Furniture, Ghost, Message, Shape, Size
from ...model.pieces import STOCK_SHAPES
from .. import limits
from ..json import values
from ..json.node import Fields
from ..json.spelling import Meaning, Vocabulary, folded, shortened
from . import keys
from .read_shapes import triangle_count

SomePiece = TypeVar("SomePiece", Furniture, Ghost)


def read_pieces(
    document: Fields, shapes: Mapping[str, Shape]
) -> tuple[tuple[Furniture, ...], tuple[Ghost, ...]]:
    if len(document["furniture"].values()) + len(document["ghosts"].values()) > limits.PIECES:
        document.owner.refuse(
            Message("The hall passes the limit of {most} pieces", most=limits.PIECES)
        )
    furniture_fields = [n.fields(keys.FURNITURE_KEYS) for n in document["furniture"].items()]
    ghost_fields = [n.fields(keys.GHOST_KEYS) for n in document["ghosts"].items()]
    taken = _written_ids(furniture_fields + ghost_fields)
    shape_names = Vocabulary.of((*shapes, *STOCK_SHAPES), keys.FRENCH_SHAPES)
    furniture = tuple(_with_id(_furniture(f, shape_names), taken) for f in furniture_fields)
    ghosts = tuple(_with_id(_ghost(fields), taken) for fields in ghost_fields)
    if cause := too_many_placed(furniture, shapes):
        document["furniture"].refuse(cause)
    return furniture, ghosts


def _furniture(fields: Fields, shape_names: Vocabulary[str]) -> Furniture:
    name = fields["id"].name()
    shape = fields["shape"].choice_or(shape_names, _from_id(name, shape_names, "table"))
    return Furniture(name, shape, values.read_pose(fields))


def _ghost(fields: Fields) -> Ghost:
    name, pose = fields["id"].name(), values.read_pose(fields)
    if pose and any(pose.rotation[:2]):
        fields["rotation"].refuse(Message("A ghost stands upright: its rotation is [0, 0, z]"))
    colour = fields["colour"].choice_or(values.COLOURS, _from_id(name, values.COLOURS, Colour.RED))
    size = fields["size"].choice_or(values.SIZES, _from_id(name, values.SIZES, Size.SMALL))
    return Ghost(name, colour, size, pose)


def _from_id(piece_id: str, vocabulary: Vocabulary[Meaning], default: Meaning) -> Meaning:
    """The value that an id such as `blue-large-1` implies for a key that is left out."""
    meanings = map(vocabulary.find, (piece_id, *folded(piece_id).split("-")))
    return next((meaning for meaning in meanings if meaning is not None), default)


def _written_ids(pieces: Iterable[Fields]) -> set[str]:
    ids: set[str] = set()
    for node in (fields["id"] for fields in pieces if fields["id"].given):
        if node.name() in ids:
            node.refuse(Message("The id “{id}” is used twice", id=shortened(node.name())))
        ids.add(node.name())
    return ids


def _with_id(piece: SomePiece, taken: set[str]) -> SomePiece:
    if piece.id:
        return piece
    name = next(name for name in default_ids(piece) if name not in taken)
    taken.add(name)
    return replace(piece, id=name)


def default_ids(piece: Furniture | Ghost) -> Iterator[str]:
    """Ids for a piece without one, best first: `piano`, `piano-2`… or `red-small-1`…"""
    if isinstance(piece, Ghost):
        return (f"{piece.colour}-{piece.size}-{number}" for number in count(1))
    return (piece.shape if number == 1 else f"{piece.shape}-{number}" for number in count(1))


def too_many_placed(furniture: Iterable[Furniture], shapes: Mapping[str, Shape]) -> Message | None:
    counts = {name: triangle_count(shape.mesh) for name, shape in shapes.items()}
    if sum(counts.get(piece.shape, 0) for piece in furniture) <= limits.PLACED_TRIANGLES:
        return None
    return Message(
        "The pieces together pass the limit of {most:,} triangles", most=limits.PLACED_TRIANGLES
    )
