"""A coffee table. Its cloth hangs to the floor on two sides: a tunnel for a small ghost."""

from ...model import Shape
from ..kit import UP, box, inlaid, join, lathe, loft, moved, paired, slab

TOP = 0.54
FOLDS = 8


def table() -> Shape:
    leg = [(0.036, 0), (0.022, 0.06), (0.04, 0.11), (0.025, 0.15), (0.052, 0.36), (0.03, 0.41)]
    cloth = box((-0.415, 0.415), (-0.32, 0.32), (TOP - 0.04, TOP), "damask")
    fringe = loft([_cloth_section(0), _cloth_section(0.06)], "brass")
    drape = join(fringe, loft([_cloth_section(0.06), _cloth_section(TOP - 0.008)], "damask"))
    return join(
        slab((-0.4, 0.4), (-0.45, 0.45), (TOP - 0.05, TOP - 0.008), 0.018, "oak"),
        box((-0.35, 0.35), (-0.41, 0.41), (TOP - 0.075, TOP - 0.045), "walnut"),
        paired(paired(lathe([*leg, (0.05, TOP - 0.07)], "walnut", 8, (0.3, 0.365))), axis="y"),
        inlaid(cloth, UP, (0.04, "brass"), (0.016, "damask"), (0.09, "linen")),
        drape,
        # Turned, not mirrored: puzzles count on a half turn giving the very same surface.
        moved(drape, (0, 0, 0), (0, 0, 180)),
    )


def _cloth_section(z: float) -> list[tuple[float, float, float]]:
    """A level cut through the hanging cloth, whose folds deepen towards the floor."""
    fall = 1 - z / TOP
    half = 0.315 + 0.08 * fall
    outer = [
        (0.414 + 0.044 * fall * (fold % 2), half * (2 * fold / FOLDS - 1), z)
        for fold in range(FOLDS + 1)
    ]
    return [*outer, (0.395, half, z), (0.395, -half, z)]
