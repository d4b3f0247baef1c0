"""`python -m tests.released.make_fixtures FOLDER`, once for each new format, with Blender 4.2.

A .blend from the oldest Blender opens in all the others. Files of a release are never made again:
only what FOLDER lacks is made.
"""

import io
import json
import sys
import tarfile
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import bpy
import zstandard

from pvpp_addon import api
from pvpp_addon.cli.main import leave
from pvpp_addon.ui import registry
from tests.released import surface
from tests.released.facts import carry_on, enabled_operators, facts_of, facts_of_scene
from tests.released.scenes import SCENES, cube, finished, play_on


def hall(addon):
    addon.build_hall(preset="recital")
    cube("Malle d'été", (0.6, 0.6, 0.4), 0.8)
    addon.use_as_furniture()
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
    addon.open(filepath=str(surface.PACKAGE.parent / "presets/puzzles/21-interval-drinks.pvpp"))


def made(make):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return make(bpy.ops.pvpp)


def saved_blend():
    """Blender writes the file's folder and the user's home into it, so those are blanked."""
    path = Path("saved.blend").resolve()
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
    content = path.read_bytes()
    for folder in (bytes(path.parent), bytes(Path.home())):
        content = content.replace(folder, bytes(len(folder)))
    return content


def make_documents(folder):
    facts = {}
    for make in (hall, game, puzzle):
        made(make)
        path = folder / f"{make.__name__}.pvpp"
        bpy.ops.pvpp.save(filepath=str(path))
        path.with_suffix(".blend").write_bytes(zstandard.compress(saved_blend(), 19))
        facts[make.__name__] = facts_of(api.load(path))
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")


def make_code_and_record(folder):
    # These are internal, and the rest of this file runs on an earlier release too.
    from pvpp_addon.formats.packs import solved
    from pvpp_addon.formats.pvpp.reader import read
    from pvpp_addon.formats.share_code import share_code

    document = read(folder / "puzzle.pvpp")
    (folder / "code.txt").write_text(share_code.encode(document) + "\n")
    solved.mark_solved(folder, document)


def make_finished_game(folder):
    made(finished)
    bpy.ops.pvpp.save(filepath=str(folder / "finished.pvpp"))


def make_scenes(folder):
    """In one archive, since the files are nearly alike. Beside it, what this release sees."""
    records = {}
    with tarfile.open(folder / "scenes.tar.xz", "w:xz", preset=8) as archive:
        for make, mode in SCENES.items():
            name, steps = make.__name__, made(make)
            content, entry = saved_blend(), tarfile.TarInfo(f"{name}.blend")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
            Path(entry.name).write_bytes(content)
            bpy.ops.wm.open_mainfile(filepath=str(Path(entry.name).resolve()))
            record = {"mode": mode, "opened": facts_of_scene(), "enabled": enabled_operators()}
            carry_on(steps)
            records[name] = {**record, "steps": steps, "after": facts_of_scene()}
    surface.write(records, folder / "scenes.json")


MAKERS = {
    "facts.json": make_documents,
    "code.txt": make_code_and_record,
    "finished.pvpp": make_finished_game,
    "scenes.json": make_scenes,
}


def main(folder):
    folder.mkdir(exist_ok=True)
    registry.register()
    with (
        TemporaryDirectory() as scratch,
        chdir(scratch),
        mock.patch.object(bpy.utils, "user_resource", lambda *_, **__: scratch),
    ):
        for name, make in MAKERS.items():
            if not (folder / name).exists():
                make(folder)
    registry.unregister()
    if not (folder / "surface.json").exists():
        surface.write(surface.describe(folder), folder / "surface.json")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
    leave(0)
