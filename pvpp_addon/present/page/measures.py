"""What a solver on paper must know of a piece: its cells, open sides, height and whom it hides."""

from xml.etree.ElementTree import Element

import numpy as np

from ...model import Floats, Furniture, Layout, Message, Piece, Pose, Puzzle, PuzzleKind, Side, Size
from ...puzzle.grid.shelter import Place, Shelter, shelter_of
from ...puzzle.grid.spots import is_solid, spot_of
from ...shapes.catalogue import body_of, mesh_of
from .page import Page

LEGEND = Message(
    "The diagrams show a piece's cells from above, facing south if it is still to place. A thick "
    "side is closed, and an arrow goes in where it is open. Heights are in cells."
)

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_UNITS, _MARGIN = 20, 0.8


def height_of(layout: Layout, piece: Piece) -> Message:
    """As it stands, or else upright."""
    body, mesh = body_of(layout, piece), mesh_of(layout, piece)
    height = body.bounds[1, 2] if body else np.ptp(mesh.vertices[mesh.used_vertices, 2])
    whole, hundredths = f"{height:.2f}".split(".")
    return Message("{whole}.{hundredths} high", whole=whole, hundredths=hundredths)


def shelter_on_card(layout: Layout, puzzle: Puzzle, piece: Piece) -> Shelter | None:
    """None for a ghost, and for furniture that stands off the grid, which the plan shows."""
    if not isinstance(piece, Furniture) or (piece.pose and not spot_of(layout, piece)):
        return None
    shelter = shelter_of(mesh_of(layout, piece), layout.shape_set)
    is_closed = puzzle.kind is PuzzleKind.GRID and is_solid(layout, piece)
    return shelter.as_solid() if shelter and is_closed else shelter


def hiding(shelter: Shelter) -> Message:
    sizes = {
        None: Message("no ghost fits"),
        Size.SMALL: Message("small only"),
        Size.MEDIUM: Message("up to medium"),
        Size.LARGE: Message("any size"),
    }
    inside, behind = sizes[shelter.inside], sizes[shelter.behind]
    return Message("Inside: {inside}. Behind: {behind}", inside=inside, behind=behind)


def diagram(page: Page, shelter: Shelter, pose: Pose | None) -> Element:
    """The piece's cells, turned as it stands. Those where no ghost can hide are dark."""
    on_paper = (pose or Pose((0, 0, 0))).matrix[:2, :2] * [[_UNITS], [-_UNITS]]

    def shape(tag: str, points: Floats) -> Element:
        return page.tag(tag, points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points @ on_paper.T))

    middles = np.array([(place.x, place.y) for place in shelter.places])
    reach = (np.abs(middles).max(initial=0.5) + _MARGIN) * _UNITS
    floors = [
        shape("polygon.hollow" if place.hides else "polygon", _SQUARE + middle)
        for place, middle in zip(shelter.places, middles, strict=True)
    ]
    sides = [shape(*each) for place in shelter.places for each in _sides(shelter, place)]
    box = f"{-reach:g} {-reach:g} {2 * reach:g} {2 * reach:g}"
    return page.tag("svg.diagram", floors, sides, viewBox=box, aria_hidden="true")


def _sides(shelter: Shelter, place: Place) -> list[tuple[str, Floats]]:
    """The tag and the points of each wall and arrow round a cell that can hide a ghost."""
    taken, marks = {(each.x, each.y) for each in shelter.places}, []
    for side in Side if place.hides else ():
        inward, along = np.array(side.inward[:2]), np.array(side.rightward[:2])
        edge = np.array((place.x, place.y)) - inward / 2
        if side not in place.open_sides:
            marks.append(("polyline", edge + np.outer((-0.5, 0.5), along)))
        elif (place.x - inward[0], place.y - inward[1]) not in taken:
            arrow = np.array([-inward - along, inward, along - inward]) * 0.2
            marks.append(("polygon.arrow", edge + arrow))
    return marks
