"""The round's cards: dealt over the board, and then the one in play beside it."""

from dataclasses import replace

import numpy as np

from ......games.common.state import Activity
from .....play.palette import PLAYERS, legible_on
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.tiles import Run, Style, Tile
from .....play.timeline import eased
from .....play.zones import Rect
from ...snapshot import GameSnapshot
from ..cards import by_seat, grid, player_rects, right_column
from .card import card_tiles

SECONDS = 2.6

# As shares of the deal: when the cards have all arrived, and when they leave for their players.
_ARRIVED, _LEAVING = 0.2, 0.78
_LARGEST, _SHAPE, _CAVEAT_HEIGHT = 320.0, 0.6, 84.0


def show_card_in_play(screen: Screen, game: GameSnapshot, rect: Rect) -> None:
    """The card of the player to play. Its furniture can be clicked, like the piece itself."""
    state = game.state
    if state.to_play is None:
        return
    colour = state.to_play.colour
    lit = game.to_pick_up if state.activity is Activity.FURNITURE else ()
    screen.tiles.append(Tile(rect, style=Style.CARD, ink=PLAYERS[colour]))
    card = state.cards[colour]
    for tile in card_tiles(rect.inset(7), card, state.layout, game.turn.steps_left, lit):
        key = getattr(tile.picture, "piece", None)
        take = Run("place_piece", {"piece": key}) if key in lit else None
        screen.tiles.append(replace(tile, action=take, tip=state.prompt) if take else tile)


def show_caveats(screen: Screen, game: GameSnapshot) -> None:
    """Small print at the foot of the right column. Coach may need that room, and comes first."""
    zone, state = right_column(screen), game.state
    notes = (state.aim, *state.caveats) if state.round == 1 else (state.aim,)
    for count, caveat in enumerate(filter(None, notes), 1):
        rect = zone.part(0, zone.height - count * _CAVEAT_HEIGHT, zone.width, _CAVEAT_HEIGHT - 4)
        screen.tiles.append(Tile(rect, style=Style.CARD, tip=caveat))
        screen.tiles.append(Tile(rect.inset(6), text=caveat, text_size=15))


def show_deal(screen: Screen, game: GameSnapshot) -> None:
    """As a round begins, its cards spread out over the board, and then go to their players."""
    state, earlier = game.state, game.states[-2:-1]
    is_new_round = not earlier or earlier[0].round != state.round
    if not state.cards or not is_new_round or game.number is not None or screen.view:
        return
    key, board = ("deal", state.game), screen.zones.board
    if (share := screen.timeline.progress(key, SECONDS)) == 1:
        return
    screen.sounds[key] = Sound.SLIDE
    spread, gone = min(share / _ARRIVED, 1), max((share - _LEAVING) / (1 - _LEAVING), 0)
    places, homes = grid(board, len(state.players), _LARGEST), player_rects(screen, state)
    for player, place, home in zip(by_seat(state), places, homes, strict=True):
        x, y = _between(_between(board.centre, place.centre, spread), home.centre, gone)
        width = (place.width - 24) * (0.5 + 0.5 * eased(spread)) * (1 - 0.5 * eased(gone))
        rect = Rect(x - width / 2, y - _SHAPE * width / 2, width, _SHAPE * width)
        ink, band = PLAYERS[player.colour], 0.12 * width
        name = replace(rect, top=rect.top - band, height=band)
        tiles = [
            Tile(replace(name, height=band + rect.height).inset(-7), style=Style.CARD, ink=ink),
            Tile(name, text=player.colour.label, ink=legible_on(ink), text_size=24),
            *card_tiles(rect, state.cards[player.colour], state.layout),
        ]
        screen.tiles += [replace(t, opacity=min(4 * (1 - gone), 1), tip=None) for t in tiles]


def _between(
    start: tuple[float, float], end: tuple[float, float], share: float
) -> tuple[float, float]:
    x, y = np.add(start, np.subtract(end, start) * eased(share)).tolist()
    return x, y
