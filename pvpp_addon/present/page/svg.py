"""A plan in a page. Its marks stay lines and text, sharp at any size and on paper."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

import numpy as np

from ...model import Floats, Message
from ..marks import Disc, Fill, Mark, Stroke, Text
from ..plan import BOARD_RIM, MARGIN, SIZE, FloorPlan
from .page import Page
from .pictures import BoardOf

_UNITS = 100  # In a cell. Browsers set a very small font badly.


def plan_drawing(page: Page, plan: FloorPlan, description: Message) -> Element:
    start, size = _number(MARGIN - BOARD_RIM), _number(SIZE - 2 * (MARGIN - BOARD_RIM))
    board = page.tag("image", x=start, y=start, width=size, height=size)
    under = page.showing(BoardOf(plan.board), board)
    return drawing(page, plan.marks(page.language), description, under)


def drawing(
    page: Page, marks: Iterable[Mark], description: Message, under: Element | None = None
) -> Element:
    """Marks in a plan's frame, perhaps over a picture."""
    return page.tag(
        "svg.plan",
        under,
        (_element(page, mark) for mark in marks),
        viewBox=f"0 0 {_number(SIZE)} {_number(SIZE)}",
        role="img",
        aria_label=description,
    )


def css_colour(colour: int) -> str:
    return f"#{colour:06x}"


def _element(page: Page, mark: Mark) -> Element:
    colour = css_colour(mark.colour)
    match mark:
        case Fill(outline, _, opacity):
            return page.tag("polygon", points=_points(outline), fill=colour, opacity=opacity)
        case Stroke(points, width, _, opacity):
            pen = {"stroke": colour, "stroke_width": _number(width), "opacity": opacity}
            return page.tag("polyline", points=_points(points), **pen)
        case Disc(centre, radius):
            x, y = map(_number, np.asarray(centre))
            return page.tag("circle", cx=x, cy=y, r=_number(radius), fill=colour)
        case Text(centre, text, size, _, halo):
            x, y = map(_number, np.add(centre, (0, 0.36 * size)))
            element = page.tag("text", text, x=x, y=y, font_size=_number(size), fill=colour)
            if halo is not None:
                element.attrib |= {"stroke": css_colour(halo), "stroke-width": _number(0.3 * size)}
            return element


def _points(points: Floats) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(cells: float) -> str:
    return f"{round(cells * _UNITS, 1):g}"
