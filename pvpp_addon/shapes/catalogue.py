"""The shape, mesh and body of each piece of a layout."""

from functools import lru_cache

from ..geometry.body import Body
from ..model import FIRST_SHAPE_SET, Ghost, Layout, Mesh, Message, Piece, PvppError, Shape
from .hotel import hotel
from .shape_set import ShapeSet

SHAPE_SETS = {FIRST_SHAPE_SET: hotel}

# Most pieces stay put from one question to the next. Large ones would fill the memory.
_shared_body = lru_cache(maxsize=512)(Body)
_MOST_SHARED_FACES = 3000


def shape_set(name: str = FIRST_SHAPE_SET) -> ShapeSet:
    if name not in SHAPE_SETS:
        raise PvppError(
            Message("The shape set “{name}” is unknown: a newer release may have it", name=name)
        )
    return SHAPE_SETS[name]()


def shape_of(layout: Layout, piece: Piece) -> Shape:
    """A piece's shape. A ghost's has no paints, since it is painted by its colour."""
    if isinstance(piece, Ghost):
        return Shape(mesh_of(layout, piece))
    stock = shape_set(layout.shape_set)
    shape = layout.shapes.get(piece.shape) or stock.furniture.get(piece.shape)
    if shape is None:
        raise PvppError(Message("There is no shape “{name}”", name=piece.shape))
    return shape


def mesh_of(layout: Layout, piece: Piece) -> Mesh:
    if isinstance(piece, Ghost):
        return shape_set(layout.shape_set).ghosts[piece.size]
    return shape_of(layout, piece).mesh


def body_of(layout: Layout, piece: Piece) -> Body | None:
    """The piece where it stands; None while it waits, without a pose or wholly outside the hall."""
    if piece.pose is None:
        return None
    mesh = mesh_of(layout, piece)
    body = (_shared_body if len(mesh.faces) <= _MOST_SHARED_FACES else Body)(mesh, piece.pose)
    return body if body.reaches_hall else None


def bodies_of(layout: Layout) -> dict[str, Body]:
    """The pieces that are in the hall, by id."""
    return {piece.id: body for piece in layout.pieces if (body := body_of(layout, piece))}
