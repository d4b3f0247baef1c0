"""Whole games between bots."""

from collections.abc import Mapping, Sequence
from random import Random

from ..model.document import Document
from ..model.game import Player
from ..model.hall import Side
from ..model.pieces import Colour
from ..model.progress import Work
from ..rules.game import new_game, play, state_of
from ..rules.seating import check_count
from ..rules.shuffling import shuffled
from ..rules.state import State
from .bot import Bot
from .roster import BOTS, think

_SEEDS = 1_000_000


def colour_of(entrant: int) -> Colour:
    """Each bot of a match keeps its colour, whichever seat it has."""
    return list(Colour)[entrant]


def match_game(names: Sequence[str], seed: int, number: int) -> Document:
    """Game `number` of a match, counted from 0, on its own shuffled hall. Seats rotate."""
    count = len(names)
    check_count(count)
    sides = list(Side)[:: len(Side) // count]
    entrants = [(number + seat) % count for seat in range(count)]
    players = [Player(colour_of(e), sides[seat], names[e]) for seat, e in enumerate(entrants)]
    game_seed = Random(f"match {seed} {number}").randrange(_SEEDS)
    return new_game(shuffled(game_seed), players, game_seed)


def play_out(document: Document, bots: Mapping[str, Bot] = BOTS) -> Work[State]:
    """The end of a game that only bots play."""
    state = state_of(document)
    while state.to_play:
        state = play(state, (yield from think(state, bots)))
    return state
