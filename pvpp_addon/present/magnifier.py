"""What shows of a seen ghost, and a close-up of it, traced with the BVH trees that sight uses.

It has a tracer of its own because sight gives no colours, Cycles would hold up the window, and
Solid shading shows nothing in a mirror.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..geometry.body import Body
from ..geometry.structure import unit
from ..model import WIDTH, Bools, Door, Floats, Ghost, Layout
from ..shapes.catalogue import body_of, mesh_of, shape_of, shape_set
from ..shapes.colours import colours_at
from ..shapes.ghost_paint import painted_ghost
from ..shapes.paints import COVER, PAINTS
from ..sight.opening import opening_of
from ..sight.sighting import Sighting

_PIXELS = 121  # Odd, so that the middle one is the proof's own ray.
_TRIAL_PIXELS = 16  # Even, so that a hairline through the middle does not pass for a stripe.
_SEARCH_PIXELS = 21
_LEAST_FILLED = 0.05
_MOST_HALVINGS = 9
_FAR, _OFF_GLASS = 30.0, 1e-4
_DIMMED = 0.75  # All but the ghost, so that it stands out from furniture of its own colour.


@dataclass(frozen=True, eq=False)
class CloseUp:
    """A round picture: rows of RGBA from the bottom up, and which pixels show the ghost."""

    pixels: Floats
    on_ghost: Bools


def close_up(layout: Layout, door: Door, ghost: Ghost, sighting: Sighting) -> CloseUp:
    """A picture centred on the sighting's ray, zoomed in until the ghost is plain to see."""
    tracer = _Tracer(layout, door, ghost, sighting)
    reach = tracer.apparent_height
    for _ in range(_MOST_HALVINGS):
        if tracer.picture(reach, _TRIAL_PIXELS).on_ghost.mean() >= _LEAST_FILLED:
            break
        reach /= 2
    return tracer.picture(reach, _PIXELS)


def ways_to(
    layout: Layout, door: Door, ghost: Ghost, sighting: Sighting, way: Floats, reach: float
) -> Floats:
    """Some directions near `way` in which the ghost shows, directly or in a mirror: (n, 3).

    `reach` is in the keyhole's picture plane. The sighting counts too: rays miss a sliver.
    """
    tracer = _Tracer(layout, door, ghost, sighting)
    proof, tracer.middle = tracer.middle, tracer.in_picture(way)
    rays = tracer.rays(reach, _SEARCH_PIXELS)[
        tracer.picture(reach, _SEARCH_PIXELS).on_ghost.ravel()
    ]
    if np.linalg.norm(proof - tracer.middle) <= reach:
        rays = np.vstack([rays, proof])
    return unit(rays @ tracer.axes)


