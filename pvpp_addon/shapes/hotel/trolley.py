"""A serving trolley. Its cloth hangs down the back and one end: a corner for a medium ghost."""

import math

from ...model import Shape
from ..kit import BACK, LEFT, UP, box, circle, inlaid, join, lathe, paired, prism, rod

TOP = 0.8


def trolley() -> Shape:
    post = rod((0.31, 0.28, 0.12), (0.31, 0.28, TOP - 0.02), 0.02, "brass")
    shelf = box((-0.335, 0.335), (-0.295, 0.295), (0.2, 0.225), "brass")
    tray = box((-0.36, 0.36), (-0.31, 0.31), (TOP - 0.05, TOP - 0.01), "brass")
    return join(
        paired(paired(post, _wheel()), axis="y"),
        inlaid(shelf, UP, (0.03, "walnut")),
        tray,
        _cloth(),
        _handle(),
        _dish(),
    )


def _wheel() -> Shape:
    radius, sides = 0.15, 14  # So many that a flat, not a corner, meets the floor.
    axle = radius * math.cos(math.pi / sides)
    tyre = prism(circle((0.31, axle), radius, sides), "y", (0.325, 0.365), "ebony")
    hub = rod((0.31, 0.27, axle), (0.31, 0.385, axle), 0.03, "brass", 5)
    return join(inlaid(tyre, BACK, (0.03, "brass"), (0.02, "linen")), hub)


def _cloth() -> Shape:
    stripe = ((0.04, "mint"), (0.035, "linen"))
    return join(
        inlaid(box((-0.375, 0.33), (-0.29, 0.322), (TOP - 0.012, TOP), "linen"), UP, *stripe),
        inlaid(box((-0.375, 0.33), (0.305, 0.322), (0, TOP - 0.012), "linen"), BACK, *stripe),
        inlaid(box((-0.375, -0.361), (-0.29, 0.305), (0, TOP - 0.012), "linen"), LEFT, *stripe),
    )


def _handle() -> Shape:
    arm = rod((0.33, 0.26, TOP - 0.04), (0.43, 0.26, TOP + 0.15), 0.016, "brass", 5)
    grip = rod((0.43, -0.3, TOP + 0.15), (0.43, 0.3, TOP + 0.15), 0.028, "walnut")
    return join(paired(arm, axis="y"), grip)


def _dish() -> Shape:
    cover = [(0.21, 0), (0.175, 0.02), (0.16, 0.085), (0.11, 0.145), (0.02, 0.175)]
    return join(
        lathe([(radius, TOP + z) for radius, z in cover], "silver", 12, (-0.03, 0)),
        lathe([(0.015, TOP + 0.17), (0.036, TOP + 0.2), (0, TOP + 0.23)], "brass", 6, (-0.03, 0)),
    )
