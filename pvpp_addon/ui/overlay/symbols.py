"""Things of the game that several modes sketch."""

from functools import lru_cache

import numpy as np

from ...blender.pieces.reach import box_around
from ...geometry.clipping import clip
from ...model import WIDTH, Door, Floats, Ghost, Layout, Message, Piece
from ...shapes.catalogue import mesh_of, shape_set
from ...sight.sighting import Sighting, Via
from .sketch import GLASS, LAMP, Ink, Sketch, faded


def field_of_view(
    sketch: Sketch, layout: Layout, door: Door, ink: Ink = LAMP, strength: float = 0.22
) -> None:
    """The floor under the widest part of the keyhole's view, and the door's name at its eye."""
    eye, edges, triangles = _wedge(layout.shape_set, door)
    sketch.tint(triangles, faded(ink, strength))
    for edge in edges:
        sketch.line(edge, faded(ink, 0.9), 1.5)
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


@lru_cache(maxsize=64)
def _wedge(shape_set_name: str, door: Door) -> tuple[Floats, list[Floats], Floats]:
    """The eye, the two edges of its view as far as the hall goes, and the floor between."""
    keyhole = shape_set(shape_set_name).keyhole
    eye, axes, near = keyhole.eye(door), keyhole.axes(door), keyhole.eye_setback
    foot, across = eye * (1, 1, 0), [u for u, _ in keyhole.outline]
    rays = np.array([[min(across), 0, 1], [max(across), 0, 1]]) @ axes
    triangles = np.array([[foot, *(foot + rays * (near + WIDTH))]])
    for axis in np.eye(3)[:2]:
        triangles = clip(clip(triangles, axis, 0), -axis, -WIDTH)
    edges = []
    for ray in rays:
        leaves = min((WIDTH * (ray[i] > 0) - foot[i]) / ray[i] for i in (0, 1))
        edges.append(foot + np.outer([0, max(leaves, 0)], ray) + (0, 0, 0.015))
    return eye, edges, triangles
