"""A puzzle's challenge card. Its answer is folded away, and prints on the next page."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from ...formats.share_code.share_code import encode
from ...model.document import Document
from ...model.hall import Cell, Side
from ...model.layout import Layout
from ...model.pieces import Furniture, Ghost, Piece
from ...model.progress import Work
from ...model.puzzle import LEVELS, Puzzle, PuzzleKind
from ...model.text.message import Message, Paragraph, PvppError, Quote
from ...model.text.names import name_of
from ...model.text.phrases import any_door
from ...puzzle.deducer.explain import explain
from ...puzzle.grid.spots import cell_names, free_pieces
from ...shapes.catalogue import body_of, mesh_of
from ..own_shapes import named_shapes, trait_rules
from ..plan import FloorPlan
from ..solution import unsolved
from . import measures, parts
from .page import Content, Page
from .pictures import PortraitOf, ShotOf
from .svg import plan_drawing


def title_of(document: Document) -> Message:
    return Quote(document.title) if document.title else Message("A puzzle")


def level_of(puzzle: Puzzle) -> Message | None:
    if puzzle.level is None:
        return None
    stars = "★" * puzzle.level + "☆" * (max(LEVELS) - puzzle.level)
    return Message("Level {level} {stars}", level=puzzle.level, stars=stars)


def card(page: Page, document: Document, puzzle: Puzzle, number: int | None = None) -> Element:
    """A puzzle's card, `number` in a booklet. Only its answer depends on the solution."""
    tag, challenge = page.tag, unsolved(document)
    layout, free = challenge.layout, free_pieces(challenge.layout, puzzle)
    place = Message("Puzzle {number}", number=number) if number else None
    title, heading = title_of(document), "h2" if number else "h1"
    plan = FloorPlan(layout, puzzle.doors)
    given = [(ghost, _named(page, layout, ghost)) for ghost in plan.ghosts]
    locked = [piece for piece in layout.furniture if piece.pose]
    rules = [*rules_of(layout, puzzle, free), measures.LEGEND]
    shots = [parts.shot(page, ShotOf(layout, door)) for door in puzzle.doors]
    return tag(
        "article.card",
        parts.banner(page, heading, title, document.author, place, level_of(puzzle)),
        tag(
            "section",
            tag("p.task", task_of(puzzle)),
            tag("p.note", Quote(puzzle.note), dir="auto") if puzzle.note else None,
        ),
        tag(
            "section.beside",
            tag(
                "div",
                plan_drawing(page, plan, _PLAN),
                tag("div.given", parts.key(page, plan, given)),
            ),
            tag(
                "div.pieces",
                tag("h2", Message("Pieces to place")),
                _pieces(page, layout, puzzle, free),
                tag("h2", Message("Already in place")) if locked else None,
                _pieces(page, layout, puzzle, locked),
            ),
        ),
        tag("section", tag("ul.rules", (tag("li", rule) for rule in rules))),
        tag("section", tag("h2", Message("What the doors see now")), parts.gallery(page, shots))
        if shots
        else None,
        _code(page, challenge),
        _answer(page, document, puzzle),
        id=f"puzzle-{number or 1}",
    )


_PLAN = Message("The hall from above, with the watching doors' fields of view")


def task_of(puzzle: Puzzle) -> Message:
    if not puzzle.doors:
        return Message("This puzzle has no watching door yet.")
    return Message(
        "Place every piece so that no ghost can be seen from {doors}.",
        doors=any_door(parts.names_of(puzzle.doors)),
    )


def rules_of(layout: Layout, puzzle: Puzzle, free: tuple[Piece, ...]) -> Iterator[Message]:
    if puzzle.kind is PuzzleKind.FREE_HAND:
        yield Message("A piece may go anywhere in the hall, in any pose in which it would rest.")
        if puzzle.bars_doors and any(isinstance(piece, Furniture) for piece in free):
            yield Message(
                "But no part of the furniture may be over the cell just before a watching door."
            )
    elif any(isinstance(piece, Furniture) for piece in free):
        yield Message(
            "Furniture stands upright on whole cells of its own, but never on the cell just before "
            "a watching door."
        )
    if puzzle.kind is PuzzleKind.GRID and any(isinstance(piece, Ghost) for piece in free):
        yield Message("A ghost stands in the middle of a cell, one to a cell.")
    if puzzle.kind is PuzzleKind.GRID:
        yield from trait_rules(layout, free)
    yield Message("The smallest glimpse gives a ghost away, and no ghost hides another.")
    if clear := tuple(name for name, shape in named_shapes(layout) if shape.mesh.clear_faces):
        yield Message("The clear parts of these hide nothing: {names}", names=clear)
    if any(mesh_of(layout, piece).mirror_faces for piece in layout.furniture):
        yield (
            Message("The mirror is covered.")
            if layout.covered_mirror
            else Message("A ghost is also seen if it shows in the mirror.")
        )


