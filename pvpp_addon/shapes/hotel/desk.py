"""The reception desk. Two low bays, each for a small ghost, open opposite ways."""

from ...model.mesh import Mesh
from ..kit import BACK, FRONT, RIGHT, UP, box, inlaid, join, lathe, moved, paired, prism, slab

UNDERSIDE, TOP = 0.58, 0.64
PANEL = ((0.07, "walnut"), (0.025, "oak"))


def desk() -> Mesh:
    edge = [(0.4, UNDERSIDE), (0.43, UNDERSIDE + 0.025), (0.41, TOP)]
    top = prism([*edge, *((-y, z) for y, z in edge[::-1])], "x", (-0.95, 0.95), "oak")
    return join(
        inlaid(top, UP, (0.05, "brass"), (0.012, "leather")),
        paired(inlaid(box((0.86, 0.9), (-0.35, 0.35), (0, UNDERSIDE), "oak"), RIGHT, *PANEL)),
        box((-0.02, 0.02), (-0.35, 0.35), (0, UNDERSIDE), "oak"),
        inlaid(box((0.02, 0.86), (0.33, 0.36), (0, UNDERSIDE), "oak"), BACK, *PANEL),
        *(_post(x, y) for x in (-0.88, 0, 0.88) for y in (-0.355, 0.355)),
        *(_drawer(level * UNDERSIDE / 3) for level in range(3)),
        _key_rack(),
        _bell(),
        _register(),
    )


def _post(x: float, y: float) -> Mesh:
    return box((x - 0.04, x + 0.04), (y - 0.04, y + 0.04), (0, UNDERSIDE), "walnut")


def _drawer(bottom: float) -> Mesh:
    """A front only: the bay is behind it."""
    front = box((-0.86, -0.02), (-0.36, -0.33), (bottom, bottom + UNDERSIDE / 3), "walnut")
    middle = bottom + UNDERSIDE / 6
    handle = box((-0.53, -0.35), (-0.39, -0.355), (middle - 0.016, middle + 0.016), "brass")
    return join(inlaid(front, FRONT, (0.022, "oak")), handle)


def _key_rack() -> Mesh:
    crest = [(-0.9, TOP), (0, TOP), (0, 1.1), (-0.2, 1.1), (-0.3, 1.17), (-0.6, 1.17), (-0.7, 1.1)]
    board = prism([*crest, (-0.9, 1.1)], "y", (0.35, 0.38), "walnut")
    return join(
        inlaid(board, BACK, (0.05, "oak")),
        *(box((x - 0.012, x + 0.012), (0.25, 0.36), (TOP, 1.06), "oak") for x in _HOLES),
        *(box((-0.895, -0.005), (0.24, 0.36), (z, z + 0.025), "oak") for z in (0.84, 1.055)),
        *(_key_tag(x, z) for x, z in ((-0.77, 0.89), (-0.34, 0.89), (-0.13, 0.89), (-0.555, 0.68))),
    )


_HOLES = (-0.88, -0.665, -0.45, -0.235, -0.02)


def _key_tag(x: float, z: float) -> Mesh:
    return prism(
        [(x, z), (x + 0.04, z + 0.045), (x, z + 0.14), (x - 0.04, z + 0.045)],
        "y",
        (0.3, 0.355),
        "brass",
    )


def _bell() -> Mesh:
    at = (-0.16, -0.19)
    dome = [
        (0.105, 0.025),
        (0.095, 0.075),
        (0.06, 0.115),
        (0.014, 0.13),
        (0.014, 0.16),
        (0.035, 0.175),
    ]
    return join(
        lathe([(0.125, TOP), (0.115, TOP + 0.03)], "ebony", 10, at),
        lathe([(radius, TOP + z) for radius, z in dome], "brass", 10, at),
    )


def _register() -> Mesh:
    leaves = [(0, 0.01), (0.16, 0.01), (0.15, 0.03), (0.05, 0.045), (0, 0.025)]
    book = join(
        box((-0.18, 0.18), (-0.13, 0.13), (0, 0.012), "damask"),
        paired(prism(leaves, "y", (-0.115, 0.115), "ivory")),
    )
    return moved(book, (-0.6, -0.12, TOP), (0, 0, 12))
