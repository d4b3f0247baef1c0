"""The page for a hall, a puzzle or a game, and the booklet for a pack."""

from collections.abc import Sequence
from pathlib import Path

from ...formats.disk.errors import FileError
from ...formats.packs.pack import Pack
from ...formats.pvpp.reader import read
from ...model import DOORS, Document, Door, Message, Progress, Puzzle, Quote, Work
from ..solution import unsolved
from . import parts
from .card import card, level_of, title_of
from .hall import hall_page
from .page import Page
from .story import story_page


def page_of(document: Document, doors: Sequence[Door], language: str) -> Page:
    """The page for a document. A plain hall shows shots of `doors`, or of all if none is given."""
    if document.game:
        page = story_page(document, language)
    elif document.puzzle is None:
        page = hall_page(document, doors or DOORS, language)
    else:
        page = Page(title_of(document), language)
        page.add(card(page, document, document.puzzle))
    page.credit([document.layout])
    return page


def booklet_of(pack: Pack, language: str, *, with_solutions: bool) -> Work[Page]:
    """A cover with the contents, then each puzzle's card. A chapter's first bears its title."""
    title = Quote(pack.title) if pack.title else Message("Puzzles")
    page, contents, cards = Page(title, language), [], []
    tag, puzzles = page.tag, list(map(_read_puzzle, pack.puzzles))
    for number, (document, puzzle) in enumerate(puzzles, 1):
        yield Progress(Message("Puzzle {number}", number=number), (number - 1) / len(puzzles))
        link = tag("a", title_of(document), href=f"#puzzle-{number}")
        contents.append(tag("li", link, tag("span", level_of(puzzle))))
        cards.append(card(page, document if with_solutions else unsolved(document), puzzle, number))
    lists = [
        (tag("h2.chapter", Quote(name)), tag("ol.contents", own))
        for name, own in pack.by_chapter(contents)
    ]
    for chapter in pack.chapters:
        cards[chapter.start].insert(0, tag("p.chapter", Quote(chapter.title)))
    licence = Message("Licence: {licence}", licence=pack.licence) if pack.licence else None
    cover = tag(
        "article.cover",
        parts.banner(page, "h1", title, pack.author, licence),
        tag("section", tag("p.task", _INVITATION), lists or tag("ol.contents", contents)),
    )
    page.add(cover, cards)
    page.credit(document.layout for document, _ in puzzles)
    return page


_INVITATION = Message(
    "Someone is peeping through the keyholes. Place the pieces so that every ghost stays unseen."
)


def _read_puzzle(path: Path) -> tuple[Document, Puzzle]:
    document = read(path)
    if document.puzzle is None:
        raise FileError(path, Message("A booklet holds only puzzles, and this file is not one"))
    return document, document.puzzle
