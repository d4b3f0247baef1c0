"""A game's page: its story, round by round. It tells only of looks that were taken."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from ...model.document import Document
from ...model.game import Hide, Move, MoveFurniture, Pass, Placement, Roll
from ...model.hall import Door
from ...model.message import Message, Quote
from ...rules.game import history, looks, prompt
from ...rules.look import Look
from ...rules.state import State
from ..piece_names import cell_under, full_name, kind_of
from ..plan import Plan
from . import parts
from .page import Page
from .pictures import ShotOf
from .svg import plan_drawing


def story_page(document: Document, language: str) -> Page:
    title = Quote(document.title) if document.title else Message("A game of hide and seek")
    page, states = Page(title, language), history(document)
    tag, now = page.tag, states[-1]
    taken = {state.round: (state, look) for state, look in looks(document)}
    turns = zip(states, now.game.moves, strict=False)
    rounds = [
        _round(page, number, list(moves), taken.get(number))
        for number, moves in groupby(turns, key=lambda turn: turn[0].round)
    ]
    ending = Message("As the game stands") if now.to_play else Message("The end")
    page.add(
        tag(
            "article",
            parts.banner(page, "h1", title, document.author),
            tag("section", tag("p.task", prompt(now)), _scores(page, now)),
            rounds,
            tag(
                "section.round",
                tag("h2", ending),
                tag("div.beside", _last_plan(page, now)),
            ),
        )
    )
    return page


def _round(
    page: Page, number: int, turns: Sequence[tuple[State, Move]], taken: tuple[State, Look] | None
) -> Element:
    tag = page.tag
    lines = [
        tag("li", parts.token(page, move.player), tag("div", _told(state, move)))
        for state, move in turns
    ]
    return tag(
        "section.round",
        tag("h2", Message("Round {round}", round=number)),
        tag("ol.key.moves", lines),
        _look(page, *taken) if taken else None,
    )


def _look(page: Page, state: State, look: Look) -> Iterator[Element]:
    plan = Plan(state.layout, [look.door], {look.door: look.sightings}, look.caught)
    yield page.tag(
        "div.beside.even",
        parts.shot(page, ShotOf(state.layout, look.door, annotated=True)),
        plan_drawing(page, plan, Message("The hall from above, with the sight lines")),
    )
    entries = [
        (ghost, [page.tag("b", look.fate(ghost.id)), page.tag("p", full_name(ghost))])
        for ghost in plan.ghosts
        if ghost.id in look.caught + look.spared
    ]
    if entries:
        yield page.tag("div.fates", parts.key(page, plan, entries))
    else:
        yield page.tag("p.task", Message("Nobody is seen from {door}", door=look.door.name))


def _told(state: State, move: Move) -> Message:
    def put(placement: Placement) -> Message:
        piece, cell = state.layout.piece(placement.piece), cell_under(placement.pose)
        return Message("{piece} on {cell}", piece=kind_of(piece), cell=cell.name)

    player = move.player.label
    match move:
        case MoveFurniture():
            return Message("{player} moves: {pieces}", player=player, pieces=put(move.placement))
        case Pass():
            return Message("{player} leaves the furniture as it is", player=player)
        case Hide():
            ghosts = tuple(map(put, move.placements))
            return Message("{player} hides: {pieces}", player=player, pieces=ghosts)
        case Roll(_, number):
            return Message(
                "{player} rolls {number}, and looks through door {door}",
                player=player,
                number=number,
                door=Door(state.side, number).name,
            )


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
        aria_label=Message("Ghosts in the hall"),
    )


def _last_plan(page: Page, state: State) -> Iterator[Element]:
    plan = Plan(state.layout)
    yield plan_drawing(page, plan, Message("The hall from above"))
    yield parts.key(page, plan, ((ghost, full_name(ghost)) for ghost in plan.ghosts))
