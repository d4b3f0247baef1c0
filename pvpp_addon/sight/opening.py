"""The keyhole's opening, in the picture plane."""

from functools import cache

import numpy as np

from ..model import Bools, Floats, Keyhole, int_range
from .regions import Regions, sides_of
from .strips import Strips
from .tolerances import CLEARANCE


class Opening:
    """The part of the picture where a ray passes the plate with its whole clearance."""

    def __init__(self, keyhole: Keyhole) -> None:
        u, v = np.array(keyhole.outline).T
        self.box = np.array([u.min(), u.max(), v.min(), v.max()])
        self._parts = [sides_of(*np.array(part).T[:, :, None]) for part in keyhole.parts]
        self._regions = cache(self._shrunk)
        self._tables: dict[int, tuple[int, Floats]] = {}

    def holds(self, rays: Floats, clearance: float = CLEARANCE) -> Bools:
        """Whether each ray (u, v, 1) passes."""
        u, v, _ = rays
        lefts, rights = self._cut(v, 0, clearance)
        held: Bools = ((lefts < u) & (u < rights)).any(axis=0)
        return held

    def trim(self, strips: Strips) -> Strips:
        first_row, table = self._table(strips.thickness)
        lefts, rights = table.take(strips.row - first_row, axis=2, mode="clip")
        each = np.concatenate([int_range(len(strips))] * len(self._parts))
        return strips.inside(each, lefts.ravel(), rights.ravel())

    def _table(self, thickness: int) -> tuple[int, Floats]:
        """The first row, and where each row cuts the opening. All doors share it, so it is kept."""
        if thickness not in self._tables:
            rows = Strips.filling(2 * self.box[:, None], thickness)
            self._tables[thickness] = rows.row[0], self._cut(rows.v, rows.reach)
        return self._tables[thickness]

    def _cut(self, v: Floats, reach: float, clearance: float = CLEARANCE) -> Floats:
        """Where each part begins and ends at some heights: (2, parts, n)."""
        only_region = np.zeros(len(v), dtype=np.intp)
        cuts = [region.cut(only_region, v) for region in self._regions(reach, clearance)]
        return np.array(cuts).transpose(1, 0, 2)

    def _shrunk(self, reach: float, clearance: float) -> list[Regions]:
        return [Regions(part, -clearance, reach - clearance) for part in self._parts]


@cache
def opening_of(keyhole: Keyhole) -> Opening:
    return Opening(keyhole)
