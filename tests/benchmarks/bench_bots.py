"""Tournaments between the bots, what a move costs `strong`, and what Young Child keeps.

python -m tests.benchmarks.bench_bots [GAMES] [cost] [ladder] [tricks] [child]
"""

import statistics
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pvpp_addon.bots.furniture_poses import before
from pvpp_addon.bots.ghost_poses import first_legal, pose_near
from pvpp_addon.bots.thinking import thinking
from pvpp_addon.games.bonus.bots import BOTS, bot_of
from pvpp_addon.games.bonus.bots.choosing import any_choice
from pvpp_addon.games.bonus.moves import Hide, MoveFurniture, Phase
from pvpp_addon.games.common import young_child
from pvpp_addon.games.match import colour_of, match_game, play_out, think
from pvpp_addon.games.replay import played, state_of
from pvpp_addon.model import Document
from pvpp_addon.model.game import Placement
from pvpp_addon.model.hall import DOORS, WIDTH
from pvpp_addon.model.progress import finish
from pvpp_addon.rules.dropping import on_floor
from pvpp_addon.rules.measures import TOLERANCE
from pvpp_addon.rules.placement import placing_problem, upright
from pvpp_addon.rules.solids import Solids
from pvpp_addon.sight.sight import sight_of
from tests.sight.crowded import crowded_hall

SEED = 2024
LADDER = (("easy", "random"), ("medium", "easy"), ("strong", "medium"))
TRICKS = (("easy", "piano stuffer"), ("strong", "corner hugger"), ("strong", "door blocker"))


def never_move(state, colour, chance):
    yield thinking(colour, 0)


def hug_corners(state, colour, chance):
    """As deep as there is room in the two corners of the watched side, largest ghosts first."""

    def wishes(ghost):
        ends = (state.side.doors[0], state.side.doors[-1])
        corners = [[WIDTH * (each > WIDTH / 2) for each in door.threshold[:2]] for door in ends]
        steps = [(i / 10, j / 10) for i in range(12) for j in range(12)]
        for dx, dy in sorted(steps, key=sum):
            for x, y in corners:
                yield pose_near(state.layout, ghost, abs(x - dx), abs(y - dy))

    yield thinking(colour, 0)
    return first_legal(state.layout, state.side, largest_first(state, colour), wishes, chance)


def block_a_door(state, colour, chance):
    """The largest piece that fits goes across a middle door of the watched side."""
    yield thinking(colour, 0)
    turn = (0, 0, {"S": 180, "W": 90, "N": 0, "E": 270}[state.side])
    for piece in sorted(state.movable, key=lambda name: name != "piano"):
        for door in chance.sample(state.side.doors[1:-1], 4):
            pose = on_floor(state.layout, piece, *door.threshold[:2], turn).pose
            if not placing_problem(state.layout, piece, pose):
                return Placement(piece, pose)
    return None


def hide_behind_the_block(state, colour, chance):
    def wishes(ghost):
        nearest_first = sorted(
            (piece.pose.location for piece in state.layout.furniture),
            key=lambda place: sum(a * b for a, b in zip(place, state.side.inward, strict=True)),
        )
        for place in nearest_first:
            for depth in (0.3, 0.7, 1.1):
                yield pose_near(state.layout, ghost, *before(place, state.side, -depth))

    yield thinking(colour, 0)
    return first_legal(state.layout, state.side, largest_first(state, colour), wishes, chance)


def hide_naively(state, colour, chance):
    """Roughly behind any piece, as seen from the watched side, with no thought for later."""

    def wishes(ghost):
        for _ in range(20):
            piece = chance.choice(state.layout.furniture)
            x, y = before(piece.pose.location, state.side, -chance.uniform(0.4, 0.9))
            yield pose_near(
                state.layout, ghost, x + chance.gauss(0, 0.15), y + chance.gauss(0, 0.15)
            )

    yield thinking(colour, 0)
    return first_legal(state.layout, state.side, any_choice(state, colour, chance), wishes, chance)


def stuff_the_piano(state, colour, chance):
    """In the piano's two stalls, and once they are full, as close to them as fits."""

    def wishes(ghost):
        steps = [(i / 10, j / 10, 0) for i in range(-15, 16) for j in range(-15, 16)]
        steps.sort(key=lambda step: abs(abs(step[0]) - 0.5) + 2 * abs(step[1]))
        for x, y, _ in state.layout.piece("piano").pose.to_hall(np.array(steps)).tolist():
            yield pose_near(state.layout, ghost, x, y)

    yield thinking(colour, 0)
    return first_legal(state.layout, state.side, largest_first(state, colour), wishes, chance)


