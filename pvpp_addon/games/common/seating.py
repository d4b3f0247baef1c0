"""Who plays, and in which order."""

from collections.abc import Sequence
from dataclasses import replace

from ...model import Layout, Message, Player, Side, ghosts_of
from ...rules.problem import Rule, RuleError
from ...shapes.catalogue import body_of

FEWEST_PLAYERS = 2
MOST_PLAYERS = 4


def seated(players: Sequence[Player]) -> tuple[Player, ...]:
    """The players, clockwise from the first one listed. A set-up that can't be played raises."""
    check_count(len(players))
    if refusal := _refusal(players):
        raise RuleError(Rule.SET_UP, refusal)
    sides = [players[0].side.clockwise(steps) for steps in range(len(Side))]
    return tuple(sorted(players, key=lambda player: sides.index(player.side)))


def with_their_ghosts(opening: Layout, players: Sequence[Player]) -> Layout:
    """An opening's furniture, and each player's seven ghosts in reserve."""
    ghosts = tuple(ghost for player in players for ghost in ghosts_of(player.colour))
    furniture = tuple(p if body_of(opening, p) else p.at(None) for p in opening.furniture)
    if clash := {piece.id for piece in furniture} & {ghost.id for ghost in ghosts}:
        message = Message("Furniture has a ghost's id, “{id}”: give it another", id=min(clash))
        raise RuleError(Rule.SET_UP, message, min(clash))
    return replace(opening, furniture=furniture, ghosts=ghosts)


def check_count(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise RuleError(
            Rule.SET_UP, Message("A game takes 2 to 4 players, not {count}", count=count)
        )


def _refusal(players: Sequence[Player]) -> Message | None:
    if len({player.colour for player in players}) < len(players):
        return Message("Two players have the same colour: give each their own")
    if len({player.side for player in players}) < len(players):
        return Message("Two players sit at the same side: give each their own")
    if not all(0 <= player.lenient <= 1 for player in players):
        return Message("The lenient option is a share of a ghost, from 0 to 1")
    return None
