"""Whether two solids are sunk into each other, and how far one can fall."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from ..model import Bools, Floats, Ints
from .boxes import bounds_meet, overlapping
from .contacts import contacts
from .separating_axes import TOUCH, SeparatingAxes, depth_bound, heights
from .solid import Solid, remembered
from .structure import unit

_SHIFTS = unit(np.array(list(itertools.product((-1.0, 0.0, 1.0), repeat=3))))
_GRAZE = 5e-4  # More than rounding a pose can move a corner.
_MOST_PROBED_TRIANGLES = 200
_FIRST_BATCH = 128


def sunk(first: Solid, second: Solid, tolerance: float) -> bool:
    """Whether two solids overlap by more than `tolerance`. Touching and nesting do not count."""
    return bounds_meet(first.bounds, second.bounds, _GRAZE) and _sunk(first, second, tolerance)


def crossing(first: Solid, second: Solid, beyond: float = 0.0) -> Iterator[float]:
    """The depths over `beyond` at which two solids' faces cross, lazily. One is the deepest."""
    if bounds_meet(first.bounds, second.bounds, 0.0):
        for ours, theirs in _close_pairs(first, second, beyond):
            depth = SeparatingAxes(*_corners(first, ours, second, theirs)).depths().max()
            if depth > beyond:
                yield float(depth)


def fall(solid: Solid, obstacles: Iterable[Solid], tolerance: float) -> float:
    """How far a solid can drop before it lands on the floor or on an obstacle.

    The result is negative if it is sunk, by up to `tolerance`, into what it stands on.
    """
    distance = float(solid.bounds[0, 2])
    for obstacle in sorted(obstacles, key=lambda each: -each.bounds[1, 2]):  # Likeliest first.
        way = _way_down(solid, obstacle, distance, tolerance)
        if way <= tolerance and way < distance and _only_overhead(solid, obstacle, tolerance):
            step = 2 * tolerance
            lower = solid.at(solid.pose.shifted(z=-step))
            way = step + _way_down(lower, obstacle, distance - step, tolerance)
        distance = way
    return distance


def _way_down(solid: Solid, obstacle: Solid, distance: float, tolerance: float) -> float:
    """How much of a distance the solid falls before it meets the obstacle."""
    sweep = np.array([[0, 0, -distance], [0, 0, tolerance]])
    if not bounds_meet(solid.bounds + sweep, obstacle.bounds, 0.0):
        return distance
    for ours, theirs in overlapping(solid.boxes + sweep[:, :, None], obstacle.boxes):
        # No pair meets before its boxes do, so the nearest few usually rule out the rest.
        soonest = solid.boxes[0, 2, ours] - obstacle.boxes[1, 2, theirs]
        for chosen in np.split(np.argsort(soonest, kind="stable"), [_FIRST_BATCH]):
            chosen = chosen[soonest[chosen] < distance - TOUCH]
            if len(chosen):
                axes = SeparatingAxes(*_corners(solid, ours[chosen], obstacle, theirs[chosen]))
                distance = float(axes.drops(tolerance).min(initial=distance))
    return distance


def _only_overhead(solid: Solid, obstacle: Solid, tolerance: float) -> bool:
    """Whether the obstacle only touches from above. Triangles alone can't tell that from below."""
    lifts = contacts(solid, obstacle, tolerance).normals[:, 2]
    return bool((lifts < -TOUCH).any() and not (lifts > TOUCH).any())


def _corners(first: Solid, ours: Ints, second: Solid, theirs: Ints) -> tuple[Floats, Floats]:
    return first.columns.take(ours, axis=2), second.columns.take(theirs, axis=2)


def _close_pairs(first: Solid, second: Solid, depth: float) -> Iterator[tuple[Ints, Ints]]:
    """Batches of the pairs of triangles that may cross by `depth`, which is negative for a gap."""
    grown = first.boxes + min(depth, 0.0) * np.array([1, -1])[:, None, None]
    for ours, theirs in overlapping(grown, second.boxes):
        a, b = _corners(first, ours, second, theirs)
        close = (depth_bound(a, b) > depth) & (depth_bound(b, a) > depth)
        if close.any():
            yield ours[close], theirs[close]


