"""The bots. Each has one way to move furniture, where None passes, and one to hide ghosts."""

from collections.abc import Callable
from random import Random

from ....model import Colour, Move, Placement, Work
from ...common.rule_set import Bot
from ..moves import Hide, MoveFurniture, Pass, Phase
from ..state import BonusState
from . import easy, random_bot, strong_hiding, strong_moving


def bot_of(
    move: Callable[[BonusState, Colour, Random], Work[Placement | None]],
    hide: Callable[[BonusState, Colour, Random], Work[tuple[Placement, ...]]],
) -> Bot:
    def bot(state: BonusState, rng: Random) -> Work[Move]:
        colour = state.acting.colour
        if state.phase is Phase.GHOSTS:
            return Hide(colour, (yield from hide(state, colour, rng)))
        placement = yield from move(state, colour, rng)
        return MoveFurniture(colour, placement) if placement else Pass(colour)

    return bot


_EASY, _STRONG = bot_of(easy.move, easy.hide), bot_of(strong_moving.move, strong_hiding.hide)


def _medium(state: BonusState, rng: Random) -> Work[Move]:
    """Plays each turn as `easy` or as `strong`, at the toss of a coin."""
    return rng.choice((_EASY, _STRONG))(state, rng)


BOTS: dict[str, Bot] = {
    "random": bot_of(random_bot.move, random_bot.hide),
    "easy": _EASY,
    "medium": _medium,
    "strong": _STRONG,
}
