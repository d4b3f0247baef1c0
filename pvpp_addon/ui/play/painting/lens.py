"""A camera as the matrix that shaders take. It needs no window."""

from dataclasses import dataclass, replace

import numpy as np

from ....model import Floats
from ..cameras import axes_of
from ..stage import Camera

_NEAR, _FAR = 0.2, 300.0
_FLOOR = np.array([0, 0, 1, 1e-4])
_OFF_GLASS = 1e-4

#: In depth. It decides between surfaces that coincide, as sight does.
NUDGE = 2e-6


@dataclass(frozen=True, eq=False)
class Lens:
    #: From the hall to the picture, which runs from -1 to 1.
    to_picture: Floats
    eye: Floats
    #: The plane behind which no part of a piece shows: the floor, or a mirror's glass.
    cut: Floats
    is_mirrored: bool = False

    @staticmethod
    def of(camera: Camera, aspect: float, near: float = _NEAR) -> "Lens":
        eye, axes, (u, v) = np.array(camera.eye), axes_of(camera), camera.shift
        wide, high = 1 / (camera.slope * aspect), 1 / camera.slope
        projection = [
            [wide, 0, -u * wide, 0],
            [0, high, -v * high, 0],
            [0, 0, (_FAR + near) / (_FAR - near), -2 * _FAR * near / (_FAR - near)],
            [0, 0, 1, 0],
        ]
        return Lens(np.array(projection) @ affine(axes, -axes @ eye), eye, _FLOOR)

    @property
    def backs(self) -> str:
        """What to cull, so as to leave out the faces that look away."""
        return "FRONT" if self.is_mirrored else "BACK"

    def reflected(self, normal: Floats, offset: float) -> "Lens":
        """The lens for what shows in glass where `normal @ point == offset`."""
        reflection = affine(np.eye(3) - 2 * np.outer(normal, normal), 2 * offset * normal)
        eye = (reflection @ [*self.eye, 1])[:3]
        return Lens(
            self.to_picture @ reflection, eye, np.append(normal, -offset - _OFF_GLASS), True
        )

    def cropped(self, low: Floats, high: Floats) -> "Lens":
        """The lens whose whole picture is a part of this one's."""
        scale, middle = 2 / (high - low), (low + high) / 2
        crop = affine(np.diag([*scale, 1]), np.append(-middle * scale, 0))
        return replace(self, to_picture=crop @ self.to_picture)

    def may_show(self, corners: Floats) -> bool:
        """Whether a box, whose corners are (x, y, z, 1), may reach into the picture."""
        x, y, _, depth = self.to_picture @ corners.T
        within = np.array([depth - x, depth + x, depth - y, depth + y, corners @ self.cut])
        return bool((within.max(axis=1) >= 0).all())

    def box_round(self, points: Floats) -> Floats:
        """The lowest and the highest corner of the part of the picture that the points span."""
        seen = points @ self.to_picture[:, :3].T + self.to_picture[:, 3]
        if (seen[:, 3] <= 0).any():
            reach = float((seen[:, 3] > 0).any())
            return np.array([[-reach, -reach], [reach, reach]])
        flat = seen[:, :2] / seen[:, 3:]
        return np.array([flat.min(axis=0).clip(-1, 1), flat.max(axis=0).clip(-1, 1)])


def affine(linear: Floats, move: Floats | tuple[float, ...]) -> Floats:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = linear, move
    return matrix
