"""A bot's move that leaves the hall as it was. With nothing to glide, it would go unnoticed."""

import math
from dataclasses import replace

from ....play.icons import Icon
from ....play.palette import PLAYERS
from ....play.screen import Screen
from ....play.sounds import Sound
from ....play.tiles import Style, Tile
from .. import words
from ..snapshot import GameSnapshot

SECONDS = 1.5

_SWELL = 14.0


def show_pass(screen: Screen, game: GameSnapshot) -> None:
    """For a moment, the caption says what the bot did in place of what comes next."""
    if game.number is not None or game.last_played is None or game.changed:
        return
    before, move = game.last_played
    if not before.acting.bot or before.peek(move) or before.layout != game.state.layout:
        return
    key, zone = ("pass", game.state.game), screen.zones.caption
    if screen.timeline.lasts(key, SECONDS):
        swell = _SWELL * math.sin(math.pi * min(3 * screen.timeline.progress(key, SECONDS), 1))
        rect, ink = replace(zone, height=zone.height + swell), PLAYERS[before.acting.colour]
        screen.tiles = [tile for tile in screen.tiles if tile.rect != zone]
        screen.tiles.append(Tile(rect, Icon.SKIP, words.last_move(game), Style.CARD, ink=ink))
        screen.sounds[key] = Sound.SLIDE
