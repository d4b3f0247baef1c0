"""The tiles, the gallery round them, and the trays. Nothing here rises above z = 0."""

from ...model.hall import CELLS, CENTRE, WIDTH, Cell, Door, Side
from ...model.mesh import Mesh
from ...model.pieces import Colour
from ..drawing import LAYER, lettering, panel, patch
from ..kit import Span, circle, join, loft, moved, rectangle
from ..waiting import furniture_tray, ghost_tray
from .frames import EDGE, offset_of, on_side

BORDER = 0.36
# Below zero, so that no base of a piece shares a plane with the floor.
TOP_LAYER = -1


def floor(reach: float) -> Mesh:
    gallery = (-reach, reach)
    border, gilt = ((-EDGE - width, EDGE + width) for width in (BORDER, BORDER + 0.025))
    centred = join(
        _board((-reach - 0.2, reach + 0.2), (-reach - 0.2, reach + 0.2), 0.3),
        panel(gallery, gallery, -7, "carpet"),
        panel(gilt, gilt, -4, "gilt"),
        panel(border, border, -3.5, "border"),
        panel((-EDGE - 0.03, EDGE + 0.03), (-EDGE - 0.03, EDGE + 0.03), -3, "gilt"),
        panel((-EDGE, EDGE), (-EDGE, EDGE), -2.5, "grout"),
    )
    studs = [(x, y) for x in range(1, WIDTH) for y in range(1, WIDTH)]
    return join(
        moved(centred, CENTRE),
        *map(_tile, CELLS),
        *(patch(circle(stud, 0.075, 4), TOP_LAYER, "border") for stud in studs),
        *(_coordinates(Cell(index, index)) for index in range(WIDTH)),
        *(on_side(_mat(door, reach), side) for side in Side for door in side.doors),
    )


def trays() -> Mesh:
    rims = {f"{colour} rim": ghost_tray(colour) for colour in Colour} | {"gilt": furniture_tray()}
    return join(*(_tray(x, y, rim) for rim, (x, y) in rims.items()))


def _tile(cell: Cell) -> Mesh:
    x, y, _ = cell.centre
    paint = "light tile" if (cell.column + cell.row) % 2 else "dark tile"
    return panel((x - 0.492, x + 0.492), (y - 0.492, y + 0.492), -2, paint)


def _coordinates(cell: Cell) -> Mesh:
    """Its column's letter and its row's number at both ends, upright from the south."""
    (x, y, _), (letter, number) = cell.centre, cell.name
    ends = (-BORDER / 2 - 0.015, WIDTH + BORDER / 2 + 0.015)
    labels = [(letter, (x, end)) for end in ends] + [(number, (end, y)) for end in ends]
    return join(*(lettering(text, at, 0.2, -2, "trim") for text, at in labels))


def _mat(door: Door, reach: float) -> Mesh:
    """It reads from its own door, and fills the foot of the keyhole's slot."""
    x, near, far = offset_of(door), -reach + 0.1, -EDGE - BORDER - 0.08
    return join(
        panel((x - 0.42, x + 0.42), (near, far), -6, "gilt", 0.08),
        panel((x - 0.4, x + 0.4), (near + 0.02, far - 0.02), -5, "mat", 0.07),
        lettering(door.name, (x, far - 0.2), 0.24, -4, "gilt"),
    )


def _tray(x: Span, y: Span, rim: str) -> Mesh:
    def inside(margin: float, layer: float, paint: str) -> Mesh:
        spans = [(low + margin, high - margin) for low, high in (x, y)]
        return panel(spans[0], spans[1], layer, paint, 0.1)

    return join(_board(x, y, 0.14), inside(0.04, -4, rim), inside(0.1, -2, "felt"))


def _board(x: Span, y: Span, depth: float) -> Mesh:
    top = -9 * LAYER
    levels = ((0.05, -depth), (0.05, top - 0.05), (0.0, top))
    rings = (
        [
            (*p, z)
            for p in rectangle((x[0] - out, x[1] + out), (y[0] - out, y[1] + out), 0.12 + out / 2)
        ]
        for out, z in levels
    )
    return loft(rings, "walnut")
