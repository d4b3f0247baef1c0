"""A wing chair. A medium ghost sinks through its seat, screened on every side but the front."""

from ...model.mesh import Mesh
from ..kit import (
    BACK,
    FRONT,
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


def armchair() -> Mesh:
    foot = [(0.03, 0), (0.036, 0.04), (0.026, 0.07), (0.056, 0.2)]
    return join(
        _back(),
        paired(_arm(), _wing(), lathe(foot, "walnut", 8, (0.335, -0.39))),
        box((-0.31, 0.31), (-0.41, 0.35), (0.2, 0.3), "velvet"),
        box((-0.3, 0.3), (-0.418, -0.4), (0.19, 0.215), "brass"),
        slab((-0.295, 0.295), (-0.45, 0.33), (0.3, 0.41), 0.035, "cushion"),
    )


def _back() -> Mesh:
    outline = [(-0.39, 0), (0.39, 0), *arc((0, 1.14), 0.39, 0, 180, 10, squash=0.5)]
    shell = prism(outline, "y", (0.35, 0.45), "velvet")

    def pad(y: float, half: float) -> list[tuple[float, float, float]]:
        edge = [(-half, 0.38), (half, 0.38), *arc((0, 1.1), half, 0, 180, 8, squash=0.55)]
        return [(x, y, z) for x, z in edge]

    button = moved(lathe([(0.024, 0), (0, 0.02)], "brass", 6), (0, 0, 0), (90, 0, 0))
    buttons = ((0, 1.08), (-0.13, 0.92), (0.13, 0.92), (0, 0.76), (-0.13, 0.6), (0.13, 0.6))
    return join(
        inlaid(shell, BACK, (0.06, "brass"), (0.014, "cushion")),
        loft([pad(0.36, 0.31), pad(0.3, 0.3), pad(0.275, 0.25)], "cushion"),
        *(moved(button, (x, 0.277, z)) for x, z in buttons),
    )


def _arm() -> Mesh:
    """The side reaches the floor, so that no hem shows under it."""
    side = [(-0.3, 0), (0.4, 0), (0.4, 0.72), (-0.43, 0.72), (-0.43, 0.19), (-0.33, 0.19)]
    roll = prism(circle((0.365, 0.73), 0.095, 12), "y", (-0.445, 0.42), "velvet")
    return join(
        prism(side, "x", (0.29, 0.385), "velvet"),
        inlaid(roll, FRONT, (0.022, "brass"), (0.012, "cushion")),
    )


def _wing() -> Mesh:
    ear = [(0.4, 0.78), (0.4, 1.2), *arc((0.19, 1.05), 0.16, 90, 230, 5), (0.14, 0.78)]
    return prism(ear, "x", (0.315, 0.4), "velvet")
