"""The keyhole's opening, in the picture plane."""

from functools import cache

import numpy as np

from ..model.arrays import Bools, Floats
from ..model.keyhole import Keyhole
from .regions import Regions, shrunk, sides_of
from .strips import Strips, heights_of, lines_between


class Opening:
    """Where a ray passes the plate with its whole clearance."""

    def __init__(self, keyhole: Keyhole) -> None:
        u, v = np.array(keyhole.outline).T
        self.box = np.array([u.min(), u.max(), v.min(), v.max(), np.inf])
        self._parts = [shrunk(sides_of(*np.array(part).T[:, :, None])) for part in keyhole.parts]

        # Every door cuts the same opening with the same lines, so that is done once.
        first, stop = lines_between(self.box[2:3], self.box[3:4])
        lines = np.arange(first[0], stop[0])
        only_region = np.zeros_like(lines)
        cuts = np.array([Regions(part).cut(only_region, heights_of(lines)) for part in self._parts])
        self._first_line = lines[0]
        self._lefts, self._rights = cuts.transpose(1, 0, 2)

    def holds(self, rays: Floats) -> Bools:
        """Whether each ray (u, v, 1), out of (3, n), passes."""
        passes = [(part[:, :, 0].T @ rays).min(axis=0) > 0 for part in self._parts]
        held: Bools = np.logical_or.reduce(passes)
        return held

    def trim(self, strips: Strips) -> Strips:
        """What passes of strips whose lines lie within the opening's box."""
        lines = strips.line - self._first_line
        lefts, rights = self._lefts.take(lines, axis=1), self._rights.take(lines, axis=1)
        if ((lefts <= strips.left) & (rights >= strips.right)).any(axis=0).all():
            return strips
        each = np.tile(np.arange(len(strips)), len(self._parts))
        return strips.inside(each, lefts.ravel(), rights.ravel())


@cache
def opening_of(keyhole: Keyhole) -> Opening:
    return Opening(keyhole)
