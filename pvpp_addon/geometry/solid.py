"""A body as something with weight and an inside."""

from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from typing import TypeVar, TypeVarTuple

import numpy as np

from ..model import Bools, Floats, Ints, Pose, int_range
from .body import Body
from .boxes import boxes_around, overlapping
from .structure import MeshStructure, structure_of
from .trees import tree_of

# Vertical lines are moved by this, so that round numbers don't send them through an edge.
_OFF_EDGES = np.array([1.2345e-7, 0.7071e-7, 0.0])
_FAR = 1e9
_FEW_TRIANGLES = 64
_MOST_REMEMBERED = 8192

Answer = TypeVar("Answer")
Asked = TypeVarTuple("Asked")


class Solid:
    """A body with weight and an inside. Its arguments and results are in hall coordinates."""

    def __init__(self, body: Body) -> None:
        self.body = body

    def at(self, pose: Pose) -> "Solid":
        return Solid(Body(self.body.mesh, pose))

    @property
    def pose(self) -> Pose:
        return self.body.pose

    @property
    def bounds(self) -> Floats:
        return self.body.bounds

    @property
    def structure(self) -> MeshStructure:
        return structure_of(self.body.mesh)

    @cached_property
    def triangles(self) -> Floats:
        return self.body.vertices.take(self.structure.triangles, axis=0)

    @cached_property
    def columns(self) -> Floats:
        """The triangles as (corner, coordinate, triangle), on which numpy works much faster."""
        return np.ascontiguousarray(self.triangles.transpose(1, 2, 0))

    @cached_property
    def boxes(self) -> Floats:
        return np.array([self.columns.min(axis=0), self.columns.max(axis=0)])

    @cached_property
    def edges(self) -> Floats:
        """The two ends of each crease."""
        return self.body.vertices[self.structure.creases.ends]

    @cached_property
    def edge_boxes(self) -> Floats:
        return boxes_around(self.edges)

    @cached_property
    def centre(self) -> Floats:
        """The centre of gravity."""
        return self.pose.to_hall(self.structure.centre)

    def turned(self, directions: Floats) -> Floats:
        """Directions in the shape's own coordinates, turned into the hall's."""
        return directions @ self.pose.matrix.T

    def parts_around(self, points: Floats) -> tuple[Ints, Ints]:
        """Every pair of a point's index and a closed part that the point is inside."""
        lines, triangles, heights = self._vertical_hits(points)
        parts, count = self.structure.parts[triangles], max(len(self.structure.closed), 1)
        above = (heights > points[lines, 2]) & self.structure.closed[parts]
        pairs, crossings = np.unique((lines * count + parts)[above], return_counts=True)
        inside = pairs[crossings % 2 == 1]
        return inside // count, inside % count

    def open_sides(self, faces: Ints) -> Bools:
        """Whether the front and the back of each triangle are outside its own part: (2, n)."""
        if len(self.structure.triangles) <= _FEW_TRIANGLES:
            return self._all_open_sides[:, faces]
        return self._open_sides(faces)

    @cached_property
    def _all_open_sides(self) -> Bools:
        return self._open_sides(int_range(len(self.structure.triangles)))

    def _open_sides(self, faces: Ints) -> Bools:
        middles = self.triangles[faces].mean(axis=1)
        step = 1e-5 * self.turned(self.structure.normals[faces])
        probes, parts = self.parts_around(np.concatenate([middles + step, middles - step]))
        is_open = np.ones(2 * len(faces), dtype=np.bool_)
        is_open[probes[parts == self.structure.parts[faces[probes % len(faces)]]]] = False
        return is_open.reshape(2, -1)

    def contains(self, points: Floats) -> Bools:
        return np.isin(int_range(len(points)), self.parts_around(points)[0])

    def distances(self, points: Floats) -> Floats:
        """How far each point is from the nearest face."""
        nearest = map(tree_of(self.body.mesh).find_nearest, self.pose.to_piece(points).tolist())
        return np.array([np.inf if found[3] is None else found[3] for found in nearest])

    def tops(self, x: float, y: float) -> list[float]:
        """The heights over a spot at which a face has open air above it, lowest first."""
        if not ((self.bounds[0, :2] <= (x, y)) & (self.bounds[1, :2] >= (x, y))).all():
            return []
        heights = np.unique(self._vertical_hits(np.array([[x, y, 0.0]]))[2])
        just_above = np.array([(x, y, height + 1e-6) for height in heights]).reshape(-1, 3)
        tops: list[float] = heights[~self.contains(just_above)].tolist()
        return tops

    def _vertical_hits(self, points: Floats) -> tuple[Ints, Ints, Floats]:
        """Where the vertical line through each point meets a triangle: point, triangle, height."""
        points = points + _OFF_EDGES
        columns = np.array([points.T, points.T])
        columns[:, 2] = [[-_FAR], [_FAR]]
        found = [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))]
        for lines, triangles in overlapping(columns, self.boxes):
            x, y, z = (self.triangles[triangles] - points[lines, None] * (1, 1, 0)).T
            shares = x[[1, 2, 0]] * y[[2, 0, 1]] - x[[2, 0, 1]] * y[[1, 2, 0]]
            met = (shares > 0).all(axis=0) | (shares < 0).all(axis=0)
            heights = (shares * z).sum(axis=0)[met] / shares.sum(axis=0)[met]
            found.append((lines[met], triangles[met], heights))
        lines, triangles, heights = map(np.concatenate, zip(*found, strict=True))
        return lines, triangles, heights


def remembered(question: Callable[[*Asked], Answer]) -> Callable[[*Asked], Answer]:
    """Keep a function's latest answers, since most pieces stay put from one question to the next.

    Unlike `lru_cache`, it doesn't keep the solids among its arguments, which may be large.
    """
    shelf = lru_cache(_MOST_REMEMBERED)(lambda *_: list[Answer]())

    @wraps(question)
    def ask(*asked: *Asked) -> Answer:
        known = shelf(*((a.body.mesh.digest, a.pose) if isinstance(a, Solid) else a for a in asked))
        if not known:
            known.append(question(*asked))
        return known[0]

    return ask
