"""What the page shows where its script can't run: each puzzle's plan, drawn without rendering."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from ...model import CELLS, Document, Message, Quote, name_of
from ...puzzle.grid.spots import cells_of, free_pieces
from ...shapes.paints import PAINTS
from ..marks import Fill, Mark
from ..page.card import task_of, title_of
from ..page.page import Page
from ..page.svg import drawing
from ..plan import FloorPlan, flat

_SQUARE = np.array([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
_PLAN = Message("The hall from above, with the watching doors' fields of view")


def plan_card(page: Page, document: Document) -> Element:
    layout, puzzle, tag = document.layout, document.required_puzzle, page.tag
    plan = FloorPlan(layout, puzzle.doors)
    names = tuple(name_of(layout, piece) for piece in free_pieces(layout, puzzle))
    ghosts = (tag("li", name_of(layout, ghost)) for ghost in plan.ghosts)
    return tag(
        "article",
        tag("h2", title_of(document), dir="auto"),
        tag("p", task_of(puzzle)),
        tag("p", Quote(puzzle.note), dir="auto") if puzzle.note else None,
        drawing(page, [*_ground(plan), *plan.marks(page.language)], _PLAN),
        tag("ol", ghosts),
        tag("p", Message("Still to be placed: {pieces}", pieces=names)),
    )


def _ground(plan: FloorPlan) -> Iterator[Mark]:
    """The tiles, with those of locked furniture in wood."""
    taken = {cell for piece in plan.layout.furniture for cell in cells_of(plan.layout, piece)}
    for cell in CELLS:
        tile = "light tile" if (cell.column + cell.row) % 2 else "dark tile"
        yield Fill(flat(_SQUARE + cell.centre), PAINTS["walnut" if cell in taken else tile].colour)