@remembered
def _sunk(first: Solid, second: Solid, tolerance: float) -> bool:
    if _identical(first, second, tolerance):
        return True
    return not _side_by_side(first, second, tolerance / 2) and (
        _buried(first, second, tolerance)
        or _buried(second, first, tolerance)
        or _interlocked(first, second, tolerance)
    )


def _side_by_side(first: Solid, second: Solid, overlap: float) -> bool:
    """Whether a plane parts the two but for `overlap`. It tries those square to their own axes."""
    if first.structure.flat.any() and second.structure.flat.any():
        return False  # Sheets can be sunk into each other within a plane.
    axes = np.concatenate([first.pose.matrix.T, second.pose.matrix.T])
    ours, theirs = (axes @ each.body.vertices.T for each in (first, second))
    depths = np.minimum(
        ours.max(axis=1) - theirs.min(axis=1), theirs.max(axis=1) - ours.min(axis=1)
    )
    return bool(depths.min() < overlap)


def _identical(first: Solid, second: Solid, tolerance: float) -> bool:
    return first.body.mesh == second.body.mesh and bool(
        np.abs(first.body.vertices - second.body.vertices).max() <= tolerance
    )


def _interlocked(first: Solid, second: Solid, tolerance: float) -> bool:
    """Whether two parts, one of each solid, meet so that no shift of `tolerance` frees them."""
    blocked: dict[tuple[int, int], Bools] = {}
    deepest: dict[tuple[int, int], float] = {}
    for parts, blocks, depth in _meetings(first, second, tolerance):
        blocked[parts] = blocked.get(parts, blocks) | blocks
        deepest[parts] = max(deepest.get(parts, depth), depth)
        # A snug fit can't be shifted either. Between closed parts, `_buried` tells the two apart.
        closed = first.structure.closed[parts[0]] and second.structure.closed[parts[1]]
        if blocked[parts].all() and (deepest[parts] > _GRAZE or not closed):
            return True
    return False


def _meetings(
    first: Solid, second: Solid, tolerance: float
) -> Iterator[tuple[tuple[int, int], Bools, float]]:
    """Pairs of parts that come close, the shifts after which they meet, and how deep they cross."""
    count = len(second.structure.closed)
    for ours, theirs in _close_pairs(first, second, -tolerance):
        corners = _corners(first, ours, second, theirs)
        our_parts, their_parts = first.structure.parts[ours], second.structure.parts[theirs]
        axes = SeparatingAxes(*corners)
        # Flat sheets in one plane have no sides to rest on: only sliding apart frees them.
        sheets = first.structure.flat[our_parts] & second.structure.flat[their_parts]
        if sheets.any():
            axes.flatten(sheets & (np.abs(heights(*corners)) < _GRAZE).all(axis=0))
        depths = axes.depths()
        close = depths >= -tolerance
        blocks = axes.meet_after(_SHIFTS * tolerance, close)
        pairs, depths = (our_parts * count + their_parts)[close], depths[close]
        for pair in np.unique(pairs).tolist():
            chosen = pairs == pair
            yield divmod(pair, count), blocks[:, chosen].any(axis=1), depths[chosen].max()


def _buried(inner: Solid, outer: Solid, tolerance: float) -> bool:
    """Whether some of `inner` lies deep inside `outer`, which it can without any faces crossing."""
    low, high = outer.bounds[:, :, None]
    near = np.flatnonzero(((inner.boxes[0] <= high) & (inner.boxes[1] >= low)).all(axis=0))
    if not len(near) or not outer.structure.closed.any():
        return False
    largest = np.argsort(-inner.structure.areas[near], kind="stable")[:_MOST_PROBED_TRIANGLES]
    scattered = near[:: len(near) // _MOST_PROBED_TRIANGLES + 1]
    near = np.union1d(near[largest], scattered)
    on_faces = inner.triangles[near].mean(axis=1)
    step = inner.turned(inner.structure.normals[near]) * 0.75 * tolerance
    if (outer.distances(on_faces[outer.contains(on_faces)]) > tolerance).any():
        return True
    # Where the faces of the two are flush, only what lies just behind them can tell.
    behind = np.concatenate([on_faces + step, on_faces - step])
    behind = behind[outer.contains(behind)]
    shared = behind[inner.contains(behind)]
    return bool((inner.distances(shared) + outer.distances(shared) > 1.01 * tolerance).any())
