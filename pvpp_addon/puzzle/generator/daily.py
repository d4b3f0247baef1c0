"""The Puzzle of the Day, which is the same for everybody on one date."""

from dataclasses import replace
from datetime import date

from ...model import Document, Work
from .generate import generate

TITLE = "Puzzle of the Day"
_LEVELS_FROM_MONDAY = (1, 2, 2, 3, 2, 3, 4)


def level_on(day: date) -> int:
    return _LEVELS_FROM_MONDAY[day.weekday()]


def puzzle_of(day: date) -> Work[Document]:
    """The generator's puzzle for the day's level, with the date as its seed: 20270131."""
    document = yield from generate(level_on(day), int(f"{day:%Y%m%d}"))
    return replace(document, title=TITLE)