class _Tracer:
    def __init__(self, layout: Layout, door: Door, ghost: Ghost, sighting: Sighting) -> None:
        keyhole, mesh = shape_set(layout.shape_set).keyhole, mesh_of(layout, ghost)
        painted = painted_ghost(mesh, ghost.colour)[0]
        assert ghost.pose
        self._bodies = [(Body(painted.mesh, ghost.pose), painted)]
        for piece in layout.furniture:
            if (body := body_of(layout, piece)) and body.opaque:
                self._bodies.append((body.opaque, shape_of(layout, piece)))
        self._is_covered, self._opening = layout.covered_mirror, opening_of(keyhole)
        self._eye, self.axes = keyhole.eye(door), keyhole.axes(door)
        path = np.array(sighting.ray)
        self.middle = self.in_picture(path[1] - self._eye)
        distance = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
        self.apparent_height = float(mesh.vertices[:, 2].max() / distance)

    def in_picture(self, way: Floats) -> Floats:
        """A direction of the hall as a ray (u, v, 1) of the keyhole's picture."""
        aim = self.axes @ way
        ray: Floats = aim / aim[2]
        return ray

    def rays(self, reach: float, size: int) -> Floats:
        """A square of rays round the middle one, row by row."""
        x, y = (each.ravel() for each in np.meshgrid(*[np.linspace(-1, 1, size)] * 2))
        rays: Floats = self.middle + reach * np.column_stack([x, y, np.zeros_like(x)])
        return rays

    def picture(self, reach: float, size: int) -> CloseUp:
        """Trace a picture whose radius in the keyhole's picture plane is `reach`."""
        rays = self.rays(reach, size)
        in_circle = np.linalg.norm(rays - self.middle, axis=1) <= reach
        traced = in_circle & self._opening.holds(rays.T)
        colours, on_ghost = np.tile(_colour("plate brass"), (len(rays), 1)), np.zeros_like(traced)
        ways = unit(rays[traced] @ self.axes)
        starts = np.broadcast_to(self._eye, ways.shape)
        colours[traced], on_ghost[traced] = self._trace(starts, ways, not self._is_covered)
        colours[~on_ghost] *= _DIMMED
        pixels = np.column_stack([colours, in_circle])
        return CloseUp(pixels.reshape(size, size, 4), on_ghost.reshape(size, size))

    def _trace(self, starts: Floats, ways: Floats, reflects: bool) -> tuple[Floats, Bools]:
        colours, nearest = _backdrop(starts, ways), np.full(len(ways), _FAR)
        owners, normals = np.full(len(ways), -1), np.zeros_like(ways)
        on_glass = np.zeros(len(ways), dtype=bool)
        for number, (body, shape) in enumerate(self._bodies):
            fractions, triangles = body.hits(starts, starts + ways * _FAR)
            hit = np.flatnonzero(fractions * _FAR <= nearest)
            nearest[hit], owners[hit] = fractions[hit] * _FAR, number
            a, b, c = corners = body.triangles[triangles[hit]].transpose(1, 0, 2)
            normals[hit] = unit(np.cross(b - a, c - a))
            facing = -(normals[hit] * ways[hit]).sum(axis=1)
            on_glass[hit] = body.mesh.glass[triangles[hit]] & (facing > 0)
            light = 0.7 + 0.3 * np.abs(facing)[:, None] if number else 1.0
            weights = _weights(corners, starts[hit] + ways[hit] * nearest[hit, None])
            in_shape = np.flatnonzero(~shape.mesh.clear)[triangles[hit]]
            colours[hit] = colours_at(shape, in_shape, weights) * light
        on_ghost = owners == 0
        if reflects:
            way, normal = ways[on_glass], normals[on_glass]
            onward = way - 2 * (way * normal).sum(axis=1, keepdims=True) * normal
            glass = starts[on_glass] + way * nearest[on_glass, None] + normal * _OFF_GLASS
            colours[on_glass], on_ghost[on_glass] = self._trace(glass, onward, reflects=False)
        elif self._is_covered:
            colours[on_glass] = _colour(COVER)
        return colours, on_ghost


def _backdrop(starts: Floats, ways: Floats) -> Floats:
    """The colour of the floor or the walls along each ray."""
    falling = np.minimum(ways[:, 2], -1e-9)
    feet = starts[:, :2] - ways[:, :2] * (starts[:, 2] / falling)[:, None]
    on_floor = ((feet >= 0) & (feet <= WIDTH)).all(axis=1)
    tiles = np.array([_colour("dark tile"), _colour("light tile")])
    colours = np.tile(_colour("wainscot"), (len(ways), 1))
    colours[on_floor] = tiles[feet[on_floor].astype(np.intp).sum(axis=1) % 2]
    return colours


def _weights(corners: Floats, points: Floats) -> Floats:
    """The barycentric weights (n, 3) of points within triangles, whose corners are (3, n, 3)."""
    spokes = corners - points
    areas = np.linalg.norm(np.cross(spokes[[1, 2, 0]], spokes[[2, 0, 1]]), axis=2)
    weights: Floats = (areas / np.maximum(areas.sum(axis=0), 1e-30)).T
    return weights


@cache
def _colour(paint: str) -> Floats:
    return np.array(PAINTS[paint].srgb)
