"""A bot's turn, and whole games between bots."""

from collections.abc import Collection, Sequence
from random import Random

from ..formats.disk.errors import AnyPath
from ..model import Colour, Document, Message, Move, Player, PvppError, Side, Work
from ..rules.shuffling import shuffled
from .common.seating import check_count
from .common.state import State
from .replay import new_game, state_of
from .rule_sets import DEFAULT_RULES, rule_set

_SEEDS = 1_000_000


def think(state: State) -> Work[Move]:
    """The move of the bot whose turn it is. The same state always gives the same move."""
    if state.to_play is None or state.to_play.bot is None:
        raise PvppError(Message("It is not a bot's turn"))
    bot = rule_set(state.game.rules).bot(state.to_play.bot)
    if state.chance:
        return state.chance.seeded
    return (yield from bot(state, Random(f"bot {state.game.seed} {len(state.game.moves)}")))


def colour_of(entrant: int) -> Colour:
    """The colour of a match's bot, which it keeps whichever seat it has."""
    return list(Colour)[entrant]


def match_game(
    names: Sequence[str],
    seed: int,
    number: int,
    rules: str = DEFAULT_RULES,
    deck: AnyPath | None = None,
    house_rules: Collection[str] = (),
) -> Document:
    """Game `number` of a match, counted from 0, on its own shuffled hall. Seats rotate."""
    count = len(names)
    check_count(count)
    sides = list(Side)[:: len(Side) // count]
    entrants = [(number + seat) % count for seat in range(count)]
    players = [Player(colour_of(e), sides[seat], names[e]) for seat, e in enumerate(entrants)]
    game_seed = Random(f"match {seed} {number}").randrange(_SEEDS)
    return new_game(
        shuffled(game_seed), players, game_seed, rules=rules, deck=deck, house_rules=house_rules
    )


def play_out(document: Document) -> Work[State]:
    """Plays a game between bots to its end, and returns the last state."""
    state = state_of(document)
    while state.to_play:
        state = state.after((yield from think(state)))
    return state
