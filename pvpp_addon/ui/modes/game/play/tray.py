"""The tray below the board: the pieces to place, other moves, or a real die's numbers."""

from collections.abc import Sequence
from dataclasses import replace

from bpy.types import Context

from .....games.common.state import Chance
from .....model import Ghost, Message, name_of
from ....core.session import session
from ....play.icons import Icon
from ....play.palette import BRASS, IVORY, LEAF, MIST, SLATE
from ....play.screen import Screen
from ....play.tiles import DieFace, Portrait, Run, Style, Tile, to_scale
from ....play.zones import Rect
from .. import words
from ..snapshot import GameSnapshot
from .cards import grid

_WIDEST = 104.0
_SLOTS, _OR = 40.0, 44.0  # The widths of a need's slots, and of the word between two needs.


def show_tray(screen: Screen, game: GameSnapshot) -> None:
    tray, turn = screen.zones.tray, game.turn
    if game.number is not None:
        _show_steps(screen, game, game.number)
    elif game.is_bots_turn:
        (note,) = tray.inset(26).columns(1, 460)
        screen.tiles.append(Tile(note, text=words.last_move(game), style=Style.CARD))
    elif game.state.chance:
        _show_real_die(screen, game.state.chance)
    elif turn.reach or turn.sides:  # The ghosts in the hall, and the choices, are clicked there.
        waiting = [key for key in turn.pieces if game.state.layout.piece(key).pose is None]
        _show_pieces(screen, game, tray, waiting)
    else:
        parts = tray.columns(2) if turn.pieces and turn.choices else [tray]
        if turn.needs:
            _show_needs(screen, game, parts[0])
        else:
            _show_pieces(screen, game, parts[0], list(turn.pieces))
        cells = parts[-1].columns(len(turn.choices), 2 * _WIDEST, 8)
        for number, (text, rect) in enumerate(zip(turn.choices, cells, strict=True), 1):
            choose = Run("choose_move", {"number": number})
            screen.tiles.append(Tile(rect, None, text, Style.BUTTON, choose, glows=not game.placed))


def _show_needs(screen: Screen, game: GameSnapshot, rect: Rect) -> None:
    """Each way to fill the turn is a card, with a slot for each piece that it takes."""
    needs = game.turn.needs
    count, fixed = sum(len(need.among) for need in needs), len(needs) * (_SLOTS + _OR) - _OR
    pitch = min((rect.width - fixed) / count, _WIDEST)
    left = rect.centre[0] - (fixed + count * pitch) / 2
    for need in needs:
        if need is not needs[0]:
            between = Rect.around(left - _OR / 2, rect.centre[1], _OR - 4)
            screen.tiles.append(Tile(between, text=Message("or"), style=Style.CARD))
        card = replace(rect, left=left, width=_SLOTS + pitch * len(need.among))
        screen.tiles.append(Tile(card, style=Style.CARD))
        done = len(game.placed.keys() & need.among)
        for index, slot in enumerate(grid(card.part(6, 8, 30, card.height - 16), need.count, 30)):
            icon, ink = (Icon.TICK, LEAF) if index < done else (Icon.RING, BRASS)
            screen.tiles.append(Tile(slot, icon, ink=ink))
        pieces = card.part(_SLOTS - 4, 4, card.width - _SLOTS, card.height - 8)
        _show_pieces(screen, game, pieces, need.among)
        left = card.right + _OR


def _show_pieces(screen: Screen, game: GameSnapshot, rect: Rect, ids: Sequence[str]) -> None:
    layout = game.state.layout
    for key, cell in zip(ids, grid(rect, len(ids), _WIDEST + 8), strict=True):
        piece, refusal, cell = layout.piece(key), game.turn.pieces[key], cell.inset(4)
        is_placed, take = key in game.placed, Run("place_piece", {"piece": key})
        tip = refusal or name_of(layout, piece, distinct=True)
        ink, glows = SLATE if refusal or is_placed else IVORY, key in game.to_pick_up
        inside = to_scale(cell.inset(6), piece.size) if isinstance(piece, Ghost) else cell.inset(6)
        screen.tiles += [
            Tile(cell, style=Style.BUTTON, action=take, tip=tip, ink=ink, glows=glows),
            Tile(inside, Portrait(layout, key), opacity=0.35 if refusal else 1),
        ]
        if is_placed or key in game.locked:
            icon, ink = (Icon.TICK, LEAF) if is_placed else (Icon.LOCK, MIST)
            corner = Rect.around(cell.right - 0.2 * cell.width, cell.top + 0.2 * cell.width, 28)
            screen.tiles.append(Tile(corner, icon, ink=ink))


def _show_real_die(screen: Screen, chance: Chance) -> None:
    """Its numbers are folded away, or a child would take them for the thing to click."""
    tray, is_open = screen.zones.tray.inset(16), session.has_real_die
    icon, fold = Icon.CROSS if is_open else Icon.HAND, replace(tray, width=190)
    screen.tiles.append(Tile(fold, icon, Message("A Real Die"), Style.BUTTON, _fold_real_die))
    if is_open:
        card = tray.part(200, 0, tray.width - 200, tray.height)
        screen.tiles.append(Tile(card, style=Style.CARD))
        cells = card.inset(8).columns(len(chance.by_number), 80)
        for number, rect in zip(chance.by_number, cells, strict=True):
            roll = Run("roll_die", {"number": number})
            tip = Message("You rolled {number} on a real die", number=number)
            screen.tiles.append(Tile(rect, DieFace(number), action=roll, tip=tip))


def _fold_real_die(context: Context) -> None:
    session.has_real_die = not session.has_real_die


def _show_steps(screen: Screen, game: GameSnapshot, at: int) -> None:
    steps = (Icon.BACK, Message("Back"), at - 1), (Icon.NEXT, Message("Next"), at + 1)
    for (icon, text, number), rect in zip(
        steps, screen.zones.tray.columns(2, _WIDEST), strict=True
    ):
        show = Run("show_move", {"number": number}) if 0 <= number <= len(game.moves) else None
        screen.tiles.append(Tile(rect, icon, text, Style.BUTTON, show))
