"""Which of many boxes overlap, in bounded memory. Boxes are (2, 3, n): low and high, axis, box."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..model import Bools, Floats, Ints, int_range

_MOST_COMPARED = 1 << 17
_BATCH = 2048


def boxes_around(corners: Floats, margin: float = 0.0) -> Floats:
    """The box around each of n groups of k points, given as (n, k, 3)."""
    by_corner = np.ascontiguousarray(corners.transpose(1, 2, 0))
    return np.array([by_corner.min(axis=0) - margin, by_corner.max(axis=0) + margin])


def bounds_meet(first: Floats, second: Floats, margin: float) -> bool:
    """Whether two single boxes, each (2, 3), come within `margin` of each other."""
    (low, high), (start, end) = first.tolist(), second.tolist()
    return all(low[i] <= end[i] + margin and start[i] <= high[i] + margin for i in range(3))


def neighbours(bounds: Sequence[Floats], margin: float) -> list[list[int]]:
    """For each of some single boxes, the others that come within `margin` of it, in order."""
    low, high = np.reshape(bounds, (-1, 2, 3)).transpose(1, 2, 0)
    reaches = (low[:, :, None] <= high[:, None] + margin).all(axis=0)
    np.fill_diagonal(reaches, False)
    return [row.nonzero()[0].tolist() for row in reaches & reaches.T]


def overlapping(first: Floats, second: Floats) -> Iterator[tuple[Ints, Ints]]:
    """The indices of every pair of boxes that overlap or touch, in batches that are never empty."""
    if first.shape[2] * second.shape[2] <= _BATCH:
        meet = (first[0, :, :, None] <= second[1, :, None]) & (
            first[1, :, :, None] >= second[0, :, None]
        )
        rows, columns = meet.all(axis=0).nonzero()
        if len(rows):
            yield rows, columns
        return
    pending = [(int_range(first.shape[2]), int_range(second.shape[2]))]
    while pending:
        ours, theirs = pending.pop()
        ours = _near(first, ours, second.take(theirs, axis=2))
        theirs = _near(second, theirs, first.take(ours, axis=2))
        if len(ours) * len(theirs) <= _MOST_COMPARED:
            rows, columns = _compare(first.take(ours, axis=2), second.take(theirs, axis=2))
            for start in range(0, len(rows), _BATCH):
                yield ours[rows[start : start + _BATCH]], theirs[columns[start : start + _BATCH]]
        elif len(ours) > len(theirs):
            pending += [(half, theirs) for half in _halves(first, ours)]
        else:
            pending += [(ours, half) for half in _halves(second, theirs)]


def _near(boxes: Floats, chosen: Ints, others: Floats) -> Ints:
    """The chosen boxes that meet the box around all the others."""
    low, high = boxes.take(chosen, axis=2)
    start = others[0].min(axis=1, keepdims=True, initial=np.inf)
    end = others[1].max(axis=1, keepdims=True, initial=-np.inf)
    near: Ints = chosen[((low <= end) & (high >= start)).all(axis=0)]
    return near


def _compare(first: Floats, second: Floats) -> tuple[Ints, ...]:
    meet = np.ones((first.shape[2], second.shape[2]), dtype=np.bool_)
    for axis in range(3):
        meet &= first[0, axis, :, None] <= second[1, axis]
        meet &= first[1, axis, :, None] >= second[0, axis]
    return np.nonzero(meet)


def _halves(boxes: Floats, chosen: Ints) -> list[Ints]:
    middles = boxes.take(chosen, axis=2).sum(axis=0)
    widest = middles[np.ptp(middles, axis=1).argmax()]
    return np.array_split(chosen[np.argsort(widest, kind="stable")], 2)


def crossed_boxes(bounds: Floats, starts: Floats, ends: Floats) -> Bools:
    """Whether each of n segments passes through each of k single boxes (k, 2, 3): (k, n)."""
    steps = (ends - starts).T
    steps = np.where(steps == 0, 1e-30, steps)
    low = (bounds[:, 0, :, None] - 1e-5 - starts.T) / steps
    high = (bounds[:, 1, :, None] + 1e-5 - starts.T) / steps
    enter = np.minimum(low, high).max(axis=1, initial=0.0)
    leave = np.maximum(low, high).min(axis=1, initial=1.0)
    crosses: Bools = enter <= leave
    return crosses
