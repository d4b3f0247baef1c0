"""The lines between the samples of a triangle that hide and those that don't.

The samples are the nodes (i, j) of a grid, with i + j no more than its number of steps.
"""

from collections.abc import Iterator

import numpy as np

from ...model import Bools, Floats, Ints, int_range

# In steps: how far a simplified outline may stray, and the span under which a speck is dropped.
_STRAY, _SPECK = 1.5, 2.5
# The two kinds of small triangle in the grid, anticlockwise.
_CELLS = np.array([[(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)]], dtype=np.intp)
# The grid's axes as complex numbers, such that all three kinds of step have one length.
_AXES = np.array([1, 0.5 + 0.75**0.5 * 1j])


def crossings(hides: Bools) -> Ints:
    """A segment across each small triangle whose corners differ: (n, 2, 2), in half steps."""
    steps, found = len(hides) - 1, []
    for cell in _CELLS:
        a, b, c = (hides[i : i + steps, j : j + steps] for i, j in cell)
        places = np.argwhere((a != b) | (b != c))
        nodes = places[places.sum(axis=1) + cell.sum(axis=1).max() <= steps, None] + cell
        states = hides[nodes[..., 0], nodes[..., 1]]
        following, middles = states[:, [1, 2, 0]], nodes + nodes[:, [1, 2, 0]]
        found.append(np.stack([middles[states & ~following], middles[~states & following]], axis=1))
    return np.concatenate(found)


def outlines(segments: Ints) -> Floats:
    """Few segments that follow the many of `crossings`: (n, 2, 2), in steps."""
    found = [np.empty((0, 2, 2))]
    for chain in _chains(segments):
        points = chain[_corners(chain)]
        found.append(np.stack([points[:-1], points[1:]], axis=1))
    return np.concatenate(found)


def _chains(segments: Ints) -> Iterator[Floats]:
    """The segments joined up: first from rim to rim, then in loops, which end where they start."""
    onward = {tuple(start): tuple(end) for start, end in segments.tolist()}
    for start in [*sorted(onward.keys() - onward.values()), *onward]:
        chain = [start]
        while chain[-1] in onward:
            chain.append(onward.pop(chain[-1]))
        if len(chain) > 1:
            yield np.array(chain) / 2


def _corners(chain: Floats) -> Ints:
    """The points to keep, by Douglas and Peucker's method. A thin loop keeps some width."""
    points, last = chain @ _AXES, len(chain) - 1
    is_loop = points[0] == points[last]
    if is_loop and np.abs(points - points[0]).max() < _SPECK:
        return int_range(0)
    kept, spans = [0, last], [(0, last, 2 if is_loop else 0)]
    while spans:
        start, end, forced = spans.pop()
        if end - start > 1:
            offsets, chord = points[start + 1 : end] - points[start], points[end] - points[start]
            along = (offsets / chord).real.clip(0, 1) if chord else 0
            strays = np.abs(offsets - along * chord).round(6)  # Ties fall alike on any machine.
            if forced > 0 or strays.max() > _STRAY:
                middle = start + 1 + int(strays.argmax())
                kept.append(middle)
                spans += [(start, middle, forced - 1), (middle, end, forced - 1)]
    return np.array(sorted(kept), dtype=np.intp)
