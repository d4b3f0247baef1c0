"""A ghost: a round head on a sheet that widens to the floor."""

from ...model import Mesh, Size
from ..kit import arc, lathe, rounded

HEIGHT_AND_RADIUS = {Size.SMALL: (0.45, 0.17), Size.MEDIUM: (0.7, 0.23), Size.LARGE: (1.05, 0.31)}
SIDES = 24


def ghost(size: Size) -> Mesh:
    height, radius = HEIGHT_AND_RADIUS[size]
    head = 0.84 * radius
    dome = arc((0, height - head), head, 6, 90, 6)[:-1]
    return rounded(lathe([(radius, 0), *dome, (0, height)], "", sides=SIDES), 12).mesh
