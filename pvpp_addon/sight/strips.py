"""What may still be visible of some ghosts, as stretches of evenly spaced level lines."""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from .tolerances import LINE_SPACING

# An odd phase keeps the lines off the round heights at which people put edges.
_PHASE = 0.381966
# Wider than any keyhole's picture, so that strips laid end to end never meet.
_STRIDE = 8.0


def lines_between(bottom: Floats, top: Floats) -> tuple[Ints, Ints]:
    """The first line at or above each bottom, and the first above each top."""
    first, last = np.ceil(bottom / LINE_SPACING - _PHASE), np.floor(top / LINE_SPACING - _PHASE)
    return first.astype(np.intp), last.astype(np.intp) + 1


def heights_of(lines: Ints) -> Floats:
    return (lines + _PHASE) * LINE_SPACING


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, with the index of its range before it."""
    counts = np.maximum(stops - starts, 0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts + counts - np.cumsum(counts)).take(owners)


@dataclass(frozen=True)
class Strips:
    """Ordered by ghost, then by line, then from left to right."""

    ghost: Ints
    line: Ints
    left: Floats
    right: Floats

    def __len__(self) -> int:
        return len(self.ghost)

    @property
    def v(self) -> Floats:
        return heights_of(self.line)

    def areas(self, ghost_count: int) -> Floats:
        widths = np.bincount(self.ghost, self.right - self.left, ghost_count)
        return widths.astype(np.float64) * LINE_SPACING

    def middles(self, chosen: Ints) -> Floats:
        """The ray (u, v, 1) through the middle of each chosen strip: (3, n)."""
        u = (self.left[chosen] + self.right[chosen]) / 2
        return np.array([u, heights_of(self.line[chosen]), np.ones_like(u)])

    def most_telling(self) -> Ints:
        """For each ghost, the middle one of its wider strips: the heart of what shows."""
        widths = self.right - self.left
        widest = np.zeros(self.ghost[-1] + 1)
        np.maximum.at(widest, self.ghost, widths)
        wide = np.flatnonzero(widths >= widest[self.ghost] / 2)
        _, first, counts = np.unique(self.ghost[wide], return_index=True, return_counts=True)
        return np.take(wide, first + counts // 2)

    def only(self, kept: Bools) -> "Strips":
        return Strips(self.ghost[kept], self.line[kept], self.left[kept], self.right[kept])

    def within(self, left: Floats, right: Floats) -> "Strips":
        """Each strip cut down to its own bounds."""
        left, right = np.maximum(left, self.left), np.minimum(right, self.right)
        return Strips(self.ghost, self.line, left, right).only(left < right)

    def ranges(self, ghosts: Ints, bottom: Floats, top: Floats) -> tuple[Ints, Ints]:
        """The range of strips that each given ghost has between two heights."""
        first, stop = lines_between(bottom, top)
        lines_to_a_ghost = 1 << 32
        keys, offsets = self.ghost * lines_to_a_ghost + self.line, ghosts * lines_to_a_ghost
        return keys.searchsorted(offsets + first), keys.searchsorted(offsets + stop)

    def without(self, strip: Ints, left: Floats, right: Floats) -> "Strips":
        """What is left when a stretch is taken out of each given strip."""
        strip, left, right = self._gaps(strip, left, right)
        return Strips(self.ghost[strip], self.line[strip], left, right)

    def inside(self, strip: Ints, left: Floats, right: Floats) -> "Strips":
        """What the given stretches cover, together."""
        return self.without(*self._gaps(strip, left, right))

    def _gaps(self, strip: Ints, left: Floats, right: Floats) -> tuple[Ints, Floats, Floats]:
        own_left, own_right = self.left.take(strip), self.right.take(strip)
        is_open = np.ones(len(self), dtype=bool)
        is_open[strip[(left <= own_left) & (right >= own_right)]] = False
        left, right = np.maximum(left, own_left), np.minimum(right, own_right)
        real = np.flatnonzero((left < right) & is_open.take(strip))

        # With the strips end to end, and the covers' starts and ends each sorted, a gap lies
        # wherever one cover's end comes before the next one's start.
        cover_at, strip_at = strip.take(real) * _STRIDE, np.flatnonzero(is_open) * _STRIDE
        opens = np.concatenate([right.take(real) + cover_at, self.left[is_open] + strip_at])
        closes = np.concatenate([left.take(real) + cover_at, self.right[is_open] + strip_at])
        opens.sort()
        closes.sort()
        is_gap = closes - opens > 1e-8  # Anything less is rounding.
        opens, closes = opens[is_gap], closes[is_gap]
        owners = np.rint(opens / _STRIDE).astype(np.intp)
        return owners, opens - owners * _STRIDE, closes - owners * _STRIDE
