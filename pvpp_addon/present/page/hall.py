"""A hall's page: its plan, who is seen from where, and its shots."""

from collections.abc import Iterator, Sequence

from ...model import Document, Door, Ghost, Message, Quote, name_of
from ...sight.sight import sight_of
from ...sight.sighting import Via
from ..plan import FloorPlan
from ..reports import Verdicts, door_verdict
from . import parts
from .page import Content, Page
from .pictures import ShotOf
from .svg import plan_drawing


def hall_page(document: Document, doors: Sequence[Door], language: str) -> Page:
    title = Quote(document.title) if document.title else Message("A haunted hall")
    page, layout = Page(title, language), document.layout
    tag, seen = page.tag, sight_of(layout).looks(doors, layout.ghosts)
    plan = FloorPlan(layout, doors, seen)
    entries: list[tuple[Ghost, Content]] = [
        (ghost, [tag("b", name_of(layout, ghost)), [tag("p", s) for s in _verdict(ghost, seen)]])
        for ghost in plan.ghosts
    ]
    nobody = Message("No ghost is in the hall yet")
    ghosts = parts.key(page, plan, entries) if entries else tag("p", nobody)
    annotated = bool(entries)
    numbers = {ghost.id: number for number, ghost in enumerate(plan.ghosts, 1)}
    captions = {
        door: door_verdict(door, [_numbered(numbers[key]) for key in numbers if key in seen[door]])
        for door in doors
    }
    shots = [parts.shot(page, ShotOf(layout, door, annotated), captions[door]) for door in doors]
    page.add(
        tag(
            "article",
            parts.banner(page, "h1", title, document.author),
            tag(
                "section.beside",
                plan_drawing(page, plan, Message("The hall from above, with the sight lines")),
                tag("div", tag("h2", Message("Who is seen")), ghosts),
            ),
            tag("section", tag("h2", Message("Through the keyholes")), parts.gallery(page, shots)),
        )
    )
    return page


def _numbered(number: int) -> Message:
    """A ghost, by the number that it bears on the plan."""
    return Message("ghost {number}", number=number)


def _verdict(ghost: Ghost, seen: Verdicts) -> Iterator[Message]:
    ways = {door: found[ghost.id].via for door, found in seen.items() if ghost.id in found}
    if direct := parts.names_of(door for door in ways if ways[door] is Via.DIRECT):
        yield Message("Seen from {doors}", doors=direct)
    if mirror := parts.names_of(door for door in ways if ways[door] is Via.MIRROR):
        yield Message("In the mirror: {doors}", doors=mirror)
    if not ways:
        yield Message("Hidden")
