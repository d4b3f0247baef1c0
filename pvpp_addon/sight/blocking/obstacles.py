"""Finding the few tiles of furniture that stand in the way."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...geometry.body import Body
from ...geometry.boxes import crossed_boxes
from ...geometry.trees import tree_of
from ...model import Bools, Floats, Ints
from ..frames import Frames, dot
from ..tolerances import CLEARANCE, COINCIDENT
from .facets import Quads
from .tile_tree import reaches, tile_tree_of
from .tiles import TileSet, boxes_between, broad_slats_of, tiles_of

# This bounds the memory that a dense mesh takes.
_TILES_AT_ONCE = 12_000


class Obstacles:
    """Bodies that hide. Rays and views are moved into each one's own coordinates."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        self._meshes = tuple(body.mesh for body in bodies)
        self._bounds = np.array([body.bounds for body in bodies]).reshape(-1, 2, 3)
        self._boxes = boxes_between(*self._bounds.transpose(1, 2, 0)).copy()
        self._poses = np.tile(np.eye(4), (len(bodies), 1, 1))
        for pose, body in zip(self._poses, bodies, strict=True):
            pose[:3, :3], pose[:3, 3] = body.pose.matrix, body.pose.location

    def are_clear(self, starts: Floats, ends: Floats) -> Bools:
        """Whether the BVH ray along each segment, given as (3, n) ends, passes all the bodies."""
        bodies, rays = crossed_boxes(self._bounds, starts.T, ends.T).nonzero()
        poses, begins = self._poses.take(bodies, axis=0), starts.T.take(rays, axis=0)
        legs = np.stack([begins - poses[:, :3, 3], ends.T.take(rays, axis=0) - begins], axis=1)
        origins, steps = (legs @ poses[:, :3, :3]).transpose(1, 2, 0)
        casts = {body: tree_of(self._meshes[body]).ray_cast for body in set(bodies.tolist())}
        clear = [True] * ends.shape[1]
        for body, ray, origin, step, length in zip(
            bodies.tolist(),
            rays.tolist(),
            zip(*origins.tolist(), strict=True),
            zip(*steps.tolist(), strict=True),
            np.sqrt(dot(steps, steps)).tolist(),
            strict=True,
        ):
            clear[ray] = clear[ray] and casts[body](origin, step, length)[3] is None
        return np.array(clear, dtype=bool)

    def blockers(self, frames: Frames, boxes: Floats, tile_set: TileSet) -> Iterator[Quads]:
        """The tiles that may show in each frame's box (left, right, bottom, top, depth)."""
        from_hall, sides = frames.matrices(), _pyramids(boxes)
        heights = reaches(sides @ from_hall).reshape(-1, 7) @ self._boxes
        cases, bodies = (
            (heights >= 0).reshape(len(sides), 5, len(self._meshes)).all(axis=1).nonzero()
        )
        if not len(cases):
            return
        from_piece = from_hall.take(cases, axis=0) @ self._poses.take(bodies, axis=0)
        placings = from_piece[:, :3].transpose(1, 2, 0).copy()
        eyes = -np.einsum("ijn,in->jn", placings[:, :3], placings[:, 3])

        tiled = broad_slats_of if tile_set is TileSet.SCREENS else tiles_of
        tree = tile_tree_of(self._meshes, tiled)
        for pairs, tiles in _gathered(tree.within(sides.take(cases, axis=0) @ from_piece, bodies)):
            if tile_set is not TileSet.ALL:
                planes = tree.planes.take(tiles, axis=1)
                is_facing = np.einsum("in,in->n", eyes.take(pairs, axis=1), planes[:3]) > -planes[3]
                kept = is_facing != (tile_set is TileSet.BACKS)
                pairs, tiles = pairs[kept], tiles[kept]
            placing = placings.take(pairs, axis=2)
            corners = np.einsum("ijn,jkn->ikn", placing[:, :3], tree.corners.take(tiles, axis=2))
            corners += placing[:, 3:]
            yield Quads(cases.take(pairs), corners)


def _pyramids(boxes: Floats) -> Floats:
    """Five planes round each box, in its frame: (n, 5, 4). Inside, `plane · (x, y, z, 1) ≥ 0`."""
    sides = np.zeros((boxes.shape[1], 5, 4))
    sides[:, :, :3] = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1)
    sides[:, :4, 2] = boxes[:4].T * (-1, 1, -1, 1) + 2 * CLEARANCE
    sides[:, 4, 3] = boxes[4] + COINCIDENT
    return sides


def _gathered(batches: Iterator[tuple[Ints, Ints]]) -> Iterator[Ints]:
    """Small batches joined into few."""
    found: list[tuple[Ints, Ints]] = []
    for batch in batches:
        found.append(batch)
        if sum(len(tiles) for _, tiles in found) > _TILES_AT_ONCE:
            yield np.concatenate(found, axis=1)
            found = []
    if found:
        yield np.concatenate(found, axis=1)
