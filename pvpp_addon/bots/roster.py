"""The bots by name, and a bot's turn."""

from collections.abc import Mapping
from random import Random

from ..model.game import Hide, Move, MoveFurniture, Pass, Roll
from ..model.message import Message, PvppError
from ..model.progress import Work
from ..rules.look import die
from ..rules.state import Phase, State
from . import easy, haphazard, strong_hiding, strong_moving
from .bot import Bot

BOTS: Mapping[str, Bot] = {
    "random": Bot(haphazard.move, haphazard.hide),
    "easy": Bot(easy.move, easy.hide),
    "strong": Bot(strong_moving.move, strong_hiding.hide),
}


def think(state: State, bots: Mapping[str, Bot] = BOTS) -> Work[Move]:
    """The move of the bot whose turn it is. The same state always gives the same move."""
    player = state.to_play
    if player is None or player.bot is None:
        raise PvppError(Message("It is not a bot's turn"))
    bot = bot_named(player.bot, bots)
    chance = Random(f"bot {state.game.seed} {len(state.game.moves)}")
    if state.phase is Phase.FURNITURE:
        placement = yield from bot.move(state, player.colour, chance)
        return MoveFurniture(player.colour, placement) if placement else Pass(player.colour)
    if state.phase is Phase.GHOSTS:
        return Hide(player.colour, (yield from bot.hide(state, player.colour, chance)))
    return Roll(player.colour, die(state))


def bot_named(name: str, bots: Mapping[str, Bot] = BOTS) -> Bot:
    if name not in bots:
        raise PvppError(
            Message("There is no bot “{name}”: choose from {bots}", name=name, bots=tuple(bots))
        )
    return bots[name]
