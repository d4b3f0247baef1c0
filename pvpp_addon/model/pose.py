"""Where a piece stands and how it is turned."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats, Point, as_point

LOCATION_DECIMALS = 4
ROTATION_DECIMALS = 3


@dataclass(frozen=True)
class Pose:
    """A location in the hall, and XYZ Euler angles in degrees."""

    location: Point
    rotation: Point = (0.0, 0.0, 0.0)

    @cached_property
    def matrix(self) -> Floats:
        """The 3 × 3 rotation. Quarter turns are exact."""
        (cx, sx), (cy, sy), (cz, sz) = map(_cos_sin, self.rotation)
        matrix = np.array(
            [
                [cz * cy, cz * sy * sx - sz * cx, cz * sy * cx + sz * sx],
                [sz * cy, sz * sy * sx + cz * cx, sz * sy * cx - cz * sx],
                [-sy, cy * sx, cy * cx],
            ]
        )
        matrix.flags.writeable = False
        return matrix

    @staticmethod
    def from_matrix(location: Floats, matrix: Floats) -> "Pose":
        """The pose with a given 3 × 3 rotation."""
        cos_y = math.hypot(matrix[0, 0], matrix[1, 0])
        y = math.atan2(-matrix[2, 0], cos_y)
        if cos_y > 1e-6:
            x, z = math.atan2(matrix[2, 1], matrix[2, 2]), math.atan2(matrix[1, 0], matrix[0, 0])
        else:  # On its side, x and z turn about one axis: z takes it all.
            x, z = 0.0, math.atan2(-matrix[0, 1], matrix[1, 1])
        return Pose(as_point(location), as_point(np.degrees([x, y, z])))

    def to_hall(self, points: Floats) -> Floats:
        moved: Floats = points @ self.matrix.T + np.array(self.location)
        return moved

    def to_piece(self, points: Floats) -> Floats:
        moved: Floats = (points - np.array(self.location)) @ self.matrix
        return moved

    def shifted(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Pose":
        return Pose(as_point(np.add(self.location, (x, y, z))), self.rotation)

    def rounded(self) -> "Pose":
        """The pose without float32 noise, short in a file. Round a new pose before judging it."""
        return Pose(
            _rounded(self.location, LOCATION_DECIMALS), _rounded(self.rotation, ROTATION_DECIMALS)
        )


def _rounded(values: Point, decimals: int) -> Point:
    x, y, z = (round(float(value), decimals) + 0.0 for value in values)  # + 0.0 turns -0.0 to 0.0.
    return (x, y, z)


def _cos_sin(degrees: float) -> tuple[float, float]:
    quarters, rest = divmod(degrees, 90)
    if rest == 0:
        return ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))[int(quarters) % 4]
    angle = math.radians(degrees % 360)
    return math.cos(angle), math.sin(angle)
