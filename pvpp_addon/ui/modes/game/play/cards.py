"""The cards beside the board: the players on the left, the round and the box on the right."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .....games.common import young_child
from .....games.common.state import Activity, State
from .....model import Colour, Layout, Message, Player, Side, name_of
from ....play.icons import Icon
from ....play.palette import BRASS, IVORY, MIST, NIGHT, PLAYERS, SLATE, legible_on, mixed
from ....play.screen import Screen
from ....play.tiles import Portrait, Style, Tile, to_scale
from ....play.zones import GAP, Rect
from .. import words
from .race.card import card_tiles

#: Where the right column's cards end, from its top. Coach's has the rest.
ROUND_END, BOX_END = 146.0, 290.0

_PLAYER_HEIGHT, _STEP_BACK = 140.0, 26.0
_ACTIVITIES = {Activity.FURNITURE: Icon.CHAIR, Activity.GHOSTS: Icon.GHOST, Activity.LOOK: Icon.EYE}


def show_players(screen: Screen, state: State, wins: Mapping[Colour, int]) -> None:
    """The player to play, or a winner, has a card that is wider, lit, and marked by an icon."""
    for player, rect in zip(by_seat(state), player_rects(screen, state), strict=True):
        _show_player(screen, state, player, rect, wins.get(player.colour, 0))


def player_rects(screen: Screen, state: State) -> list[Rect]:
    return screen.zones.left.rows(len(state.players), _PLAYER_HEIGHT)


def _show_player(screen: Screen, state: State, player: Player, rect: Rect, wins: int) -> None:
    colour, is_to_play = player.colour, player == state.to_play
    stands_out, score = is_to_play or colour in state.winners, state.scores[colour]
    card = rect if stands_out else replace(rect, width=rect.width - _STEP_BACK)
    ground = PLAYERS[colour] if stands_out else None
    ink, name = legible_on(ground) if ground else IVORY, words.player_name(player)
    screen.tiles += [
        Tile(card, style=Style.CARD, ink=ground, glows=stands_out, tip=state.standing),
        Tile(rect.part(10, 10, 76, 88), style=Style.CARD, ink=IVORY),
        Tile(rect.part(14, 14, 68, 80), portrait_of(state.layout, colour)),
        Tile(rect.part(92, 12, 26, 26), kind_of(player), ink=ink, tip=name),
        Tile(rect.part(120, 10, 74, 30), text=colour.label, ink=ink, text_size=20),
        Tile(rect.part(96, 42, 92, 58), text=number(score), ink=ink, text_size=44),
    ]
    well = card.part(10, 104, card.width - 20, 28)
    screen.tiles.append(Tile(well, style=Style.CARD, ink=mixed(ground or SLATE, NIGHT, 0.5)))
    if state.cards and state.to_play:
        screen.tiles += card_tiles(well.inset(-3), state.cards[colour], state.layout)
    elif state.to_play:
        screen.tiles += [Tile(mark, Icon.GHOST) for mark in grid(well.inset(3), score, 24)]
    else:
        screen.tiles.append(
            Tile(
                well.inset(3),
                Icon.STAR if state.cards else Icon.GHOST,
                state.score_label,
                text_size=15,
            )
        )
    if stands_out:
        icon = Icon.PLAY if is_to_play else Icon.CROWN
        screen.tiles.append(Tile(rect.part(rect.width - 40, 54, 32, 32), icon, ink=ink))
    if wins:
        badge, tip = rect.part(4, 76, 52, 26), Message("Games won: {count}", count=wins)
        screen.tiles.append(Tile(badge, Icon.CROWN, number(wins), Style.CARD, tip=tip, ink=BRASS))


def right_column(screen: Screen) -> Rect:
    """Where the right cards go. Like the players', they stand back from the doors' arrows."""
    zone = screen.zones.right
    return zone.part(_STEP_BACK, 0, zone.width - _STEP_BACK, zone.height)


def show_round(screen: Screen, state: State) -> None:
    card = replace(right_column(screen), height=ROUND_END)
    screen.tiles.append(Tile(card, style=Style.CARD, tip=words.round_of(state)))
    inside = card.inset(10)
    for count, pip in enumerate(replace(inside, height=28).columns(state.rounds, 28, 8), 1):
        icon, ink = (Icon.DOT, BRASS) if count <= state.round else (Icon.RING, MIST)
        screen.tiles.append(Tile(pip.inset(0 if count == state.round else 4), icon, ink=ink))
    steps = inside.part(0, 36, inside.width, 60).columns(len(state.activities), 60)
    for activity, rect in zip(state.activities, steps, strict=True):
        if activity is state.activity:
            screen.tiles.append(Tile(rect, _ACTIVITIES[activity], style=Style.CARD, ink=IVORY))
        else:
            screen.tiles.append(Tile(rect.inset(15), _ACTIVITIES[activity], ink=MIST))
    screen.tiles.append(Tile(inside.part(0, 102, inside.width, 26), text=state.phase_label))


def box_rect(screen: Screen) -> Rect:
    zone = right_column(screen)
    return zone.part(0, ROUND_END + GAP, zone.width, BOX_END - ROUND_END - GAP)


def show_box(screen: Screen, state: State) -> None:
    card = box_rect(screen)
    screen.tiles += [
        Tile(card, style=Style.CARD),
        Tile(card.part(33, 6, 132, 26), Icon.BOX, Message("The box"), ink=MIST, text_size=16),
    ]
    show_ghosts(
        screen, card.part(8, 36, card.width - 16, card.height - 44), state.layout, state.boxed
    )


def show_ghosts(screen: Screen, rect: Rect, layout: Layout, ids: Sequence[str]) -> None:
    ghosts = [ghost for ghost in layout.ghosts if ghost.id in ids]
    for ghost, cell in zip(ghosts, grid(rect, len(ghosts), 60), strict=True):
        name = name_of(layout, ghost, distinct=True)
        screen.tiles.append(Tile(to_scale(cell, ghost.size), Portrait(layout, ghost.id), tip=name))


def grid(rect: Rect, count: int, largest: float) -> list[Rect]:
    """That many squares in centred rows, as large as fit."""

    def side(rows: int) -> float:
        return min(rect.width / math.ceil(count / rows), rect.height / rows, largest)

    if count <= 0:
        return []
    rows = max(range(1, count + 1), key=side)
    across, (x, y) = math.ceil(count / rows), rect.centre
    first = x - (across - 1) / 2 * side(rows), y - (rows - 1) / 2 * side(rows)
    places = (divmod(index, across) for index in range(count))
    return [
        Rect.around(first[0] + column * side(rows), first[1] + row * side(rows), side(rows))
        for row, column in places
    ]


def by_seat(state: State) -> list[Player]:
    """The players clockwise from the south, so that a card stays put when the lead passes on."""
    return sorted(state.players, key=lambda player: list(Side).index(player.side))


def portrait_of(layout: Layout, colour: Colour) -> Portrait:
    return Portrait(layout, next(ghost.id for ghost in layout.ghosts if ghost.colour == colour))


def kind_of(player: Player) -> Icon:
    if player.bot:
        return Icon.BOT
    return Icon.CHILD if player.lenient >= young_child.LENIENT else Icon.PERSON


def number(value: int) -> Message:
    return Message("{number}", number=value)
