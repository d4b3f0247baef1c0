"""What to do now: the caption, the main button, and the buttons that go back."""

from .....model import Message
from ....core.session import session
from ....play.icons import Icon
from ....play.palette import IVORY, LEAF, PLAYERS, ROSE
from ....play.screen import Screen
from ....play.tiles import DieFace, Run, Style, Tile
from .. import words
from ..bots import is_waiting
from ..snapshot import GameSnapshot
from ..turns import UNSETTLED


def show_caption(screen: Screen, game: GameSnapshot) -> None:
    player = game.state.to_play if game.number is None else None
    if game.problem and not session.held:
        screen.caption(game.problem.message, ROSE)
    else:
        step = words.next_step(game) if game.placed and not session.held else None
        screen.caption(step or words.headline(game), PLAYERS[player.colour] if player else None)


def show_buttons(screen: Screen, game: GameSnapshot) -> None:
    screen.tiles.append(_main_button(screen, game))
    put_back = screen.zones.aside.columns(2)[1]
    show_take_back(screen)
    text = Message("Put Back")
    screen.tiles.append(
        Tile(put_back, Icon.BACK, text, Style.BUTTON, Run("put_back"), text_size=15)
    )


def show_take_back(screen: Screen) -> None:
    rect, text = screen.zones.aside.columns(2)[0], Message("Take Back")
    screen.tiles.append(Tile(rect, Icon.UNDO, text, Style.BUTTON, Run("take_back"), text_size=15))


def _main_button(screen: Screen, game: GameSnapshot) -> Tile:
    """It glows when it is the thing to do. Passing is pale, and confirming a move is green."""
    rect, turn, main = screen.zones.main, game.turn, Style.MAIN
    if session.held and turn.button:
        return Tile(rect, Icon.TICK, Message("End Turn"), main)
    if game.problem and game.problem.rule in UNSETTLED:
        return Tile(rect, Icon.SET_DOWN, Message("Set Down"), main, Run("settle_turn"), glows=True)
    if game.problem:
        return Tile(rect, Icon.BACK, Message("Put Back"), main, Run("put_back"), glows=True)
    if game.number is not None:
        return Tile(rect, Icon.NEXT, Message("Continue"), main, Run("continue_game"), glows=True)
    if game.is_bots_turn:
        if is_waiting(game):
            text = Message("Let the Bot Play")
            return Tile(rect, Icon.BOT, text, main, Run("play_bot"), glows=True)
        return Tile(rect, Icon.BOT, Message("Thinking…"), main)
    if game.state.chance:
        return Tile(rect, DieFace(5), Message("Roll the Die"), main, Run("roll_die"), glows=True)
    if turn.sides:
        return Tile(rect, Icon.EYE, Message("Choose a Side"), main, tip=game.state.prompt)
    if not game.can_end_turn:
        tip = turn.missing or game.state.prompt
        return Tile(rect, Icon.TICK, turn.button or Message("End Turn"), main, tip=tip)
    if game.placed:
        return Tile(rect, Icon.TICK, turn.button, main, Run("end_turn"), ink=LEAF, glows=True)
    is_all_there_is = not (game.to_pick_up or turn.choices)
    return Tile(
        rect, Icon.SKIP, turn.button, main, Run("end_turn"), ink=IVORY, glows=is_all_there_is
    )
