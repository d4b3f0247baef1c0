"""The end of a game: who won, its looks once more, the games won so far, and Play Again."""

import math
from collections.abc import Mapping
from dataclasses import replace

from .....games.common.state import RecordedLook, State
from .....games.replay import played
from .....model import Colour, Message
from ....play.confetti import confetti
from ....play.icons import Icon
from ....play.palette import BRASS, LEAF, PLAYERS
from ....play.screen import Screen
from ....play.stage import Peek, Stage
from ....play.tiles import DieFace, Run, Style, Tile
from ....play.zones import GAP, Rect
from .. import words
from ..snapshot import GameSnapshot
from .buttons import show_take_back
from .cards import by_seat, grid, portrait_of, show_ghosts, show_players

_PAUSE = 1.5  # Seconds.
_TALLY_WIDTH = 200.0  # For each player.
_STRIP = 60.0  # Below a look: its die, and who was caught.


def show_ending(screen: Screen, game: GameSnapshot, wins: Mapping[Colour, int]) -> None:
    state, zones = game.state, screen.zones
    screen.stage, screen.view = Stage(state.layout), None  # Nothing need fly behind the sheet.
    screen.tiles.append(Tile(zones.whole, style=Style.SHEET))
    ink = PLAYERS[state.winners[0]] if len(state.winners) == 1 else BRASS
    screen.tiles.append(Tile(zones.caption, None, state.prompt, Style.CARD, ink=ink, text_size=30))
    show_players(screen, state, {})
    _show_winners(screen, state)
    _show_looks(screen, game)
    _show_wins(screen, state, wins)
    show_take_back(screen)
    others, text = zones.aside.columns(2)[1], Message("New Game…")
    screen.tiles.append(
        Tile(others, Icon.PERSON, text, Style.BUTTON, Run("new_game"), text_size=15)
    )
    # It has the place of Continue, and one click too many would skip the ending.
    is_ready = screen.timeline.progress(("ending", state.game), _PAUSE) == 1
    again = Run("play_again") if is_ready else None
    screen.main_button(Icon.AGAIN, Message("Play Again"), again, glows=True)


def celebrate(screen: Screen, game: GameSnapshot) -> None:
    """From the ending's first frame on. Coming back to it from a look starts nothing anew."""
    key = "won", game.states[-1].game
    if game.number is None or key in screen.timeline.earlier:
        screen.timeline.keep(key)
        confetti(screen, key)


def _show_winners(screen: Screen, state: State) -> None:
    zone = screen.zones.right
    podium = replace(zone, top=zone.top + max(zone.height - 340 * len(state.winners), 0) / 2)
    for colour, rect in zip(state.winners, podium.rows(len(state.winners), 328), strict=True):
        crown = 0.28 * rect.height
        below = rect.part(0, crown, rect.width, rect.height - crown)
        screen.tiles += [
            Tile(below, portrait_of(state.layout, colour)),
            Tile(rect.part(0, 0.2 * crown, rect.width, crown), Icon.CROWN, ink=BRASS, turn=-8),
        ]


def _show_looks(screen: Screen, game: GameSnapshot) -> None:
    moves = enumerate(played(game.document), 1)
    looks = [(count, state, look) for count, (state, move) in moves if (look := state.peek(move))]
    across = math.ceil(math.sqrt(len(looks))) or 1
    rows = screen.zones.board.rows(math.ceil(len(looks) / across))
    cells = [cell for row in rows for cell in row.columns(across)]
    for (count, state, look), rect in zip(looks, cells, strict=False):
        show = Run("show_move", {"number": count})
        screen.tiles.append(Tile(rect, style=Style.BUTTON, action=show, tip=words.outcome(look)))
        _show_look(screen, rect.inset(8), state, look)


def _show_look(screen: Screen, rect: Rect, before: State, look: RecordedLook) -> None:
    picture = replace(rect, height=rect.height - _STRIP)
    strip = rect.part(0, picture.height + 6, rect.width, _STRIP - 10)
    caught = strip.part(56, 0, strip.width - 56, strip.height)
    screen.tiles += [
        Tile(picture, Peek(Stage(before.layout), look.door)),
        Tile(replace(strip, width=50), DieFace(look.door.number)),
    ]
    first = len(screen.tiles)
    show_ghosts(screen, caught, before.layout, look.caught)
    screen.tiles[first:] = [
        replace(tile, tip=None) for tile in screen.tiles[first:]
    ]  # Click through.
    if not look.caught:
        screen.tiles.append(Tile(caught.inset(8), Icon.TICK, Message("Nobody is caught"), ink=LEAF))


def _show_wins(screen: Screen, state: State, wins: Mapping[Colour, int]) -> None:
    """One card, with a crown for each game that a player has won, since the last New Game."""
    (card,) = screen.zones.tray.columns(1, _TALLY_WIDTH * len(state.players))
    (heading,) = card.part(0, 6, card.width, 28).columns(1, 210)
    screen.tiles += [
        Tile(card, style=Style.CARD),
        Tile(heading, Icon.CROWN, Message("Games won so far"), ink=BRASS),
    ]
    cells = card.part(GAP, 40, card.width - 2 * GAP, card.height - 48).columns(len(state.players))
    for player, cell in zip(by_seat(state), cells, strict=True):
        count, (middle, _) = wins.get(player.colour, 0), cell.centre
        name = Message("{player} {points}", player=player.colour.label, points=count)
        left = middle - cell.left - 76
        screen.tiles += [
            Tile(cell.part(left, 0, 44, cell.height), portrait_of(state.layout, player.colour)),
            Tile(cell.part(left + 46, 0, 106, 32), text=name, text_size=22),
            *(
                Tile(place, Icon.CROWN, ink=BRASS)
                for place in grid(cell.part(left + 46, 32, 106, cell.height - 32), count, 30)
            ),
        ]
