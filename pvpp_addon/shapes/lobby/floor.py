"""The tiles, the gallery round them, and the trays."""

from functools import cache

from ...model import CELLS, CENTRE, WIDTH, Cell, Colour, Door, Shape, Side
from ..cutting import flattened
from ..drawing import lettering, panel, patch
from ..kit import Span, circle, join, loft, moved, rectangle
from ..waiting import furniture_tray, ghost_tray
from .sides import EDGE, offset_of, on_side

# Just under zero, so that the base of a piece never shares a plane with the floor.
LEVEL = -0.002
BORDER = 0.27
DEPTH = 0.3


@cache
def floor(reach: float) -> Shape:
    studs = [(x, y) for x in range(1, WIDTH) for y in range(1, WIDTH)]
    drawing = join(
        _square(reach + 0.14, 0, "walnut"),
        _square(reach + 0.03, 1, "gilt"),
        _square(reach, 2, "carpet"),
        *(on_side(_mat(door, reach), side) for side in Side for door in side.doors),
        _square(EDGE + BORDER + 0.02, 6, "gilt"),
        _square(EDGE + BORDER, 7, "border"),
        _square(EDGE + 0.02, 8, "gilt"),
        _square(EDGE, 9, "grout"),
        *map(_tile, CELLS),
        *(patch(circle(stud, 0.075, 4), 11, "border") for stud in studs),
        *(_coordinates(Cell(index, index)) for index in range(WIDTH)),
    )
    return _board(drawing, DEPTH)


def trays() -> Shape:
    rims = {f"{colour} rim": ghost_tray(colour) for colour in Colour} | {"gilt": furniture_tray()}
    return join(*(_tray(x, y, rim) for rim, (x, y) in rims.items()))


def _square(half: float, layer: int, paint: str) -> Shape:
    return moved(panel((-half, half), (-half, half), layer, paint), CENTRE)


def _tile(cell: Cell) -> Shape:
    x, y, _ = cell.centre
    paint = "light tile" if (cell.column + cell.row) % 2 else "dark tile"
    return panel((x - 0.492, x + 0.492), (y - 0.492, y + 0.492), 10, paint)


def _coordinates(cell: Cell) -> Shape:
    """A cell's column letter and row number, on both borders and upright from the south."""
    (x, y, _), letter, number = cell.centre, cell.name[0], cell.name[1]
    ends = (-BORDER / 2 - 0.01, WIDTH + BORDER / 2 + 0.01)
    labels = [(letter, (x, end)) for end in ends] + [(number, (end, y)) for end in ends]
    return join(*(lettering(text, at, 0.17, 11, "ivory") for text, at in labels))


def _mat(door: Door, reach: float) -> Shape:
    """A door's mat. Its name reads from that door, at the foot of the keyhole's slot."""
    x, near, far = offset_of(door), -reach, -EDGE - BORDER
    arrow = [(x - 0.16, near + 0.3), (x, near + 0.38), (x + 0.16, near + 0.3), (x, near + 0.62)]
    return join(
        panel((x - 0.4, x + 0.4), (near, far), 3, "gilt"),
        panel((x - 0.38, x + 0.38), (near, far), 4, "mat"),
        lettering(door.name, (x, far - 0.165), 0.19, 5, "trim"),
        patch(arrow, 5, "gilt"),
    )


def _tray(x: Span, y: Span, rim: str) -> Shape:
    def inside(margin: float, layer: int, paint: str) -> Shape:
        return panel((x[0] + margin, x[1] - margin), (y[0] + margin, y[1] - margin), layer, paint)

    return _board(join(inside(0, 0, "walnut"), inside(0.03, 1, rim), inside(0.1, 2, "felt")), 0.14)


def _board(drawing: Shape, depth: float) -> Shape:
    """A rectangular drawing as the top of a wooden board."""
    vertices = drawing.mesh.vertices
    (west, south, _), (east, north, _) = vertices.min(axis=0), vertices.max(axis=0)
    rings = (
        [(*p, z) for p in rectangle((west - out, east + out), (south - out, north + out))]
        for out, z in ((0.06, -depth), (0.06, -0.06), (0.0, 0.0))
    )
    block = loft(rings, "walnut")
    open_topped = Shape.painted(block.mesh.vertices, block.mesh.faces[:-1], block.paints[:-1])
    return moved(join(open_topped, flattened(drawing)), (0, 0, LEVEL))