def _pieces(page: Page, layout: Layout, puzzle: Puzzle, pieces: Iterable[Piece]) -> Element:
    """A line for each piece, with its measures. Waiting pieces that are alike share one."""
    alike: dict[object, list[Piece]] = {}
    for piece in pieces:
        alike.setdefault((PortraitOf.piece(layout, piece), piece.pose), []).append(piece)
    tag, lines = page.tag, []
    for piece, *twins in alike.values():
        words, diagram = _named(page, layout, piece, 1 + len(twins)), None
        if shelter := measures.shelter_on_card(layout, puzzle, piece):
            words.append(tag("p", measures.hiding(shelter)))
            diagram = measures.diagram(page, shelter, piece.pose)
        portrait = parts.portrait(page, PortraitOf.piece(layout, piece))
        lines.append(tag("li", portrait, tag("div", words), diagram))
    return tag("ul.key", lines)


def _named(page: Page, layout: Layout, piece: Piece, count: int = 1) -> list[Content]:
    """A piece's name and height."""
    name = name_of(layout, piece)
    name = Message("{piece} × {count}", piece=name, count=count) if count > 1 else name
    return [page.tag("b", name), " ", page.tag("small", measures.height_of(layout, piece))]


def _code(page: Page, challenge: Document) -> Element | None:
    try:
        code = encode(challenge)
    except PvppError:  # A puzzle with shapes of its own has no code, and its card needs none.
        return None
    invitation = Message("To play it in Blender, copy this code and click Paste Code.")
    return page.tag("section.code", page.tag("p", invitation), page.tag("code", code))


def _answer(page: Page, document: Document, puzzle: Puzzle) -> Element | None:
    """The folded solution, or None if the file has none."""
    layout, tag = document.layout, page.tag
    free = free_pieces(layout, puzzle)
    if not free or not all(body_of(layout, piece) for piece in free):
        return None
    plan = FloorPlan(layout, puzzle.doors, ringed=puzzle.free)
    entries: list[tuple[Piece, Content]] = [
        (piece, [tag("b", name_of(layout, piece)), tag("p", _place(layout, piece))])
        for piece in free
    ]
    reasons = tag("section.reasons")
    if puzzle.kind is PuzzleKind.GRID:
        page.later(_give_reasons(page, reasons, layout, puzzle))
    return tag(
        "details.answer",
        tag("summary", Message("Solution")),
        tag(
            "section.beside",
            plan_drawing(page, plan, Message("The solution from above")),
            tag("div", tag("h2", title_of(document)), parts.key(page, plan, entries)),
        ),
        reasons,
    )


def _give_reasons(page: Page, section: Element, layout: Layout, puzzle: Puzzle) -> Work[None]:
    """Fill the section with the deducer's steps, and with the guess that they end in, if any."""
    tag = page.tag
    try:
        explanation = yield from explain(layout, puzzle)
    except PvppError as error:  # A draft has a card too.
        section.append(tag("p", error.message))
        return
    steps = (tag("li", tag("b", s.technique.label), " ", s.message) for s in explanation.steps)
    section.extend([tag("h2", Message("How to find it")), tag("ol", steps)])
    if not explanation.deducible:
        section.append(tag("p", Paragraph(explanation.message)))


def _place(layout: Layout, piece: Piece) -> Message:
    assert piece.pose
    if isinstance(piece, Ghost):
        return Message("On {cells}", cells=Cell.under(piece.pose.location).name)
    cells, (tilt_x, tilt_y, turn) = cell_names(layout, piece), piece.pose.rotation
    if tilt_x % 360 or tilt_y % 360 or turn % 90:
        return Message("On {cells}, as the plan shows", cells=cells)
    return {
        Side.SOUTH: Message("On {cells}, facing south", cells=cells),
        Side.WEST: Message("On {cells}, facing west", cells=cells),
        Side.NORTH: Message("On {cells}, facing north", cells=cells),
        Side.EAST: Message("On {cells}, facing east", cells=cells),
    }[Side.SOUTH.clockwise(-round(turn / 90))]
