"""Whether two solids are sunk into each other, and how far one can fall.

All of it comes from separating axes: two triangles meet unless their shadows on one of 17
directions lie apart. That also tells which shifts of one of them make them meet.
"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from .anatomy import unit
from .boxes import bounds_meet, overlapping
from .solid import Solid

_SHIFTS = unit(np.array(list(itertools.product((-1.0, 0.0, 1.0), repeat=3))))
_IN_PLANE_AXES = 6
_TOUCH = 1e-7
_GRAZE = 5e-4  # More than rounding a pose can move a corner.
_MOST_PROBED_TRIANGLES = 200
_FIRST_BATCH = 128


@dataclass(frozen=True, eq=False)
class _Shadows:
    """For each pair, a shift `s` of our triangle meets theirs when `low <= axes @ s <= high`."""

    axes: Floats
    low: Floats
    high: Floats

    @property
    def depths(self) -> Floats:
        """The shortest shift that parts each pair; negative for a pair that is apart."""
        depths: Floats = np.minimum(self.high, -self.low).min(axis=1)
        return depths


def sunk(first: Solid, second: Solid, tolerance: float) -> bool:
    """Whether they go further than `tolerance` into each other. Touching and nesting do not."""
    if not bounds_meet(first.bounds, second.bounds, _GRAZE):
        return False
    return (
        _identical(first, second, tolerance)
        or _tangled(first, second, tolerance)
        or _buried(first, second, tolerance)
        or _buried(second, first, tolerance)
    )


def crossing(first: Solid, second: Solid) -> float:
    """How far the faces that cross the most go through each other; 0 when none do."""
    if not bounds_meet(first.bounds, second.bounds, 0.0):
        return 0.0
    batches = overlapping(first.boxes, second.boxes)
    depths = (_shadows(first.triangles[a], second.triangles[b]).depths.max() for a, b in batches)
    return float(max((0.0, *depths)))


def fall(solid: Solid, obstacles: Iterable[Solid], tolerance: float) -> float:
    """How far it can drop before it lands on the floor or on an obstacle.

    One that is sunk by up to `tolerance` into what it stands on has a negative way to go.
    """
    distance = float(solid.bounds[0, 2])
    for obstacle in obstacles:
        swept = solid.boxes + np.array([[0, 0, -distance], [0, 0, tolerance]])[:, :, None]
        for ours, theirs in overlapping(swept, obstacle.boxes):
            # No pair meets before its boxes do, so the nearest few usually rule out the rest.
            soonest = solid.boxes[0, 2, ours] - obstacle.boxes[1, 2, theirs]
            for chosen in np.split(np.argsort(soonest, kind="stable"), [_FIRST_BATCH]):
                chosen = chosen[soonest[chosen] < distance - _TOUCH]
                if len(chosen):
                    pairs = solid.triangles[ours[chosen]], obstacle.triangles[theirs[chosen]]
                    distance = float(_drops(_shadows(*pairs), tolerance).min(initial=distance))
    return distance


def _shadows(ours: Floats, theirs: Floats) -> _Shadows:
    our_sides, their_sides = (unit(t[:, [1, 2, 0]] - t) for t in (ours, theirs))
    our_normal, their_normal = (
        unit(np.cross(s[:, :1], s[:, 1:2])) for s in (our_sides, their_sides)
    )
    axes = np.concatenate(
        [
            np.cross(our_normal, our_sides),
            np.cross(their_normal, their_sides),
            our_normal,
            their_normal,
            np.cross(our_sides[:, :, None], their_sides[:, None]).reshape(-1, 9, 3),
        ],
        axis=1,
    )
    real = np.einsum("pai,pai->pa", axes, axes) > 1e-14  # Parallel sides give no direction.
    axes = unit(axes)
    a, b = (
        np.ascontiguousarray((axes @ t.transpose(0, 2, 1)).transpose(2, 0, 1))
        for t in (ours, theirs)
    )
    low, high = b.min(axis=0) - a.max(axis=0), b.max(axis=0) - a.min(axis=0)
    return _Shadows(axes, np.where(real, low, -np.inf), np.where(real, high, np.inf))


def _drops(shadows: _Shadows, tolerance: float) -> Floats:
    """How far our triangle of each pair falls to meet theirs; infinity if it slides past."""
    rates = -shadows.axes[:, :, 2]
    level = np.abs(rates) < 1e-9
    ends = np.array([shadows.low, shadows.high]) / np.where(level, 1.0, rates)
    enter = np.where(level, -np.inf, ends.min(axis=0)).max(axis=1)
    leave = np.where(level, np.inf, ends.max(axis=0)).min(axis=1)
    sideways = np.where(level, np.minimum(shadows.high, -shadows.low), np.inf).min(axis=1)
    passes = (sideways < _TOUCH) | (enter > leave + _TOUCH)
    # A pair that already meets on a steep face stays put, unless falling takes it no deeper.
    met = enter < -tolerance
    passes |= met & ((sideways <= tolerance) | (leave <= tolerance))
    return np.where(passes, np.inf, np.where(met, 0.0, enter))


def _identical(first: Solid, second: Solid, tolerance: float) -> bool:
    return first.body.mesh == second.body.mesh and bool(
        np.abs(first.body.vertices - second.body.vertices).max() <= tolerance
    )


def _tangled(first: Solid, second: Solid, tolerance: float) -> bool:
    """Whether two parts meet, one of each, that no shift as short as `tolerance` would free."""
    barred: dict[tuple[int, int], Bools] = {}
    deepest: dict[tuple[int, int], float] = {}
    for parts, bars, depth in _meetings(first, second, tolerance):
        barred[parts] = barred.get(parts, bars) | bars
        deepest[parts] = max(deepest.get(parts, depth), depth)
        # A snug fit can't be shifted either. Between closed parts, `_buried` tells the two apart.
        closed = first.anatomy.closed[parts[0]] and second.anatomy.closed[parts[1]]
        if barred[parts].all() and (deepest[parts] > _GRAZE or not closed):
            return True
    return False


def _meetings(
    first: Solid, second: Solid, tolerance: float
) -> Iterator[tuple[tuple[int, int], Bools, float]]:
    """Pairs of parts that come close, the shifts after which they meet, and how deep they cross."""
    grown = first.boxes + np.array([-tolerance, tolerance])[:, None, None]
    for ours, theirs in overlapping(grown, second.boxes):
        shadows = _shadows(first.triangles[ours], second.triangles[theirs])
        coplanar = _coplanar_sheets(first, ours, second, theirs)
        # Sheets in one plane have no sides to rest on: only sliding apart frees them.
        shadows.low[coplanar, _IN_PLANE_AXES:] = -np.inf
        shadows.high[coplanar, _IN_PLANE_AXES:] = np.inf
        depths = shadows.depths
        close = np.flatnonzero(depths >= -tolerance)
        moved = shadows.axes[close] @ (_SHIFTS.T * tolerance)
        low, high = shadows.low[close, :, None] - _TOUCH, shadows.high[close, :, None] + _TOUCH
        bars = ((low <= moved) & (moved <= high)).all(axis=1)
        count = len(second.anatomy.closed)
        pairs = first.anatomy.parts[ours[close]] * count + second.anatomy.parts[theirs[close]]
        for pair in np.unique(pairs).tolist():
            chosen = pairs == pair
            yield divmod(pair, count), bars[chosen].any(axis=0), depths[close[chosen]].max()


def _coplanar_sheets(first: Solid, ours: Ints, second: Solid, theirs: Ints) -> Bools:
    coplanar: Bools = first.anatomy.flat[first.anatomy.parts[ours]]
    coplanar &= second.anatomy.flat[second.anatomy.parts[theirs]]
    ours, theirs = ours[coplanar], theirs[coplanar]
    normals = second.turned(second.anatomy.normals[theirs])
    offsets = first.triangles[ours] - second.triangles[theirs, :1]
    coplanar[coplanar] = (np.abs(np.einsum("pci,pi->pc", offsets, normals)) < _GRAZE).all(axis=1)
    return coplanar


def _buried(inner: Solid, outer: Solid, tolerance: float) -> bool:
    """Whether some of `inner` lies deep inside `outer`, which it can without any faces crossing."""
    low, high = outer.bounds[:, :, None]
    near = np.flatnonzero(((inner.boxes[0] <= high) & (inner.boxes[1] >= low)).all(axis=0))
    if not len(near) or not outer.anatomy.closed.any():
        return False
    largest = np.argsort(-inner.anatomy.areas[near], kind="stable")[:_MOST_PROBED_TRIANGLES]
    scattered = near[:: len(near) // _MOST_PROBED_TRIANGLES + 1]
    near = np.union1d(near[largest], scattered)
    on_faces = inner.triangles[near].mean(axis=1)
    step = inner.turned(inner.anatomy.normals[near]) * 0.75 * tolerance
    if (outer.distances(on_faces[outer.contains(on_faces)]) > tolerance).any():
        return True
    # Where the faces of the two are flush, only what lies just behind them can tell.
    behind = np.concatenate([on_faces + step, on_faces - step])
    behind = behind[outer.contains(behind)]
    shared = behind[inner.contains(behind)]
    return bool((inner.distances(shared) + outer.distances(shared) > 1.01 * tolerance).any())
