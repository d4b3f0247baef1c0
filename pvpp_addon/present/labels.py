"""Finding each label a place near what it names, where it covers nothing that matters."""

from collections.abc import Sequence
from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from ..model import Floats

_PLACES_ACROSS, _PLACES_TRIED = 72, 400
_ALONG_A_LEADER = np.linspace(0, 1, 12)[:, None]
_SIDEWAYS_COST = 1.4  # Leaders that run straight up or down seldom cross.
_CROSSING_COST = 0.2  # A label goes this much of the picture further, to keep off a leader.
_SCALES = tuple(0.85**step for step in range(12))


class LabelSpace:
    """The parts of a picture that are still free for labels."""

    def __init__(self, size: tuple[float, float]) -> None:
        self.size = np.array(size)
        self.is_overfull = False  # Whether some label had to cover something.
        self._taken = np.empty((0, 2, 2))
        self._labels = np.empty((0, 2, 2))
        self._leaders = np.empty((0, 2))

    def take(self, centre: ArrayLike, half: ArrayLike) -> None:
        """Marks a box as taken, by its centre and half of its width and height."""
        self._taken = np.concatenate([self._taken, np.array([[centre, half]])])

    def is_free(self, centre: Floats, half: Floats) -> bool:
        is_inside = (centre >= half).all() and (centre + half <= self.size).all()
        return bool(is_inside and not self._overlaps(centre[None], half).any())

    def place(self, near: Floats, half: Floats) -> Floats:
        """Takes the best place for a label, or the least overlapping, and gives its centre."""
        steps = np.linspace(0, self.size, _PLACES_ACROSS)
        steps = steps.clip(half, np.maximum(self.size - half, half))
        overlaps = self._overlaps(steps, half)
        self.is_overfull |= bool(overlaps.min() > 0 or (2 * half > self.size).any())
        rows, columns = np.nonzero(overlaps == overlaps.min())
        places = np.column_stack([steps[columns, 0], steps[rows, 1]])
        distances = np.linalg.norm((places - near) * (_SIDEWAYS_COST, 1), axis=1)
        nearest = distances.argsort()[:_PLACES_TRIED]
        places, distances = places[nearest], distances[nearest]
        leaders = near + (places - near)[:, None] * _ALONG_A_LEADER
        under_labels = np.abs(leaders[:, :, None] - self._labels[:, 0]) < self._labels[:, 1]
        over_leaders = np.abs(places[:, None] - self._leaders) < half
        crossings = under_labels.all(axis=3).any(axis=(1, 2)) | over_leaders.all(axis=2).any(axis=1)
        best = np.argmin(distances + crossings * _CROSSING_COST * self.size.min())
        self.take(places[best], half)
        self._labels = np.concatenate([self._labels, self._taken[-1:]])
        self._leaders = np.concatenate([self._leaders, leaders[best]])
        chosen: Floats = places[best]
        return chosen

    def _overlaps(self, steps: Floats, half: Floats) -> Floats:
        """How much of what is taken a box would cover, at each y (a row) and each x of `steps`."""
        reach = (self._taken[:, 1] + half - np.abs(steps[:, None] - self._taken[:, 0])).clip(min=0)
        areas: Floats = np.einsum("yk,xk->yx", reach[..., 1], reach[..., 0])
        return areas


def fitted(
    space: LabelSpace, wanted: Sequence[tuple[Floats, Floats]]
) -> tuple[list[Floats], float]:
    """Places for labels that each want to be near a point, and have half a width and height.

    Returns their centres, and the scale to which all must shrink so that none covers anything.
    """
    for scale in _SCALES:
        trial = copy(space)
        places = [trial.place(near, half * scale) for near, half in wanted]
        if not trial.is_overfull:
            break
    return places, scale
