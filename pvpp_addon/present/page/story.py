"""A game's page: its story, round by round. It tells only of looks that were taken."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from ...games.common.look import Look, recorded_look
from ...games.common.state import State
from ...games.replay import opening_notices, played, state_of
from ...model import Document, Message, Move, Quote, name_of
from ..plan import FloorPlan
from . import parts
from .page import Page
from .pictures import ShotOf
from .svg import plan_drawing


def story_page(document: Document, language: str) -> Page:
    title = Quote(document.title) if document.title else Message("A game of hide and seek")
    page, now = Page(title, language), state_of(document)
    tag, notices = page.tag, opening_notices(document.layout)
    rounds = [
        _round(page, number, list(moves))
        for number, moves in groupby(played(document), key=lambda turn: turn[0].round)
    ]
    ending = Message("As the game stands") if now.to_play else Message("The end")
    plan = FloorPlan(now.layout)
    drawing = plan_drawing(page, plan, Message("The hall from above"))
    key = parts.key(
        page, plan, ((ghost, name_of(plan.layout, ghost, distinct=True)) for ghost in plan.ghosts)
    )
    page.add(
        tag(
            "article",
            parts.banner(page, "h1", title, document.author),
            tag("section", tag("p.task", now.prompt), _scores(page, now)),
            (tag("section", tag("p.note", notice)) for notice in (*notices, *now.caveats)),
            rounds,
            tag("section.round", tag("h2", ending), tag("div.beside", drawing, key)),
        )
    )
    return page


def _round(page: Page, number: int, turns: Sequence[tuple[State, Move]]) -> Element:
    tag = page.tag
    lines = [
        tag(
            "li",
            parts.token(page, state.acting.colour),
            tag("div", state.describe(move, fully=True)),
        )
        for state, move in turns
    ]
    return tag(
        "section.round",
        tag("h2", Message("Round {round}", round=number)),
        tag("ol.key.moves", lines),
        (_look(page, state, look) for state, move in turns if (look := recorded_look(state, move))),
    )


def _look(page: Page, state: State, look: Look) -> Iterator[Element]:
    plan = FloorPlan(state.layout, [look.door], {look.door: look.sightings}, look.caught)
    yield page.tag(
        "div.beside.even",
        parts.shot(page, ShotOf(state.layout, look.door, annotated=True)),
        plan_drawing(page, plan, Message("The hall from above, with the sight lines")),
    )
    entries = [
        (
            ghost,
            [
                page.tag("b", look.fate(ghost.id)),
                page.tag("p", name_of(plan.layout, ghost, distinct=True)),
            ],
        )
        for ghost in plan.ghosts
        if ghost.id in look.caught + look.spared
    ]
    if entries:
        yield page.tag("div.fates", parts.key(page, plan, entries))
    else:
        yield page.tag("p.task", Message("Nobody is seen from {door}", door=look.door.name))


def _scores(page: Page, state: State) -> Element:
    tag = page.tag
    return tag(
        "ul.scores",
        (
            tag(
                "li.winner" if colour in state.winners else "li",
                parts.token(page, colour, points),
                tag("b", colour.label),
                tag("small", Message("Computer")) if state.player(colour).bot else None,
            )
            for colour, points in state.scores.items()
        ),
        aria_label=state.standing,
    )
