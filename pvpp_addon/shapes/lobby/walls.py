"""The low walls, with their doors and wall lamps. They are flat, and face the hall."""

from ...model.hall import Door, Side
from ...model.mesh import Mesh
from ..drawing import arch, disc, lettering, panel, patch
from ..kit import arc, join, moved
from .frames import EDGE, WALL_HEIGHT, offset_of, on_wall


def walls(reach: float) -> Mesh:
    blank, door = _blank_wall(reach), _door()

    def wall(side: Side) -> Mesh:
        return join(blank, *(_numbered(door, each) for each in side.doors))

    return join(*(on_wall(wall(side), side, reach) for side in Side))


def _blank_wall(reach: float) -> Mesh:
    span, lamp = (-reach, reach), _wall_lamp()
    return join(
        panel(span, (-0.01, WALL_HEIGHT), 0, "wallpaper"),
        panel(span, (-0.01, 0.42), 1, "wainscot"),
        panel(span, (-0.01, 0.07), 2, "trim"),
        panel(span, (0.41, 0.435), 2, "gilt"),
        panel(span, (WALL_HEIGHT - 0.06, WALL_HEIGHT), 2, "trim"),
        *(moved(lamp, (x - EDGE, 0.9, 0)) for x in range(int(2 * EDGE) + 1)),
    )


def _wall_lamp() -> Mesh:
    return join(
        disc((0, 0.05), 0.14, 1, "lamplit wall", 1.3),
        patch(
            [(0, -0.17), (0.022, -0.04), (0.05, -0.01), (-0.05, -0.01), (-0.022, -0.04)], 2, "gilt"
        ),
        disc((0, 0.05), 0.07, 3, "lamp"),
    )


def _door() -> Mesh:
    keyhole = [(0.188, 0.42), (0.232, 0.42), *arc((0.21, 0.5), 0.024, -60, 240, 8)]
    return join(
        arch(0, 0.35, (-0.01, 1.18), 3, "trim", 0.7),
        arch(0, 0.305, (-0.01, 1.135), 4, "door", 0.7),
        panel((-0.23, -0.025), (0.08, 0.34), 5, "door panel"),
        panel((0.025, 0.23), (0.08, 0.34), 5, "door panel"),
        panel((-0.23, 0.13), (0.39, 0.64), 5, "door panel"),
        disc((0.21, 0.475), 0.052, 5, "gilt", 1.8),
        patch(keyhole, 6, "ebony"),
        disc((0, 0.87), 0.235, 5, "gilt", 0.72),
        disc((0, 0.87), 0.215, 6, "ivory", 0.7),
    )


def _numbered(door: Mesh, which: Door) -> Mesh:
    name = lettering(which.name, (0, 0.87), 0.16, 7, "ebony")
    return moved(join(door, name), (-offset_of(which), 0, 0))
