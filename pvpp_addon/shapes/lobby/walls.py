"""The low walls, with their doors and wall lamps."""

from functools import cache

from ...model import Door, Shape, Side
from ..cutting import flattened
from ..drawing import arch, disc, lettering, panel, patch
from ..kit import arc, inside_out, join, moved, prism
from .sides import EDGE, WALL_HEIGHT, offset_of, on_side, on_wall

THICKNESS = 0.1


def walls(reach: float) -> Shape:
    """The four walls. Their faces look inwards, so the near one vanishes if back faces are culled.

    Solid shading draws them by default, so the outer skin is painted to read well from behind.
    """
    outer = reach + THICKNESS
    coping = [(-outer, -outer), (outer, -outer), (reach, -reach), (-reach, -reach)]
    top = inside_out(moved(patch(coping, 0, "trim"), (0, 0, WALL_HEIGHT)))
    parts = []
    for side in Side:
        skin = moved(inside_out(_wall(outer, side, rightward=1)), (0, 0, 0), (0, 180, 0))
        inner = _wall(reach, side, rightward=-1)
        parts += [on_wall(inner, side, reach), on_wall(skin, side, outer), on_side(top, side)]
    return join(*parts)


def solid_wall(reach: float, side: Side) -> Shape:
    """One wall to be seen from inside and above, with a top and two ends."""
    outer = reach + THICKNESS
    plan = [(-outer, -outer), (outer, -outer), (reach, -reach), (-reach, -reach)]
    block = prism(plan, "z", (-0.01, WALL_HEIGHT), "trim")
    behind = on_side(moved(block, (0, -0.003, 0)), side)
    return join(on_wall(_wall(reach, side, rightward=-1), side, reach), behind)


@cache
def _wall(half: float, side: Side, rightward: int) -> Shape:
    """One wall with its doors, which count to the right from outside and the left from inside."""
    doors = (moved(_door(door), (rightward * offset_of(door), 0, 0)) for door in side.doors)
    return flattened(join(_blank_wall(half), *doors))


def _blank_wall(reach: float) -> Shape:
    span, lamp = (-reach, reach), _wall_lamp()
    return join(
        panel(span, (-0.01, WALL_HEIGHT), 0, "wallpaper"),
        panel(span, (-0.01, 0.42), 1, "wainscot"),
        panel(span, (-0.01, 0.07), 2, "trim"),
        panel(span, (0.41, 0.435), 2, "gilt"),
        panel(span, (WALL_HEIGHT - 0.06, WALL_HEIGHT), 2, "trim"),
        *(moved(lamp, (x - EDGE, 0.9, 0)) for x in range(int(2 * EDGE) + 1)),
    )


def _wall_lamp() -> Shape:
    bracket = [(0, -0.17), (0.022, -0.04), (0.05, -0.01), (-0.05, -0.01), (-0.022, -0.04)]
    return join(
        disc((0, 0.05), 0.14, 1, "lamplit wall", 1.3),
        patch(bracket, 2, "gilt"),
        disc((0, 0.05), 0.07, 3, "lamp"),
    )


def _door(door: Door) -> Shape:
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
        lettering(door.name, (0, 0.87), 0.16, 7, "ebony"),
    )
