"""The roll-off for who looks: each player's die, over the board and then beside it."""

import math
from collections.abc import Mapping

from ......games.common.state import State
from ......model import WIDTH, Colour
from .....play.icons import Icon
from .....play.palette import BRASS, NIGHT, PLAYERS, mixed
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.tiles import DieFace, Style, Tile
from .....play.zones import GAP, Rect
from ...snapshot import GameSnapshot
from ..cards import by_seat, portrait_of

SECONDS = 2.0  # For which a roll stays on show.

_TUMBLE = 0.7
_WIDTH, _HEIGHT = 150.0, 290.0  # Of each player's part.


def show_roll_off(screen: Screen, game: GameSnapshot, aside: Rect) -> bool:
    """Say whether it lies over the board: from the first roll, until a moment after the last.

    Before that it would hide the last ghost's walk.
    """
    state, last, timeline = game.state, game.last_played, screen.timeline
    dice, key = state.roll_offs[-1], ("roll-off", game.state.game)
    before = last[0] if last and last[0].roll_offs and last[0].chance else None
    is_fresh = before is not None and timeline.lasts(key, SECONDS)
    roller, tumbled = None, 1.0
    if before and is_fresh:
        dice = state.roll_offs[len(before.roll_offs) - 1]  # A tie is seen before it is rolled off.
        roller, tumbled = before.acting.colour, timeline.progress((key, "die"), _TUMBLE)
        screen.sounds[key] = Sound.DIE
    is_over_board = is_fresh or (before is not None and None in dice.values())
    panel = aside
    if is_over_board:
        (x, y), width = screen.zones.board.centre, len(dice) * _WIDTH + GAP
        panel = Rect(x - width / 2, y - _HEIGHT / 2, width, _HEIGHT)
    _show_dice(screen, state, dice, panel, roller, tumbled)
    return is_over_board


def _show_dice(
    screen: Screen,
    state: State,
    dice: Mapping[Colour, int | None],
    panel: Rect,
    roller: Colour | None,
    tumbled: float,
) -> None:
    """The highest gets an eye, and an awaited die glows. A tie's dice stay, faint."""
    screen.tiles.append(Tile(panel, style=Style.CARD))
    is_whole = None not in dice.values() and tumbled == 1
    highest = max(number or 0 for number in dice.values())
    best = [colour for colour in dice if dice[colour] == highest]
    colours = [player.colour for player in by_seat(state) if player.colour in dice]
    margin = panel.height / 24
    parts = panel.inset(margin).columns(len(colours), panel.height / 2, margin)
    for colour, part in zip(colours, parts, strict=True):
        number, ink = dice[colour], PLAYERS[colour]
        is_highest = is_whole and number == highest and len(best) == 1
        is_awaited = number is None and state.acting.colour == colour
        above, below = part.inset(margin).rows(2, gap=margin)
        die = Rect.around(*below.centre, min(below.width, below.height))
        screen.tiles += [
            Tile(part, style=Style.CARD, ink=ink, glows=is_highest or is_awaited),
            Tile(above, portrait_of(state.layout, colour)),
        ]
        if number is None:
            screen.tiles.append(Tile(die.inset(4), style=Style.CARD, ink=mixed(ink, NIGHT, 0.6)))
            if len(state.roll_offs) > 1 and (tied := state.roll_offs[-2][colour]):
                screen.tiles.append(Tile(die, DieFace(tied), opacity=0.3))
        else:
            left = 1 - tumbled if colour == roller else 0
            face = (number - 1 + math.ceil(left * 7)) % WIDTH + 1
            screen.tiles.append(Tile(die, DieFace(face), turn=-500 * left**2))
        if is_highest:
            side = 0.42 * part.width
            badge = Rect.around(part.right - side / 3, part.top + side / 3, side)
            screen.tiles.append(Tile(badge, Icon.EYE, style=Style.CARD, ink=BRASS))
