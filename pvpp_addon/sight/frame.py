"""The eye's own coordinates: x to the right, y up and z, the depth, into the hall."""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Floats

NEAREST_DEPTH = 1e-3


@dataclass(frozen=True, eq=False)
class Frame:
    """An eye and its axes, as rows. The picture of a point is (u, v) = (x / z, y / z)."""

    eye: Floats
    axes: Floats

    def locate(self, points: Floats) -> Floats:
        """Hall points (..., 3) in this frame, with the coordinate first: (3, ...)."""
        located: Floats = self.axes @ points.reshape(-1, 3).T
        located -= (self.axes @ self.eye)[:, None]
        return located.reshape(3, *points.shape[:-1])

    def to_hall(self, located: Floats) -> Floats:
        points: Floats = located.T @ self.axes + self.eye
        return points

    def reflected(self, normal: Floats, offset: float) -> "Frame":
        """The eye behind a mirror, which sees directly what this one sees in it."""
        eye = self.eye - 2 * (self.eye @ normal - offset) * normal
        return Frame(eye, self.axes - 2 * np.outer(self.axes @ normal, normal))
