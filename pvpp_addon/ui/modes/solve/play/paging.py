"""Sharing out room, and showing a long list a page at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from .....model import Message
from ....core.session import session
from ....play.icons import Icon
from ....play.screen import Screen
from ....play.tiles import Action, Style, Tile
from ....play.window.actions import PUT_DOWN_FIRST
from ....play.window.status import cue
from ....play.zones import GAP, Rect
from .. import showing

Item = TypeVar("Item")

_HEIGHT = 44.0


def show(**changes: object) -> Action:
    """The action that changes what fills the view, which has to wait for the piece in the hand."""
    return lambda _: cue(PUT_DOWN_FIRST) if session.held else showing.change(**changes)


def _turn_to(name: str, page: int) -> Action:
    return lambda _: showing.change(pages={**showing.now().pages, name: page})


def cut_top(rect: Rect, height: float, gap: float = GAP) -> tuple[Rect, Rect]:
    """A strip off the top, and the rest."""
    rest = replace(rect, top=rect.top + height + gap, height=rect.height - height - gap)
    return replace(rect, height=height), rest


def cut_bottom(rect: Rect, height: float) -> tuple[Rect, Rect]:
    """A strip off the bottom, and the rest."""
    rest, strip = cut_top(rect, rect.height - height - GAP)
    return strip, rest


def paged(
    screen: Screen, name: str, items: Sequence[Item], most: int, rect: Rect, first: int = 0
) -> tuple[Sequence[Item], Rect]:
    """A page of the items, and the room that its buttons leave in `rect`.

    Until the page is turned, it is the one with the item at `first`.
    """
    if len(items) <= most:
        return items, rect
    pages, count = showing.now().pages, -(-len(items) // most)
    page = pages.get(name, first // most) % count
    strip, rest = cut_bottom(rect, _HEIGHT)
    back, middle, forth = strip.columns(3, widest=70, gap=6)
    for place, icon, tip, step in (
        (back, Icon.BACK, Message("Previous Page"), -1),
        (forth, Icon.NEXT, Message("Next Page"), 1),
    ):
        turn = _turn_to(name, page + step)
        screen.tiles.append(Tile(place, icon, style=Style.BUTTON, action=turn, tip=tip))
    number = Message("{number} of {count}", number=page + 1, count=count)
    screen.tiles.append(Tile(middle, text=number, style=Style.CARD, text_size=16))
    return items[page * most : (page + 1) * most], rest