def largest_first(state, colour):
    reserve = state.reserve(colour)
    return reserve[: 1 if state.round == 1 else 2]


RIVALS = {
    "corner hugger": bot_of(never_move, hug_corners),
    "door blocker": bot_of(block_a_door, hide_behind_the_block),
    "piano stuffer": bot_of(never_move, stuff_the_piano),
    "naive hider": bot_of(never_move, hide_naively),
}

BOTS.update(RIVALS)


def habits(ends, colour):
    """What a bot did with its furniture turns, and in which round it hid the large ghost."""
    counts = Counter()
    for end in ends:
        for state, move in played(end.saved_in(Document(end.opening))):
            if move.player != colour:
                continue
            counts["furniture turns"] += state.phase is Phase.FURNITURE
            if isinstance(move, MoveFurniture):
                name, pose = move.placement.piece, move.placement.pose
                solid = Solids(state.layout.with_poses({name: pose})).furniture[name]
                is_new = pose != state.layout.piece(name).pose
                counts["moved" if is_new else "kept in place"] += 1
                counts["laid down"] += is_new and not upright(pose)
                counts["stacked"] += is_new and bool(solid.bounds[0, 2] > TOLERANCE)
            elif isinstance(move, Hide) and len(move.placements) == 1:
                counts[f"large in round {state.round}"] += 1
    return dict(sorted(counts.items()))


def tournament(names, games, seed=SEED):
    ends = [finish(play_out(match_game(names, seed, number))) for number in range(games)]
    wins = [sum(end.winners == (colour_of(bot),) for end in ends) for bot in (0, 1)]
    kept = [statistics.mean(end.scores[colour_of(bot)] for end in ends) for bot in (0, 1)]
    print(
        f"{names[0]} against {names[1]}: {wins[0]} to {wins[1]} of {games} games,"
        f" keeping {kept[0]:.1f} and {kept[1]:.1f} ghosts; {habits(ends, colour_of(0))}",
        flush=True,
    )


def naive_hider_keeps(games, lenient, covered_mirror):
    kept = []
    for number in range(games):
        document = match_game(("naive hider", young_child.OPPONENT), SEED, number)
        players = tuple(
            replace(player, lenient=lenient) if player.colour == colour_of(0) else player
            for player in document.game.players
        )
        layout = replace(document.layout, covered_mirror=covered_mirror)
        document = replace(document, layout=layout, game=replace(document.game, players=players))
        kept.append(finish(play_out(document)).scores[colour_of(0)])
    return statistics.mean(kept)


def all_door_check():
    times = []
    for seed in range(5):
        layout, start = crowded_hall(seed), time.process_time()
        sight_of(layout).looks(DOORS, layout.ghosts)
        times.append(time.process_time() - start)
    return statistics.median(times)


def strong_moves(games):
    """The time of each decision in four-player games, and of each step between two yields."""
    moves, steps = [], []
    for number in range(games):
        state = state_of(match_game(["strong"] * 4, SEED, number))
        while state.to_play:
            marks = [time.process_time()]
            move = finish(think(state), lambda _, marks=marks: marks.append(time.process_time()))
            marks.append(time.process_time())
            if state.phase is not Phase.LOOK:
                moves.append(marks[-1] - marks[0])
                steps += [end - start for start, end in pairwise(marks)]
            state = state.after(move)
    return moves, steps


def cost(games):
    check = all_door_check()
    moves, steps = strong_moves(max(games // 25, 1))
    print(
        f"A move of strong, in all-door checks of a crowded hall ({check:.2f} s):"
        f" median {statistics.median(moves) / check:.1f}, most {max(moves) / check:.1f}"
    )
    print(
        f"Between two of its yields: median {statistics.median(steps) * 1000:.0f} ms,"
        f" most {max(steps) * 1000:.0f} ms"
    )


def ladder(games):
    for names in LADDER:
        tournament(names, games)


def tricks(games):
    for names in TRICKS:
        tournament(names, games)


def child(games):
    plain = naive_hider_keeps(games, 0.0, False)
    helped = naive_hider_keeps(games, young_child.LENIENT, young_child.COVERED_MIRROR)
    print(f"A naive hider keeps {plain:.1f} ghosts of 7, and {helped:.1f} as a Young Child")


def main(games=100, *names):
    parts = {part.__name__: part for part in (cost, ladder, tricks, child)}
    for name in names or parts:
        parts[name](int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
