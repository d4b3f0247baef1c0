"""`python -m tests.released.make_fixtures FOLDER`, once for each new format, with Blender 4.2.

A .blend from the oldest Blender opens in all the others. Files of a release are never made again.
"""

import json
import sys
from pathlib import Path

import bpy

from pvpp_addon import api
from pvpp_addon.blender.pieces.arrange import adopt
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets, solved
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.ui import registry
from tests.blender.scenes import add_cube, empty_scene
from tests.released.facts import facts_of
from tests.ui.games import play_on


def hall(addon):
    addon.build_hall(preset="recital")
    adopt(bpy.context.scene, add_cube("Malle d'été", (0.6, 0.6, 0.4), 0.8))
    for number, ghost in enumerate(("red-large-1", "blue-small-2", "green-medium-1")):
        addon.place_piece(piece=ghost, location=(0.6 + 2 * number, 1.5 + number))


def game(addon):
    addon.new_game(red="CHILD", blue="EASY", green="RANDOM", lead="BLUE", seed=6)
    for _ in range(2):
        play_on(addon)
    addon.place_piece(piece="trolley", location=(5, 0.8), rotation=(90, 0, 30))
    addon.end_turn()
    for _ in range(2):
        play_on(addon)
    addon.place_piece(piece="red-large-1", location=(3, 5.4))
    addon.end_turn()
    play_on(addon)


def puzzle(addon):
    addon.open(filepath=str(presets.puzzles().puzzles[20]))


def main(folder):
    folder.mkdir()
    registry.register()
    facts = {}
    for make in (hall, game, puzzle):
        empty_scene()
        make(bpy.ops.pvpp)
        path = folder / f"{make.__name__}.pvpp"
        bpy.ops.pvpp.save(filepath=str(path))
        bpy.ops.wm.save_as_mainfile(filepath=str(path.with_suffix(".blend")), compress=True)
        facts[make.__name__] = facts_of(api.load(path))
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")
    (folder / "code.txt").write_text(share_code.encode(read(path)) + "\n")
    solved.mark_solved(folder, read(path))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
    leave(0)
