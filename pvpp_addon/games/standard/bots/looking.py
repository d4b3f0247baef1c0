"""How a bot chooses the side to look from."""

from random import Random

from ....model import WIDTH, Side
from ...common.look import catching_doors
from .outlook import Outlook


def side(outlook: Outlook, rng: Random) -> Side:
    """The side that spares its own ghosts most. A bot that hunts counts its rivals' losses too."""
    state, colour = outlook.state, outlook.state.acting.colour
    ghosts = [ghost for ghost in state.hidden if outlook.skill.hunts or ghost.colour == colour]
    losses = dict.fromkeys(rng.sample(state.sides, len(state.sides)), 0.0)
    if outlook.skill.hunts:
        rival = -1 / (len(state.players) - 1)
        for ghost, doors in zip(ghosts, catching_doors(state, ghosts).values(), strict=True):
            stake = outlook.stake(ghost) * (1 if ghost.colour == colour else rival)
            for door in doors:
                losses[door.side] += stake / WIDTH
    elif ghosts:
        seen = (1 - outlook.by_side(outlook.hidden(ghosts))) @ list(map(outlook.stake, ghosts))
        losses.update(zip(state.sides, seen.tolist(), strict=True))
    return min(losses, key=lambda each: round(losses[each], 9))
