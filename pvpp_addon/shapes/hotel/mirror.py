"""A standing mirror: a screen for a large ghost, between its feet, that gives others away."""

from ...model import Shape
from ..kit import BACK, FRONT, arc, inlaid, join, lathe, paired, prism, rod
from ..paints import GLASS


def mirror() -> Shape:
    outline = [(-0.41, 0), (0.41, 0), *arc((0, 1.22), 0.41, 0, 180, 12, squash=0.7)]
    frame = prism(outline, "y", (-0.375, -0.335), "brass")
    frame = inlaid(frame, FRONT, (0.04, "walnut"), (0.012, GLASS))
    frame = inlaid(frame, BACK, (0.04, "walnut"), (0.07, "brass"), (0.012, "oak"))
    post = [(0.036, 0.05), (0.036, 0.28), (0.024, 0.33), (0.024, 1.16), (0.038, 1.19), (0.02, 1.22)]
    finial = [(0.016, 1.215), (0.042, 1.26), (0.034, 1.3), (0, 1.34)]
    foot = [(-0.46, 0), (0.46, 0), (0.46, 0.04), (0.4, 0.075), (-0.2, 0.075), (-0.29, 0.13)]
    shell = [(-0.09, 1.48), (0.09, 1.48), *arc((0, 1.5), 0.15, 10, 170, 6, squash=0.8)]
    return join(
        frame,
        prism(shell, "y", (-0.385, -0.325), "brass"),
        paired(
            lathe(post, "walnut", 8, (0.425, -0.355)),
            lathe(finial, "brass", 8, (0.425, -0.355)),
            prism([*foot, (-0.41, 0.13), (-0.46, 0.05)], "x", (0.39, 0.465), "walnut"),
            rod((0.425, 0.36, 0.06), (0.425, -0.35, 0.8), 0.02, "walnut"),
        ),
    )
