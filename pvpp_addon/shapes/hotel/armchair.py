"""A wing chair. A medium ghost sinks through its seat, screened on every side but the front."""

from ...model import Point, Shape
from ..kit import (
    BACK,
    FRONT,
    Profile,
    arc,
    box,
    circle,
    inlaid,
    join,
    lathe,
    loft,
    moved,
    paired,
    prism,
    slab,
)

RAKE = 0.06


def armchair() -> Shape:
    foot = [(0.028, 0), (0.036, 0.03), (0.026, 0.06), (0.052, 0.15)]
    return join(
        _back(),
        paired(_arm(), _wing(), lathe(foot, "walnut", 8, (0.335, -0.365))),
        box((-0.39, 0.39), (-0.415, 0.3), (0.16, 0.24), "velvet"),
        box((-0.395, 0.395), (-0.42, -0.25), (0.145, 0.168), "brass"),
        slab((-0.345, 0.345), (-0.43, 0.28), (0.24, 0.32), 0.03, "cushion"),
    )


def _raked(outline: Profile, y: float) -> list[Point]:
    return [(x, y + RAKE * z, z) for x, z in outline]


def _back() -> Shape:
    def pad(half: float) -> Profile:
        return [(-half, 0.3), (half, 0.3), *arc((0, 1.08), half, 0, 180, 8, squash=0.55)]

    outline = [(-0.41, 0), (0.41, 0), *arc((0, 1.12), 0.41, 0, 180, 10, squash=0.5)]
    shell = loft([_raked(outline, 0.28), _raked(outline, 0.35)], "velvet")
    button = moved(lathe([(0.026, 0), (0, 0.02)], "brass", 6), (0, 0, 0), (90, 0, 0))
    buttons = ((0, 1.06), (-0.14, 0.89), (0.14, 0.89), (0, 0.72), (-0.14, 0.55), (0.14, 0.55))
    return join(
        inlaid(shell, BACK, (0.06, "brass"), (0.014, "cushion")),
        loft(
            [_raked(pad(0.34), 0.29), _raked(pad(0.33), 0.25), _raked(pad(0.27), 0.225)], "cushion"
        ),
        *(moved(button, at) for at in _raked(buttons, 0.227)),
    )


def _arm() -> Shape:
    """An arm, whose side reaches the floor so that no hem shows under it.

    It is scooped out in front: a deeper lap, turned to a corner, would be hidden from every door.
    """
    scoop = [(-0.38, 0.72), (-0.36, 0.66), (-0.28, 0.61), (-0.24, 0.52), (-0.24, 0)]
    roll = prism(circle((0.37, 0.74), 0.09, 12), "y", (-0.4, 0.36), "velvet")
    return join(
        prism([(0.32, 0), (0.36, 0.72), *scoop], "x", (0.35, 0.4), "velvet"),
        inlaid(roll, FRONT, (0.022, "brass"), (0.012, "cushion")),
    )


def _wing() -> Shape:
    ear = [(0.36, 0.78), (0.39, 1.17), *arc((0.15, 1.03), 0.16, 90, 230, 5), (0.1, 0.78)]
    return prism(ear, "x", (0.34, 0.42), "velvet")
