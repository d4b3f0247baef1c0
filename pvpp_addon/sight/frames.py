"""An eye's own coordinates: x to the right, y up and z, the depth, into the hall."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..model import DOORS, Door, Floats, Ints, Keyhole

NEAREST_DEPTH = 1e-3
_DOOR_INDEX = {door: index for index, door in enumerate(DOORS)}


@dataclass(frozen=True, eq=False)
class Frames:
    """Eyes (3, n) and their axes (axis, 3, n). The picture of a point is (u, v) = (x/z, y/z)."""

    eyes: Floats
    axes: Floats

    @staticmethod
    def at(keyhole: Keyhole, doors: Sequence[Door]) -> "Frames":
        return _every_door(keyhole).only(np.array([_DOOR_INDEX[door] for door in doors]))

    def only(self, cases: Ints) -> "Frames":
        return Frames(self.eyes.take(cases, axis=-1), self.axes.take(cases, axis=-1))

    def beside(self, other: "Frames") -> "Frames":
        return Frames(np.hstack([self.eyes, other.eyes]), np.dstack([self.axes, other.axes]))

    def matrices(self) -> Floats:
        """What moves a hall point (x, y, z, 1) into each frame: (n, 4, 4)."""
        matrices = np.zeros((self.eyes.shape[1], 4, 4))
        matrices[:, :3, :3] = self.axes.transpose(2, 0, 1)
        matrices[:, :3, 3], matrices[:, 3, 3] = -self.turn(self.eyes).T, 1
        return matrices

    def turn(self, vectors: Floats) -> Floats:
        """Hall directions (3, ..., n), each turned into its own frame."""
        turned: Floats = np.einsum("ijn,j...n->i...n", self.axes, vectors)
        return turned

    def locate(self, points: Floats) -> Floats:
        """Hall points (3, k, n), each moved into its own frame."""
        return self.turn(points - self.eyes[:, None])

    def to_hall(self, points: Floats) -> Floats:
        """One point (3, n) of each frame, moved into the hall's coordinates."""
        turned: Floats = np.einsum("ijn,i...n->j...n", self.axes, points)
        return turned + self.eyes

    def reflected(self, normals: Floats, offsets: Floats) -> "Frames":
        """The eyes behind some mirrors, which see directly what these see in them."""
        eyes = self.eyes - 2 * (dot(self.eyes, normals) - offsets) * normals
        return Frames(eyes, self.axes - 2 * self.turn(normals)[:, None] * normals)


@cache
def _every_door(keyhole: Keyhole) -> Frames:
    return Frames(*(np.stack(list(map(of, DOORS)), axis=-1) for of in (keyhole.eye, keyhole.axes)))


def dot(first: Floats, second: Floats) -> Floats:
    """The dot product along the first axis."""
    product: Floats = first[0] * second[0] + first[1] * second[1] + first[2] * second[2]
    return product


def cross(first: Floats, second: Floats) -> Floats:
    """The cross product along the first axis; numpy's own costs several times as much."""
    (a, b, c), (x, y, z) = first, second
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])
