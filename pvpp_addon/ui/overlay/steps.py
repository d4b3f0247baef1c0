"""A deducer's step, sketched on the floor. Each mark has a shape of its own, and none has text.

Corner brackets say "look here", an arrow is a sight line, a cross a cell that is ruled out, and a
frame with a dot a place that is left. A triangle is a piece's front.
"""

from collections.abc import Collection, Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from ...model import Cell, Floats, Furniture, Layout, Piece, Pose
from ...puzzle.deducer.explanation import Reason, Step
from ...puzzle.grid.spots import cells_of
from .sketch import BAD, CIRCLE, GLASS, GOOD, LAMP, SHADE, Ink, Sketch, faded
from .symbols import ink_of

# More would be a tangle: cells that are not left then go unmarked, and places get no frame.
_MOST_CELLS, _MOST_FRAMES = 12, 4
_CORNERS = np.array([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
_ABOVE_TINTS = 0.02
FRONT: Ink = (1.0, 1.0, 1.0, 1.0)


class Depth(IntEnum):
    """How much of a step is shown."""

    LOOK = 0
    WHY = 1
    RESULT = 2


def sketch_step(sketch: Sketch, layout: Layout, step: Reason, depth: Depth = Depth.RESULT) -> None:
    """Sketch where to look; or the sight lines with the places in question; or with the result.

    `step` may be a bare reason, such as a dead end. Its pieces need not stand in `layout`.
    """
    for cell in step.cells:
        _brackets(sketch, cell)
    if depth is Depth.LOOK:
        _point_from_doors(sketch, layout, step)
        return
    for sighting in step.rays:
        _arrow(sketch, sighting.ray, ink_of(sighting), head_at=0.55)  # A ghost stands on its end.
    if not isinstance(step, Step):
        return
    piece, before = layout.piece(step.piece), (*step.left, *step.ruled_out)
    in_question = frozenset().union(*_places(layout, piece, before))
    if depth is Depth.RESULT:
        ruled_out = in_question.difference(*_places(layout, piece, step.left))
        for cell in sorted(ruled_out) if len(ruled_out) <= _MOST_CELLS else ():
            _cross(sketch, cell)
        sketch_places(sketch, layout, piece, step.left)
    elif len(in_question) <= _MOST_CELLS:
        # Sorted, or the frames' sizes would tell which one is left.
        sketch_places(sketch, layout, piece, sorted(before, key=lambda pose: pose.location))


def sketch_places(
    sketch: Sketch, layout: Layout, piece: Piece, poses: Collection[Pose], ink: Ink = GOOD
) -> None:
    """Sketch where a piece may go, such as the places of a guess."""
    places = _places(layout, piece, poses)
    for cell in sorted(frozenset().union(*places)):
        sketch.tint(_CORNERS * 0.94 + cell.centre, faded(ink, 0.4))
        sketch.tint(CIRCLE[:-1:4] * 0.09 + cell.centre, SHADE)
    for number, cells in enumerate(places if len(places) <= _MOST_FRAMES else ()):
        centres = np.array([cell.centre for cell in cells])
        low, high = centres.min(axis=0), centres.max(axis=0)
        # Each is smaller than the last, so that those which share a cell can be told apart.
        size = high - low + 0.84 - 0.1 * number * (len(cells) > 1)
        _stroke(sketch, _CORNERS[[0, 1, 2, 3, 0]] * size + (low + high) / 2, ink)
    if isinstance(piece, Furniture) and len(poses) <= _MOST_FRAMES:
        for pose in poses:
            sketch_front(sketch, layout, piece.at(pose))


def sketch_front(sketch: Sketch, layout: Layout, piece: Piece) -> None:
    """A triangle that points the way that furniture faces: south, until it is turned."""
    if not (isinstance(piece, Furniture) and piece.pose and (cells := cells_of(layout, piece))):
        return
    front, centres = -piece.pose.matrix[:, 1], np.array([cell.centre for cell in cells])
    middle = centres.mean(axis=0)
    tip = middle + (((centres - middle) @ front).max() + 0.66) * front
    corners = _chevron(tip, front, 0.2)
    sketch.tint(corners, FRONT)
    _stroke(sketch, corners[[0, 1, 2, 0]], FRONT, on_top=True)


def _point_from_doors(sketch: Sketch, layout: Layout, reason: Reason) -> None:
    """An arrow towards each ghost that is named; into the hall, if they are still to place."""
    poses = (layout.piece(key).pose for key in reason.ghosts)
    stood_on = {Cell.under(pose.location) for pose in poses if pose}
    rays = [each.ray for each in reason.rays if Cell.under(each.ray[-1]) in stood_on]
    for ray in rays:
        eye, ghost = np.array([ray[0], Cell.under(ray[-1]).centre]) * (1, 1, 0)
        _arrow(sketch, [eye, ghost - 0.6 * (ghost - eye) / np.linalg.norm(ghost - eye)], LAMP, 1)
    for door in () if rays else reason.doors:
        inward = np.array(door.side.inward)
        _arrow(sketch, [door.threshold - 0.2 * inward, door.threshold + 0.45 * inward], LAMP, 1)


def _places(layout: Layout, piece: Piece, poses: Iterable[Pose]) -> list[frozenset[Cell]]:
    """The cells that the piece takes in each pose, each set of them once."""
    return [*filter(None, dict.fromkeys(cells_of(layout, piece.at(pose)) for pose in poses))]


def _brackets(sketch: Sketch, cell: Cell) -> None:
    for corner in _CORNERS * 0.96:
        _stroke(sketch, corner * [(0.45, 1, 0), (1, 1, 0), (1, 0.45, 0)] + cell.centre, GLASS)


def _cross(sketch: Sketch, cell: Cell) -> None:
    for diagonal in (_CORNERS[::2], _CORNERS[1::2]):
        _stroke(sketch, diagonal * 0.34 + cell.centre, BAD)


def _arrow(sketch: Sketch, points: ArrayLike, ink: Ink, head_at: float) -> None:
    """It lies on the floor: at the eye's height it would seem to start at another door."""
    path = np.array(points, dtype=np.float64) * (1, 1, 0)
    _stroke(sketch, path, ink, on_top=True)
    if length := np.linalg.norm(way := path[-1] - path[-2]):
        _stroke(sketch, _chevron(path[-2] + head_at * way, way / length, 0.2), ink, on_top=True)


def _chevron(tip: Floats, way: Floats, size: float) -> Floats:
    across = np.cross(way, (0, 0, 0.8))
    return np.array([tip - size * (way + across), tip, tip - size * (way - across)])


def _stroke(sketch: Sketch, points: Floats, ink: Ink, *, on_top: bool = False) -> None:
    """A line on the floor, with a dark edge to stand out on any ground."""
    for colour, width, height in ((SHADE, 7, _ABOVE_TINTS), (ink, 3.5, 1.5 * _ABOVE_TINTS)):
        sketch.line(points * (1, 1, 0) + (0, 0, height), colour, width, on_top=on_top)
