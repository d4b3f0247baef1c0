"""Things of the game that several modes sketch."""

from ...blender.pieces.reach import box_around
from ...model import Door, Ghost, Layout, Message, Piece
from ...shapes.catalogue import mesh_of, shape_set
from ...sight.field_of_view import field_of
from ...sight.sighting import Sighting, Via
from .sketch import GLASS, LAMP, Ink, Sketch, faded

_ABOVE_TINTS = (0, 0, 0.015)


def field_of_view(
    sketch: Sketch,
    layout: Layout,
    door: Door,
    ink: Ink = LAMP,
    strength: float = 0.22,
    *,
    named: bool = True,
    width: float = 1.5,
) -> None:
    """The floor that a door sees: pale where that depends on a ghost's height. See FieldOfView."""
    stock = shape_set(layout.shape_set)
    field = field_of(stock, door)
    sketch.tint(field.possible, faded(ink, strength * 0.45))
    sketch.tint(field.certain, faded(ink, strength * 0.65))
    for edge in field.edges:
        sketch.line(edge + _ABOVE_TINTS, faded(ink, 0.9), width)
    if named:
        door_label(sketch, layout, door, ink)


def door_label(sketch: Sketch, layout: Layout, door: Door, ink: Ink = LAMP) -> None:
    eye = shape_set(layout.shape_set).keyhole.eye(door)
    sketch.label(eye, Message("Door {door}", door=door.name), ink)


def sight_line(sketch: Sketch, sighting: Sighting) -> None:
    sketch.line(sighting.ray, ink_of(sighting))


def ink_of(sighting: Sighting) -> Ink:
    return GLASS if sighting.via is Via.MIRROR else LAMP


def flag(sketch: Sketch, layout: Layout, piece: Piece, text: Message | None, ink: Ink) -> None:
    """A ring round a ghost's foot or a frame round furniture, and a label on top."""
    if piece.pose is None:
        return
    corners = box_around(mesh_of(layout, piece))
    placed = piece.pose.to_hall(corners)
    if isinstance(piece, Ghost):
        sketch.ring(piece.pose.location, corners[:, 0].max() + 0.05, ink)
    else:
        sketch.line(placed[[0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4]], ink)
    if text:
        sketch.label([*placed.mean(axis=0)[:2], placed[:, 2].max()], text, ink)
