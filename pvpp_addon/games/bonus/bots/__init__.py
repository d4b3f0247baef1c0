"""The bots. Each has one way to move furniture, where None passes, and one to hide ghosts.

Apart from `random`, they are one player with more or less `Skill`.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from ....model import Colour, Move, Placement, Work
from ...common.rule_set import Bot
from ..moves import Hide, MoveFurniture, Pass, Phase
from ..state import BonusState
from . import hiding, moving, random_bot, skill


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


def skilled(its_skill: skill.Skill) -> Bot:
    return bot_of(partial(moving.move, its_skill), partial(hiding.hide, its_skill))


BOTS: dict[str, Bot] = {
    "random": bot_of(random_bot.move, random_bot.hide),
    "easy": skilled(skill.EASY),
    "medium": skilled(skill.MEDIUM),
    "strong": skilled(skill.STRONG),
}
