"""Finding the few tiles of furniture that stand in the way."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...geometry.body import Body
from ...geometry.boxes import crossed_boxes
from ...model import Bools, Floats, Ints
from ..frames import Frames, dot
from ..tolerances import CLEARANCE, COINCIDENT
from .facets import Quads
from .tiles import TileSet, broad_slats_of, tiles_of

# These bound the memory that a dense mesh takes.
_TESTS_AT_ONCE = 40_000
_TILES_AT_ONCE = 12_000


def are_clear(bodies: Sequence[Body], starts: Floats, ends: Floats) -> Bools:
    """Whether the BVH ray along each segment, given as (3, n) ends, passes all the bodies."""
    clear = np.ones(ends.shape[1], dtype=bool)
    bounds = np.array([body.bounds for body in bodies]).reshape(-1, 2, 3)
    for body, near in zip(bodies, crossed_boxes(bounds, starts.T, ends.T), strict=True):
        rays = np.flatnonzero(near & clear)
        if len(rays):
            clear[rays] = np.isinf(body.tree_hits(starts.T[rays], ends.T[rays])[0])
    return clear


def blockers(
    bodies: Sequence[Body], frames: Frames, cases: Ints, boxes: Floats, tile_set: TileSet
) -> Iterator[Quads]:
    """Batches of the tiles that may show in each case's box (left, right, bottom, top, depth)."""
    normals, offsets = _pyramids(frames.only(cases), boxes)
    pyramids = frames.eyes.T.take(cases, axis=0), normals, offsets
    found: list[tuple[Ints, Floats]] = []
    for body, near in zip(bodies, _reached(bodies, normals, offsets), strict=True):
        for index, corners in _tiles_within(body, np.flatnonzero(near), pyramids, tile_set):
            found.append((cases.take(index), corners))
            if sum(len(owners) for owners, _ in found) > _TILES_AT_ONCE:
                yield _located(frames, found)
                found = []
    if found:
        yield _located(frames, found)


def _pyramids(frames: Frames, boxes: Floats) -> tuple[Floats, Floats]:
    """Five planes round what each eye sees in its box. Inside, `normal · point + offset ≥ 0`."""
    left, right, bottom, top, depth = boxes
    rightward, up, inward = frames.axes
    margin = 2 * CLEARANCE
    normals = np.array(
        [
            rightward - (left - margin) * inward,
            (right + margin) * inward - rightward,
            up - (bottom - margin) * inward,
            (top + margin) * inward - up,
            -inward,
        ]
    )
    offsets = -dot(normals.transpose(1, 0, 2), frames.eyes)
    offsets[4] += depth + COINCIDENT
    return normals.transpose(0, 2, 1).copy(), offsets


def _reached(bodies: Sequence[Body], normals: Floats, offsets: Floats) -> Bools:
    """Whether the box round each body reaches into each pyramid: (body, pyramid)."""
    low, high = np.array([body.bounds for body in bodies]).reshape(-1, 2, 3).transpose(1, 2, 0)
    farthest = normals @ ((low + high) / 2) + np.abs(normals) @ ((high - low) / 2)
    reached: Bools = (farthest + offsets[:, :, None]).min(axis=0).T >= 0
    return reached


def _tiles_within(
    body: Body, near: Ints, pyramids: tuple[Floats, Floats, Floats], tile_set: TileSet
) -> Iterator[tuple[Ints, Floats]]:
    """Batches of pyramid indices, and the hall corners of the tiles whose boxes reach into them.

    The planes are moved to the piece's own coordinates, where its boxes are tight and known.
    """
    if not len(near):
        return
    eyes, normals, offsets = pyramids
    tiles, pose = (
        (broad_slats_of if tile_set is TileSet.SCREENS else tiles_of)(body.mesh),
        body.pose,
    )
    location = np.array(pose.location, dtype=np.float64)
    boxes, planes = tiles.boxes, tiles.planes
    step = _TESTS_AT_ONCE // (boxes.shape[1] + 1) + 1
    for start in range(0, len(near), step):
        some = near[start : start + step]
        sides = normals.take(some, axis=1)
        turned, shifts = sides @ pose.matrix, offsets.take(some, axis=1) + sides @ location
        reaches = np.concatenate([turned, np.abs(turned), shifts[:, :, None]], axis=2)
        inside = np.logical_and.reduce([side @ boxes >= 0 for side in reaches])
        if tile_set is not TileSet.ALL:
            inside &= pose.to_piece(eyes.take(some, axis=0)) @ planes[:3] > -planes[3]
        pyramid, tile = np.divmod(np.flatnonzero(inside), boxes.shape[1])
        if len(tile):
            corners = pose.matrix @ tiles.corners.take(tile, axis=2).reshape(3, -1)
            yield some.take(pyramid), (corners + location[:, None]).reshape(3, 4, -1)


def _located(frames: Frames, found: Sequence[tuple[Ints, Floats]]) -> Quads:
    cases, corners = (np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True))
    return Quads(cases, frames.only(cases).locate(corners))
