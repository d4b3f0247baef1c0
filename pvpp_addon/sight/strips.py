"""What may still be visible in some cases, as stretches of evenly spaced level lines."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..model import Bools, Floats, Ints, int_range
from .tolerances import LINE_SPACING

# An odd phase keeps the lines off the round heights at which people put edges.
_PHASE = 0.381966
# No picture reaches half as far in u or v, so that pictures laid end to end never meet.
_STRIDE = 8.0


def _expand_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, with the index of its range before it."""
    counts = np.maximum(stops - starts, 0)
    owners = int_range(len(counts)).repeat(counts)
    return owners, int_range(len(owners)) + (starts + counts - counts.cumsum()).take(owners)


def _run_starts(numbers: Ints) -> Ints:
    """Where each run of equal numbers begins."""
    is_new = np.ones(len(numbers), dtype=bool)
    is_new[1:] = numbers[1:] != numbers[:-1]
    return is_new.nonzero()[0]


@dataclass(frozen=True)
class Strips:
    """Level stretches of pictures, by case, then row. A row is `thickness` lines, or just one."""

    case: Ints
    row: Ints
    left: Floats
    right: Floats
    thickness: int

    @staticmethod
    def filling(boxes: Floats, thickness: int) -> "Strips":
        """One strip for each row that touches each box (left, right, bottom, top)."""
        left, right, bottom, top = boxes
        first = np.ceil(bottom / LINE_SPACING - _PHASE).astype(np.intp) // thickness
        last = np.floor(top / LINE_SPACING - _PHASE).astype(np.intp) // thickness
        case, row = _expand_ranges(
            first, np.where((left < right) & (bottom < top), last + 1, first)
        )
        return Strips(case, row, left.take(case), right.take(case), thickness)

    def __len__(self) -> int:
        return len(self.case)

    @cached_property
    def v(self) -> Floats:
        """The height of each strip's middle."""
        return (self.row * self.thickness + _PHASE) * LINE_SPACING + self.reach

    @property
    def reach(self) -> float:
        """How far a strip reaches above and below its middle."""
        return (self.thickness - 1) / 2 * LINE_SPACING

    def only(self, chosen: Ints | Bools) -> "Strips":
        case, row = self.case[chosen], self.row[chosen]
        return Strips(case, row, self.left[chosen], self.right[chosen], self.thickness)

    def of(self, cases: Ints, *, invert: bool = False) -> "Strips":
        """The strips of some cases, or with `invert` those of all others."""
        is_listed = np.bincount(cases, minlength=self.case.max(initial=0) + 1) > 0
        return self.only(is_listed.take(self.case) != invert)

    def as_lines(self) -> "Strips":
        strip, row = _expand_ranges(self.row * self.thickness, (self.row + 1) * self.thickness)
        order = np.argsort(self.case.take(strip).astype(np.int64) * 2**32 + row, kind="stable")
        return replace(self.only(strip.take(order)), row=row.take(order), thickness=1)

    def middle_lines(self) -> "Strips":
        return replace(self, row=self.row * self.thickness + self.thickness // 2, thickness=1)

    def boxes(self) -> tuple[Ints, Floats]:
        """The cases that have strips, and the box around each one's."""
        first = _run_starts(self.case)
        left, right = np.minimum.reduceat(self.left, first), np.maximum.reduceat(self.right, first)
        bottom, top = self.v[first] - self.reach, np.maximum.reduceat(self.v, first) + self.reach
        return self.case[first], np.array([left, right, bottom, top])

    def areas(self, case_count: int) -> Floats:
        widths = np.bincount(self.case, self.right - self.left, case_count)
        return widths.astype(np.float64) * LINE_SPACING * self.thickness

    def middles(self, chosen: Ints) -> Floats:
        """The ray (u, v, 1) through the middle of each chosen strip: (3, n)."""
        u = (self.left[chosen] + self.right[chosen]) / 2
        return np.array([u, self.v[chosen], np.ones_like(u)])

    def most_central(self) -> Ints:
        """The index, for each case, of the middle one of its wider strips: the best to aim at."""
        widths = self.right - self.left
        widest = np.zeros(self.case[-1] + 1)
        np.maximum.at(widest, self.case, widths)
        wide = np.flatnonzero(widths >= widest[self.case] / 2)
        first = _run_starts(self.case[wide])
        middles: Ints = wide[(first + np.concatenate([first[1:], [len(wide)]])) // 2]
        return middles

    def between(self, cases: Ints, bottom: Floats, top: Floats) -> tuple[Ints, Ints]:
        """Every pair of an index into the arguments and a strip of that case at those heights."""
        keys, offsets = self.case * _STRIDE + self.v, cases * _STRIDE
        low = np.maximum(bottom, -_STRIDE / 2) + offsets
        high = np.minimum(top, _STRIDE / 2) + offsets
        return _expand_ranges(keys.searchsorted(low), keys.searchsorted(high))

    def within(self, left: Floats, right: Floats) -> "Strips":
        """Each strip cut down to its own bounds."""
        left, right = np.maximum(left, self.left), np.minimum(right, self.right)
        return Strips(self.case, self.row, left, right, self.thickness).only(left < right)

    def without(self, strip: Ints, left: Floats, right: Floats) -> "Strips":
        """The strips that are left when a stretch is taken out of each given strip."""
        if not len(strip):
            return self
        strip, left, right = self._gaps(strip, left, right)
        return Strips(self.case[strip], self.row[strip], left, right, self.thickness)

    def inside(self, strip: Ints, left: Floats, right: Floats) -> "Strips":
        """The parts of the strips that the given stretches cover, together."""
        return self.without(*self._gaps(strip, left, right))

    def _gaps(self, strip: Ints, left: Floats, right: Floats) -> tuple[Ints, Floats, Floats]:
        own_left, own_right = self.left.take(strip), self.right.take(strip)
        is_open = np.ones(len(self), dtype=bool)
        is_open[strip[(left <= own_left) & (right >= own_right)]] = False
        left, right = np.maximum(left, own_left), np.minimum(right, own_right)
        real = ((left < right) & is_open.take(strip)).nonzero()[0]

        # With the strips end to end, and the covers' starts and ends each sorted, a gap lies
        # wherever one cover's end comes before the next one's start.
        cover_at, strip_at = strip.take(real) * _STRIDE, is_open.nonzero()[0] * _STRIDE
        opens = np.concatenate([right.take(real) + cover_at, self.left[is_open] + strip_at])
        closes = np.concatenate([left.take(real) + cover_at, self.right[is_open] + strip_at])
        opens.sort()
        closes.sort()
        is_gap = closes - opens > 1e-8  # Anything less is rounding.
        opens, closes = opens[is_gap], closes[is_gap]
        owners = np.rint(opens / _STRIDE).astype(np.intp)
        return owners, opens - owners * _STRIDE, closes - owners * _STRIDE
