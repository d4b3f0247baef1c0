"""The reception desk. Its two bays open opposite ways: a high one behind, a low one in front."""

from ...model import Shape
from ..kit import BACK, FRONT, LEFT, RIGHT, UP, Span, box, inlaid, join, lathe, moved, paired, prism

# The undersides: a medium ghost fits under the counter, and a small one under the writing table.
COUNTER, WRITING_TABLE = 0.73, 0.49
BOARD = 0.05
PANEL = ((0.07, "walnut"), (0.025, "oak"))


def desk() -> Shape:
    posts = ((-0.89, COUNTER), (0, COUNTER), (0.89, WRITING_TABLE))
    return join(
        _top((-0.95, 0.06), COUNTER),
        _top((0.01, 0.95), WRITING_TABLE),
        inlaid(box((-0.91, -0.88), (-0.35, 0.35), (0, COUNTER), "oak"), LEFT, *PANEL),
        box((-0.015, 0.015), (-0.35, 0.35), (0, COUNTER), "oak"),
        inlaid(box((0.88, 0.91), (-0.35, 0.35), (0, WRITING_TABLE), "oak"), RIGHT, *PANEL),
        inlaid(box((0.015, 0.88), (0.3, 0.33), (0, WRITING_TABLE), "oak"), BACK, *PANEL),
        paired(
            *(box((x - 0.03, x + 0.03), (0.32, 0.38), (0, z), "walnut") for x, z in posts), axis="y"
        ),
        *(_drawer(COUNTER * level / 3, COUNTER * (level + 1) / 3) for level in range(3)),
        moved(_key_rack(), (-0.445, 0.38, COUNTER + BOARD)),
        moved(_bell(), (-0.3, -0.15, COUNTER + BOARD)),
        moved(_register(), (0.68, 0.2, WRITING_TABLE + BOARD), (0, 0, -10)),
    )


def _top(x: Span, underside: float) -> Shape:
    edge = [(0.39, underside), (0.42, underside + BOARD / 2), (0.4, underside + BOARD)]
    board = prism([*edge, *((-y, z) for y, z in edge[::-1])], "x", x, "oak")
    return inlaid(board, UP, (0.055, "brass"), (0.012, "leather"))


def _drawer(bottom: float, top: float) -> Shape:
    """A drawer's front, with nothing behind it but the bay."""
    front = box((-0.88, -0.015), (-0.335, -0.305), (bottom, top), "walnut")
    middle = (bottom + top) / 2
    handle = box((-0.54, -0.35), (-0.37, -0.33), (middle - 0.018, middle + 0.018), "brass")
    return join(inlaid(front, FRONT, (0.026, "oak")), handle)


def _key_rack() -> Shape:
    crest = [(0.46, 0), (0.46, 0.44), (0.26, 0.44), (0.15, 0.51)]
    board = prism([*crest, *((-x, z) for x, z in crest[::-1])], "y", (-0.03, 0), "rosewood")
    uprights = (0.218 * place for place in range(-2, 3))
    tag = prism([(0, 0), (0.042, 0.045), (0, 0.14), (-0.042, 0.045)], "y", (-0.08, -0.02), "brass")
    tags = ((-0.327, 0.235), (0.109, 0.235), (0.327, 0.235), (-0.109, 0.025))
    return join(
        inlaid(board, BACK, (0.05, "oak")),
        *(box((x - 0.012, x + 0.012), (-0.12, -0.02), (0, 0.41), "oak") for x in uprights),
        *(box((-0.455, 0.455), (-0.13, -0.02), (z, z + 0.024), "oak") for z in (0.19, 0.4)),
        *(moved(tag, (x, 0, z)) for x, z in tags),
    )


def _bell() -> Shape:
    dome = [(0.115, 0.025), (0.105, 0.08), (0.065, 0.125), (0.014, 0.14)]
    return join(
        lathe([(0.14, 0), (0.128, 0.03)], "ebony", 12),
        lathe([*dome, (0.014, 0.175), (0.04, 0.19)], "brass", 12),
    )


def _register() -> Shape:
    leaves = [(0, 0.01), (0.16, 0.01), (0.15, 0.03), (0.05, 0.045), (0, 0.025)]
    return join(
        box((-0.18, 0.18), (-0.13, 0.13), (0, 0.012), "damask"),
        paired(prism(leaves, "y", (-0.115, 0.115), "ivory")),
    )
