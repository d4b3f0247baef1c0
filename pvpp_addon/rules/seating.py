"""Who plays, and in which order."""

from collections.abc import Sequence

from ..model.game import Player
from ..model.hall import Side
from ..model.message import Message
from .problem import Rule, refusal

FEWEST_PLAYERS = 2
MOST_PLAYERS = 4


def seated(players: Sequence[Player]) -> tuple[Player, ...]:
    """The players clockwise from the first one listed, once they are known to make a table."""
    check_count(len(players))
    if message := _fault(players):
        raise refusal(Rule.SET_UP, message)
    sides = [players[0].side.clockwise(steps) for steps in range(len(Side))]
    return tuple(sorted(players, key=lambda player: sides.index(player.side)))


def check_count(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise refusal(Rule.SET_UP, Message("A game takes 2 to 4 players, not {count}", count=count))


def _fault(players: Sequence[Player]) -> Message | None:
    if len({player.colour for player in players}) < len(players):
        return Message("Two players have the same colour: give each their own")
    if len({player.side for player in players}) < len(players):
        return Message("Two players sit at the same side: give each their own")
    if not all(0 <= player.lenient <= 1 for player in players):
        return Message("The lenient option is a share of a ghost, from 0 to 1")
    return None
