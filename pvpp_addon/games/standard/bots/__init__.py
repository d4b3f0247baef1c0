"""The bots. Apart from `random`, they are one player with more or less `Skill`."""

from dataclasses import replace
from random import Random

from ....bots.thinking import thinking
from ....model import Move, Work
from ...common.rule_set import Bot
from ..moves import ChooseSide, MoveFurniture, Pass, Phase, Walk
from ..state import StandardState
from . import looking, moving, random_bot, skill, walking
from .outlook import Outlook


def bot_of(its_skill: skill.Skill) -> Bot:
    def bot(state: StandardState, rng: Random) -> Work[Move]:
        colour, outlook = state.acting.colour, Outlook(_as_seen(state), its_skill)
        yield thinking(colour, 0.0)
        if state.phase is Phase.LOOK:
            return ChooseSide(colour, looking.side(outlook, rng))
        if state.phase is Phase.GHOSTS:
            return Walk(colour, (yield from walking.routes(outlook, colour, state.steps, rng)))
        placement = yield from moving.move(outlook, rng)
        return MoveFurniture(colour, placement) if placement else Pass(colour)

    return bot


def _as_seen(state: StandardState) -> StandardState:
    """The state without what no player knows: the die's seed, and the cards yet to be drawn."""
    deck = replace(state.deck, cards=state.drawn)
    return replace(state, game=replace(state.game, seed=0, options=deck))


BOTS: dict[str, Bot] = {
    "random": random_bot.play,
    "easy": bot_of(skill.EASY),
    "medium": bot_of(skill.MEDIUM),
    "strong": bot_of(skill.STRONG),
}
