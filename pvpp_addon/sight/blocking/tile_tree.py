"""The tiles of some shapes in nested boxes, so that a narrow view meets few of them."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from ...model import Floats, Ints, Mesh, int_range
from .tiles import Tiles, boxes_between

_BOXES_IN_A_BOX = 24
# More cost more in fresh memory than they save in calls.
_OPENED_AT_ONCE = 600
# No plane has this box on its inner side.
_NO_BOX = (0, 0, 0, -1e9, -1e9, -1e9, 1)


class TileTree:
    """Each shape's tiles stay in its own coordinates, so the tree outlasts any move.

    A level is the boxes within each of its nodes, (node, 7, box), and each node's first child.
    The nodes of the first level are the shapes; the children of the last are tiles.
    """

    def __init__(self, shapes: list[Tiles]) -> None:
        self.corners = np.concatenate([tiles.corners for tiles in shapes], axis=2)
        self.planes = np.concatenate([tiles.planes for tiles in shapes], axis=1)
        self._levels: list[tuple[Floats, Ints]] = []
        boxes = [tiles.boxes for tiles in shapes]
        while not self._levels or len(self._levels[0][0]) > len(shapes):
            groups = [_grouped(each) for each in boxes]
            starts = np.cumsum([0, *(each.shape[1] for each in boxes)])
            firsts = [
                at + _BOXES_IN_A_BOX * int_range(len(g))
                for at, g in zip(starts, groups, strict=False)
            ]
            self._levels.insert(0, (np.concatenate(groups), np.concatenate(firsts)))
            boxes = [_boxes_round(each) for each in groups]

    def within(self, sides: Floats, shapes: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Batches of pyramids and the tiles whose boxes reach into them.

        Each pyramid, given as for `reaches`, looks at one shape and is in its coordinates.
        """
        return self._opened(0, reaches(sides), int_range(len(shapes)), shapes)

    def _opened(
        self, level: int, tests: Floats, pyramids: Ints, nodes: Ints
    ) -> Iterator[tuple[Ints, Ints]]:
        boxes, first_children = self._levels[level]
        for start in range(0, len(nodes), _OPENED_AT_ONCE):
            some, own = (each[start : start + _OPENED_AT_ONCE] for each in (pyramids, nodes))
            heights = np.empty((tests.shape[1], len(own), _BOXES_IN_A_BOX))
            np.matmul(tests.take(some, 0), boxes.take(own, 0), out=heights.transpose(1, 0, 2))
            pair, child = np.divmod(
                (heights >= 0).all(axis=0).ravel().nonzero()[0], _BOXES_IN_A_BOX
            )
            found = some.take(pair), first_children.take(own).take(pair) + child
            if level + 1 < len(self._levels):
                yield from self._opened(level + 1, tests, *found)
            elif len(pair):
                yield found


@lru_cache(maxsize=8)
def tile_tree_of(meshes: tuple[Mesh, ...], tiled: Callable[[Mesh], Tiles]) -> TileTree:
    return TileTree([tiled(mesh) for mesh in meshes])


def reaches(sides: Floats) -> Floats:
    """For planes (..., 4), rows that give how far inside each a box of `Tiles.boxes` reaches."""
    normals = sides[..., :3]
    return np.concatenate([normals, np.abs(normals), sides[..., 3:]], axis=-1)


def _grouped(boxes: Floats) -> Floats:
    """Neighbours in the list, as at least one node."""
    count = max(-(-boxes.shape[1] // _BOXES_IN_A_BOX), 1)
    padded = np.full((count * _BOXES_IN_A_BOX, 7), _NO_BOX)
    padded[: boxes.shape[1]] = boxes.T
    return padded.reshape(count, _BOXES_IN_A_BOX, 7).transpose(0, 2, 1).copy()


def _boxes_round(nodes: Floats) -> Floats:
    centres, halves = nodes[:, :3], nodes[:, 3:6]
    low, high = (centres - halves).min(axis=2).T, (centres + halves).max(axis=2).T
    return boxes_between(low, high)
