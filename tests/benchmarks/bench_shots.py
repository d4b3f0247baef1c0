"""How large seen ghosts are in the close framing, and whether it holds them."""

import bpy  # noqa: F401  # It brings mathutils.
import numpy as np

from pvpp_addon.blender.render.shots.album import door_shots, look_shots
from pvpp_addon.blender.render.shots.framing import close_crop, whole_crop
from pvpp_addon.blender.render.shots.glimpses import glimpses
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.games.match import match_game, play_out
from pvpp_addon.model import DOORS, finish
from tests.sight.crowded import crowded_hall

SIZE = (640, 640)


def puzzle_views():
    """A solved puzzle hides its ghosts from the watching doors, so other doors look."""
    for number, path in enumerate(presets.puzzles().puzzles):
        layout = door_shots(read(path), solution=True)[0].layout
        yield from ((layout, door) for door in DOORS[number % 6 :: 6])


def game_views():
    for number in range(6):
        opening = match_game(("random", "random"), 2024, number)
        for shot in look_shots(finish(play_out(opening)).saved_in(opening)):
            yield shot.layout, shot.door


def crowded_views():
    for seed in range(4):
        layout = crowded_hall(seed, tumbled=seed == 3)
        yield from ((layout, door) for door in DOORS[seed::3])


def measure(name, views):
    heights, outside, sizes = [], 0, []
    for layout, door in views:
        crops = whole_crop(layout, door, SIZE), close_crop(layout, door, SIZE)
        sizes.append(crops[1].size)
        for seen in glimpses(layout, door):
            heights.append([np.ptp(crop.view.pixels(seen.box, crop.size)[:, 1]) for crop in crops])
            proof = crops[1].view.pixels(seen.proof, crops[1].size)
            outside += not ((proof >= 0) & (proof < crops[1].size)).all()
    whole, close = np.transpose(heights)
    print(
        f"{name}: {len(sizes)} shots, {sum(height > SIZE[1] for _, height in sizes)} made taller; "
        f"{len(whole)} seen ghosts, {outside} proofs outside; median {np.median(whole):.0f} to "
        f"{np.median(close):.0f} pixels high, at least {(close / whole).min():.2f} times",
        flush=True,
    )


if __name__ == "__main__":
    measure("games", game_views())
    measure("puzzles", puzzle_views())
    measure("crowded halls", crowded_views())
    leave(0)
