"""What several kinds of page have in common."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from ...model import Colour, Door, Ghost, Message, Piece
from ..marks import pale
from ..plan import FloorPlan
from .page import Content, Page
from .pictures import PortraitOf, ShotOf
from .svg import css_colour

_KEYHOLE = "M12 1a7 7 0 0 0-3.6 13L6 25h12l-2.4-11A7 7 0 0 0 12 1z"


def banner(
    page: Page, heading: str, title: Message | str, author: str, *facts: Message | None
) -> Element:
    """A page's header. `heading` is the title's tag, such as `h1`."""
    tag, by = page.tag, Message("By {author}", author=author) if author else None
    return tag(
        "header",
        tag("svg", tag("path", d=_KEYHOLE), viewBox="0 0 24 26", aria_hidden="true"),
        tag(
            "div",
            tag("p.series", "Pas vu pas pris"),
            tag(f"{heading}.title", title, dir="auto"),
            tag("p.facts", (tag("span", fact) for fact in (*facts, by) if fact)),
        ),
    )


def shot(page: Page, picture: ShotOf, caption: Message | None = None) -> Element:
    name = picture.door.name
    image = page.tag("img", alt=Message("Through the keyhole of door {door}", door=name))
    return page.tag(
        "figure",
        page.showing(picture, image),
        page.tag("figcaption", caption or Message("Door {door}", door=name)),
    )


def gallery(page: Page, figures: Sequence[Element]) -> Element:
    """A grid of shots. On paper, a few share one row."""
    return page.tag("div.shots", figures, style=f"--across: {min(max(len(figures), 4), 6)}")


def token(page: Page, colour: Colour, text: object = "") -> Element:
    """A little ghost of this colour, with the text on it."""
    return page.tag("span.token", str(text), style=f"background: {css_colour(pale(colour))}")


def portrait(page: Page, picture: PortraitOf) -> Element:
    return page.showing(picture, page.tag("img.portrait", alt=""))


def key(page: Page, plan: FloorPlan, entries: Iterable[tuple[Piece, Content]]) -> Element:
    """A line for each piece: a ghost with the number that it bears on the plan, or a portrait."""

    def sign(piece: Piece) -> Element:
        if isinstance(piece, Ghost):
            return token(page, piece.colour, 1 + plan.ghosts.index(piece))
        return portrait(page, PortraitOf.piece(plan.layout, piece))

    tag = page.tag
    return tag("ul.key", (tag("li", sign(piece), tag("div", words)) for piece, words in entries))


def names_of(doors: Iterable[Door]) -> tuple[str, ...]:
    return tuple(door.name for door in doors)
