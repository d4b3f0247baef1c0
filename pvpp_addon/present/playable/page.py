"""The page that plays, for one puzzle or for a pack."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from ...formats.disk.errors import FileError
from ...formats.packs.pack import Pack
from ...formats.pvpp.reader import read
from ...model import Document, Message, Progress, PvppError, Quote, Work, subtask
from ...model.text.message import Paragraph
from ..own_shapes import credit_lines
from ..page.card import title_of
from ..page.page import CREDIT, Page
from .answer import Answer, answer_to
from .bundle import bundled
from .cargo import Cargo, Record
from .plans import plan_card
from .puzzles import puzzle_record
from .words import NO_SCRIPTS, WORDS

_STYLE = Path(__file__).with_name("style.css")


def puzzle_page(document: Document, language: str) -> Work[str]:
    """The page's text. Raises `PvppError`, with the reason, for what a page can't play."""
    answer = yield from answer_to(document)
    return (yield from _text(title_of(document), [answer], [], [], language))


def pack_page(pack: Pack, language: str) -> Work[tuple[str, list[Message]]]:
    """The page's text, and a warning for each puzzle that had to be left out."""
    answers: list[Answer] = []
    numbers: list[int | None] = [None] * (count := len(pack.puzzles))
    left_out = []
    for index, path in enumerate(pack.puzzles):
        doing = Message("File {number} of {count}", number=index + 1, count=count)
        try:
            work = subtask(answer_to(read(path)), index / count, (index + 1) / count, doing)
            answers.append((yield from work))
            numbers[index] = len(answers) - 1
        except PvppError as error:
            named = error if isinstance(error, FileError) else FileError(path.name, error.message)
            left_out.append(named.message)
    if not answers:
        cause = Message("A page can play none of this pack's puzzles")
        raise FileError(pack.folder, Paragraph(cause, *left_out))
    about = [Message("By {author}", author=pack.author)] if pack.author else []
    about += [Message("Licence: {licence}", licence=pack.licence)] if pack.licence else []
    title = Quote(pack.title) if pack.title else Message("Puzzles")
    warnings = [Message("Left out of the page: {cause}", cause=cause) for cause in left_out]
    chapters = [
        {"title": Quote(heading), "puzzles": kept}
        for heading, share in pack.by_chapter(numbers)
        if (kept := [number for number in share if number is not None])
    ]
    return (yield from _text(title, answers, chapters, about, language)), warnings


def _text(
    title: Message,
    answers: Sequence[Answer],
    chapters: list[Record],
    about: list[Message],
    language: str,
) -> Work[str]:
    page, cargo = Page(title, language), Cargo()
    tag, layouts = page.tag, [answer.document.layout for answer in answers]
    records, cards = [], []
    for answer in answers:
        yield Progress(Message("Writing the page"), 1.0)
        records.append(puzzle_record(cargo, answer))
        cards.append(plan_card(page, answer.document))
    content = {
        "title": title,
        "language": page.language.partition("_")[0],
        "credits": [*about, *credit_lines(layouts), CREDIT],
        "words": WORDS,
        "puzzles": records,
        "chapters": chapters or [{"title": None, "puzzles": list(range(len(answers)))}],
    }
    page.add(
        tag("h1", title, dir="auto"),
        tag("p", NO_SCRIPTS, id="notice"),
        (tag("p", line, dir="auto") for line in about),
        cards,
    )
    page.credit(layouts)
    style, script = _STYLE.read_text(encoding="utf-8"), bundled()
    policy = (
        f"default-src 'none'; script-src {_source(script)}; style-src {_source(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return page.html(
        policy,
        style,
        tag("link", rel="icon", href="data:,"),  # Or a browser would ask the host for one.
        tag("script", cargo.packed(content), type="application/octet-stream", id="cargo"),
        tag("script", script, type="module"),
    )


def _source(text: str) -> str:
    """What lets just this inline text through a Content-Security-Policy."""
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
