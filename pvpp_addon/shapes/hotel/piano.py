"""An upright piano. Its case is open behind: two stalls, each for a medium ghost."""

from ...model import Shape
from ..kit import BACK, FRONT, arc, box, inlaid, join, lathe, loft, paired, prism, slab

WHITE_KEYS = 14
KEYBOARD_WIDTH = 1.68


def piano() -> Shape:
    return join(_case(), _keyboard(), _score(), _pedals())


def _case() -> Shape:
    cheek = arc((-0.37, 0.82), 0.08, 90, 180, 3)
    side = [(-0.305, 0), (0.43, 0), (0.43, 1.36), (0.02, 1.36), (0.02, 1.02), (-0.03, 0.93)]
    side += [(-0.12, 0.9), *cheek, (-0.45, 0.73), (-0.305, 0.73)]
    leg = [(0.028, 0.06), (0.045, 0.13), (0.026, 0.19), (0.05, 0.58), (0.03, 0.65), (0.045, 0.735)]
    fall = [(-0.16, 0.775), (-0.16, 0.87), (-0.06, 0.89), (0.05, 0.95), (0.05, 0.92), (-0.13, 0.84)]
    divider = [(-0.265, 0), (0.42, 0), (0.42, 1.36), (0.07, 1.36), (0.07, 0.76), (-0.265, 0.76)]
    return join(
        paired(
            prism(side, "x", (0.86, 0.92), "mahogany"),
            lathe(leg, "mahogany", 6, (0.885, -0.385)),
            box((0.84, 0.935), (-0.45, -0.27), (0, 0.06), "rosewood"),
            _panel(box((0, 0.86), (-0.29, -0.265), (0, 0.75), "mahogany")),
            _panel(box((0.3, 0.86), (0.045, 0.07), (0.92, 1.36), "mahogany")),
        ),
        box((-0.3, 0.3), (0.045, 0.07), (0.92, 1.36), "mahogany"),
        box((-0.86, 0.86), (-0.44, -0.12), (0.745, 0.785), "rosewood"),
        prism([*fall, (-0.13, 0.775)], "x", (-0.86, 0.86), "mahogany"),
        prism(divider, "x", (-0.015, 0.015), "rosewood"),
        slab((-0.95, 0.95), (-0.02, 0.45), (1.35, 1.41), 0.018, "mahogany"),
    )


def _panel(board: Shape) -> Shape:
    front = inlaid(board, FRONT, (0.05, "brass"), (0.012, "rosewood"))
    return inlaid(front, BACK, (0.06, "oak"))


def _keyboard() -> Shape:
    pitch = KEYBOARD_WIDTH / WHITE_KEYS
    edges = [pitch * key - KEYBOARD_WIDTH / 2 for key in range(WHITE_KEYS)]
    whites = [
        box((x + 0.006, x + pitch - 0.006), (-0.43, -0.155), (0.78, 0.825), "ivory") for x in edges
    ]
    blacks = [
        box((x - 0.034, x + 0.034), (-0.33, -0.15), (0.8, 0.86), "ebony")
        for key, x in enumerate(edges)
        if key % 7 not in (0, 3)
    ]
    return join(*whites, *blacks)


def _score() -> Shape:
    def section(x: float, y: float) -> list[tuple[float, float, float]]:
        return [(x, y - 0.06, 0.91), (x, y - 0.045, 0.91), (x, y + 0.015, 1.24), (x, y, 1.24)]

    page = loft([section(0, 0.035), section(0.24, 0.015)], "ivory")
    return paired(inlaid(page, FRONT, (0.04, "linen")))


def _pedals() -> Shape:
    pedal = [(0.06, -0.28), (0.05, -0.38), (0.085, -0.41), (0.12, -0.38), (0.11, -0.28)]
    return paired(prism(pedal, "z", (0.04, 0.065), "brass"))
