"""The Standard rules by bot play: the ladder of bots, what a move costs, and how the deck plays.

python -m tests.benchmarks.bench_standard [ladder | cost | deck] [GAMES] [DECK_FILE]
"""

import math
import statistics
import sys
import time
from collections import Counter

from pvpp_addon.games.match import colour_of, match_game, play_out, think
from pvpp_addon.games.replay import state_of
from pvpp_addon.games.standard.moves import MoveFurniture, Pass, Roll
from pvpp_addon.model import finish
from pvpp_addon.rules.placement import upright
from tests.benchmarks.bench_bots import SEED, all_door_check

LADDER = (("easy", "random"), ("medium", "easy"), ("strong", "medium"), ("strong", "random"))
# A bot, how many of it play, and how many games.
TABLES = (("medium", 2, 450), ("medium", 3, 600), ("medium", 4, 600))


def played(names, games, deck):
    openings = (match_game(names, SEED, number, "standard", deck) for number in range(games))
    return [finish(play_out(opening)) for opening in openings]


def share(values):
    """A mean over games as a percentage, with its 95% margin."""
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{100 * statistics.mean(values):.0f} ± {100 * margin:.0f}%"


def furniture_turns(ends, colour):
    counts = Counter()
    for move in (move for end in ends for move in end.game.moves if move.player == colour):
        counts["turns"] += isinstance(move, MoveFurniture | Pass)
        if isinstance(move, MoveFurniture):
            pose, floor = move.placement.pose, 0.2
            counts["moved"] += 1
            counts["laid down"] += not upright(pose)
            counts["stacked upright"] += upright(pose) and pose.location[2] > floor
    return dict(counts)


def ladder(games=100, deck=None, matches=LADDER):
    for names in matches:
        ends = played(names, games, deck)
        wins = [sum(end.winners == (colour_of(bot),) for end in ends) for bot in (0, 1)]
        points = [statistics.mean(end.scores[colour_of(bot)] for end in ends) for bot in (0, 1)]
        print(
            f"{names[0]} against {names[1]}: {wins[0]} to {wins[1]} of {games} games,"
            f" scoring {points[0]:.1f} and {points[1]:.1f};"
            f" furniture of {names[0]}: {furniture_turns(ends, colour_of(0))}",
            flush=True,
        )


def cost(games=2, deck=None):
    check, times = all_door_check(), []
    for number in range(games):
        state = state_of(match_game(["strong"] * 4, SEED, number, "standard", deck))
        while state.to_play:
            start = time.process_time()
            move = finish(think(state))
            times += [] if state.chance else [time.process_time() - start]
            state = state.after(move)
    print(
        f"A move of strong, in all-door checks of a crowded hall ({check:.2f} s):"
        f" median {statistics.median(times) / check:.1f}, most {max(times) / check:.1f}"
    )


def deck_figures(games=None, deck=None, tables=TABLES):
    for bot, count, usual_games in tables:
        names = [bot] * count
        ends = played(names, games or usual_games, deck)
        seats = range(len(names))
        # A shared win is split, so that the seats' shares add up to all.
        wins = [[(e.players[s].colour in e.winners) / len(e.winners) for e in ends] for s in seats]
        out = [sum("large" in key for key in end.escaped) / len(names) for end in ends]
        seen = [
            len({key for m in end.game.moves if isinstance(m, Roll) for key in m.caught} & large)
            / len(names)
            for end in ends
            if (large := {ghost.id for ghost in end.layout.ghosts if ghost.size == "large"})
        ]
        print(
            f"{len(names)} × {names[0]}, {len(ends)} games: large ghost out {share(out)},"
            f" seen {share(seen)}; tied {share([len(end.winners) > 1 for end in ends])};"
            f" seats {', '.join(map(share, wins))};"
            f" points {statistics.mean(p for end in ends for p in end.scores.values()):.1f}",
            flush=True,
        )


def main(part=None, games=None, deck=None):
    parts = {"cost": cost, "ladder": ladder, "deck": deck_figures}
    for run in [parts[part]] if part else parts.values():
        run(*([int(games)] if games else []), deck=deck)


if __name__ == "__main__":
    main(*sys.argv[1:])
