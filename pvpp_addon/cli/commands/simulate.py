"""Let bots play each other, and count their wins.

Each game has its own shuffled hall, and the seats rotate from one game to the next.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...formats.pvpp.writer import write
from ...games.match import colour_of, match_game, play_out
from ...games.rule_sets import DEFAULT_RULES, HOUSE_RULES, RULE_SETS, rule_set
from ...model import Message, Progress, Work, finish
from .. import status
from ..console import Console, Printable
from ..options import add_seed, whole_number

_MOST_GAMES = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        metavar="A,B",
        required=True,
        help=f"two to four of {', '.join(rule_set(DEFAULT_RULES).bots)}, with commas between them",
    )
    parser.add_argument(
        "--games",
        metavar="N",
        type=whole_number(1, _MOST_GAMES),
        default=10,
        help="how many games to play (default: 10)",
    )
    parser.add_argument(
        "--rules",
        type=str.lower,
        choices=list(RULE_SETS),
        default=DEFAULT_RULES,
        help=f"the rule set to play (default: {DEFAULT_RULES})",
    )
    parser.add_argument(
        "--deck", metavar="FILE", type=Path, help="a deck of your own, for rules that have cards"
    )
    for key, rule in HOUSE_RULES.items():
        parser.add_argument(
            f"--{key.replace('_', '-')}",
            action="store_true",
            help=f"our own rule: {str(rule.description).lower()}",
        )
    add_seed(parser)
    parser.add_argument("--save", metavar="DIR", type=Path, help="write each game into this folder")


def run(arguments: Namespace, console: Console) -> int:
    names = [name.strip().lower() for name in arguments.bots.split(",")]
    wins = console.finish(_match(names, arguments))
    console.result({"wins": wins}, _lines(names, wins, arguments.games))
    return status.DONE


def _match(names: Sequence[str], arguments: Namespace) -> Work[list[int]]:
    games, folder, wins = arguments.games, arguments.save, [0] * len(names)
    house_rules = [key for key in HOUSE_RULES if getattr(arguments, key)]
    for number in range(games):
        doing = Message("Game {number} of {count}", number=number + 1, count=games)
        yield Progress(doing, number / games)
        document = match_game(
            names, arguments.seed, number, arguments.rules, arguments.deck, house_rules
        )
        end = finish(play_out(document))
        wins = [won + (end.winners == (colour_of(bot),)) for bot, won in enumerate(wins)]
        if folder:
            write(end.saved_in(document), folder / f"game-{number + 1:0{len(str(games))}}.pvpp")
    return wins


def _lines(names: Sequence[str], wins: Sequence[int], games: int) -> Iterator[Printable]:
    for bot, (name, won) in enumerate(zip(names, wins, strict=True)):
        yield Message(
            "{bot} ({player}) won {wins} of {games}",
            bot=name,
            player=colour_of(bot).label,
            wins=won,
            games=games,
        )
    if shared := games - sum(wins):
        yield Message("Shared wins: {count}", count=shared)
