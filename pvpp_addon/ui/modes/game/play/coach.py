"""Coach in the play view: which rolls would catch each ghost of the person to play."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from .....games.common.look import own_risks
from .....games.common.state import State
from .....model import WIDTH, Door, Layout, Message
from ....core.session import session
from ....overlay.sketch import BAD, GLASS
from ....play.icons import Icon
from ....play.palette import LEAF, MIST, NIGHT, ROSE, TEAL, mixed
from ....play.screen import Screen
from ....play.stage import Effect
from ....play.tiles import DieFace, Portrait, Style, Tile, to_scale
from ....play.zones import GAP, Rect
from .. import words
from ..snapshot import GameSnapshot
from .cards import BOX_END, right_column

#: The doors that would catch each ghost, by its id.
Risks: TypeAlias = Mapping[str, tuple[Door, ...]]

_HEADING, _ROW = 34.0, 46.0


def risks_of(game: GameSnapshot) -> Risks:
    """As the pieces stand now, with the one in the hand. Without Coach there are none."""
    state = game.state
    if game.refusal or game.is_over or not state.game.coach:
        return {}
    layout, held = game.layout, session.held
    if held:
        is_legal = held.preview and not held.preview.refusal
        pose = held.preview.pose if held.preview and is_legal else None
        layout = layout.with_poses({held.piece.id: pose})
    return _risks(state, layout)


@lru_cache(maxsize=2)
def _risks(state: State, layout: Layout) -> Risks:
    return own_risks(state, layout)


def show_coach(screen: Screen, state: State, layout: Layout, risks: Risks) -> None:
    """A row for each ghost, with the dice that would catch it, or a tick.

    The ghost of the row under the mouse lights up, since two may look alike.
    """
    if not risks:
        return
    zone, top = right_column(screen), BOX_END + GAP
    height = min(zone.height - top, _HEADING + _ROW * len(risks) + 4)
    card = zone.part(0, top, zone.width, height)
    screen.tiles += [
        Tile(card, style=Style.CARD),
        Tile(card.part(33, 6, 132, 26), Icon.BULB, Message("Coach"), ink=MIST, text_size=16),
    ]
    rows = card.part(6, _HEADING, card.width - 12, height - _HEADING - 6).rows(len(risks), gap=2)
    for ghost, row in zip((g for g in layout.ghosts if g.id in risks), rows, strict=True):
        doors, is_held = risks[ghost.id], bool(session.held and session.held.piece.id == ghost.id)
        if is_held or row.holds(*session.play.mouse):
            screen.tiles.append(Tile(row, style=Style.CARD, ink=TEAL))
            effects = {**screen.stage.effects, ghost.id: Effect(GLASS)}
            screen.stage = replace(screen.stage, effects=effects)
        portrait = to_scale(replace(row, width=40).inset(2), ghost.size)
        screen.tiles += [
            Tile(row, tip=words.risk(state, doors)),
            Tile(portrait, Portrait(layout, ghost.id)),
        ]
        cells = row.part(42, 0, row.width - 44, row.height).columns(WIDTH, gap=1)
        if state.is_side_known:
            screen.tiles += [Tile(cells[d.number - 1], DieFace(d.number), ink=ROSE) for d in doors]
        elif doors:
            _show_share(screen, row.part(44, 0, row.width - 50, row.height), len(doors), state)
        if not doors:
            screen.tiles.append(Tile(cells[0], Icon.TICK, ink=LEAF))


def _show_share(screen: Screen, rect: Rect, count: int, state: State) -> None:
    """While the side is open: how many of the doors that might look would catch it, as a bar."""
    total, bar = WIDTH * len(state.sides), rect.inset(rect.height / 6)
    screen.tiles += [
        Tile(bar, style=Style.FLAT, ink=mixed(LEAF, NIGHT, 0.55)),
        Tile(replace(bar, width=bar.width * count / total), style=Style.FLAT, ink=BAD),
        Tile(bar, text=Message("{count} of {total}", count=count, total=total)),
    ]
