"""Finding each label a place near its ring, where it covers nothing that matters."""

import numpy as np
from numpy.typing import ArrayLike

from ....model import Floats

_PLACES_ACROSS, _PLACES_TRIED = 72, 400
_ALONG_A_LEADER = np.linspace(0, 1, 12)[:, None]
_SIDEWAYS_COST = 1.4  # Leaders that run straight up or down seldom cross.
_CROSSING_COST = 0.2  # A label goes this much of the picture further, to keep off a leader.


class LabelSpace:
    """The parts of a picture that are still free for labels."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = np.array(size)
        steps = (np.linspace(0, length, _PLACES_ACROSS) for length in size)
        self._places = np.stack(np.meshgrid(*steps), axis=2).reshape(-1, 2)
        self._taken = np.empty((0, 2, 2))
        self._labels = np.empty((0, 2, 2))
        self._leaders = np.empty((0, 2))

    def take(self, centre: ArrayLike, half: ArrayLike) -> None:
        """Marks a box as taken, by its centre and half of its width and height."""
        self._taken = np.concatenate([self._taken, np.array([[centre, half]])])

    def place(self, near: Floats, half: Floats) -> Floats:
        """Takes the best place for a label, or the least overlapping, and gives its centre."""
        places = self._places.clip(half, np.maximum(self._size - half, half))
        reach = self._taken[:, 1] + half - np.abs(places[:, None] - self._taken[:, 0])
        overlaps = reach.clip(min=0).prod(axis=2).sum(axis=1)
        places = places[overlaps == overlaps.min()]
        distances = np.linalg.norm((places - near) * (_SIDEWAYS_COST, 1), axis=1)
        nearest = distances.argsort()[:_PLACES_TRIED]
        places, distances = places[nearest], distances[nearest]
        leaders = near + (places - near)[:, None] * _ALONG_A_LEADER
        under_labels = np.abs(leaders[:, :, None] - self._labels[:, 0]) < self._labels[:, 1]
        over_leaders = np.abs(places[:, None] - self._leaders) < half
        crossings = under_labels.all(axis=3).any(axis=(1, 2)) | over_leaders.all(axis=2).any(axis=1)
        best = np.argmin(distances + crossings * _CROSSING_COST * self._size.min())
        self.take(places[best], half)
        self._labels = np.concatenate([self._labels, self._taken[-1:]])
        self._leaders = np.concatenate([self._leaders, leaders[best]])
        chosen: Floats = places[best]
        return chosen
