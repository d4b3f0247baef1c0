"""`python -m tests.released.make_fixtures FOLDER`, once for each new format, with Blender 4.2.

A .blend from the oldest Blender opens in all the others. Files of a release are never made again,
so FOLDER must be new.
"""

import io
import json
import sys
import tarfile
from contextlib import chdir
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import bpy

from pvpp_addon import api
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import solved
from pvpp_addon.formats.packs.pack import Chapter, Pack, write_index
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.games.standard.deck import OUR_DECK
from pvpp_addon.model import finish
from pvpp_addon.puzzle.generator import daily
from pvpp_addon.ui import registry
from pvpp_addon.ui.modes.solve.library import daily_entry, user_folder
from tests.released import scenes, surface
from tests.released.facts import (
    carry_on,
    enabled_operators,
    facts_of,
    facts_of_scene,
    progress_on_page,
)
from tests.released.models import cube
from tests.released.scenes import SCENES, finished, own_models, play_on

MONDAY = date(2026, 1, 5)


def hall(addon):
    addon.build_hall(preset="recital")
    cube("Malle d'été", (0.6, 0.6, 0.4), 0.8)
    addon.use_as_furniture()
    for number, ghost in enumerate(("red-large-1", "blue-small-2", "green-medium-1")):
        addon.place_piece(piece=ghost, location=(0.6 + 2 * number, 1.5 + number))


def game(addon):
    addon.new_game(red="CHILD", blue="EASY", green="RANDOM", lead="RED", seed=6)
    addon.place_piece(piece="trolley", location=(5, 0.8), rotation=(90, 0, 30))
    addon.end_turn()
    for _ in range(2):
        play_on(addon)
    addon.place_piece(piece="red-large-1", location=(3, 5.4))
    addon.end_turn()
    for _ in range(2):
        play_on(addon)
    addon.roll_die()


def puzzle(addon):
    addon.open(filepath=str(surface.PACKAGE.parent / "presets/puzzles/21-interval-drinks.pvpp"))


def barred(addon):
    scenes.free_hand(addon)
    bpy.context.scene.pvpp_design.bars_doors = True


def tie_break(addon):
    """The scores are equal, so the tie-break names the winner."""
    for seed in range(100):
        finished(addon, red="RANDOM", tie_break=True, seed=seed)
        result = api.replay(api.read_scene())
        if len(set(result["scores"].values())) == len(result["winners"]) == 1:
            return
    raise AssertionError("No game needed the tie-break")


def standard(addon):
    """With a deck of the user's own, in the middle of a roll-off."""
    carry_on(scenes.walking(addon, deck=str(Path("deck.json").resolve())))


def standard_finished(addon):
    finished(addon, rules="standard", blue="MEDIUM")


# Each is saved as a .pvpp file, and the first three as a .blend too.
DOCUMENTS = (
    hall,
    game,
    puzzle,
    finished,
    own_models,
    barred,
    tie_break,
    standard,
    standard_finished,
)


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


def add_blend(archive, name):
    content, entry = saved_blend(), tarfile.TarInfo(f"{name}.blend")
    entry.size = len(content)
    archive.addfile(entry, io.BytesIO(content))
    Path(entry.name).write_bytes(content)
    return Path(entry.name).resolve()


def make_deck(folder):
    """Ours, as a user would copy it and type in other scores."""
    deck = json.loads(OUR_DECK.read_text("utf-8")) | {"scores": {"small": 2, "large": 7}}
    for path in (folder / "deck.json", Path("deck.json")):
        surface.write(deck, path)


def make_documents(folder, archive):
    for make in DOCUMENTS:
        made(make)
        bpy.ops.pvpp.save(filepath=str(folder / f"{make.__name__}.pvpp"))
        if make in DOCUMENTS[:3]:
            add_blend(archive, make.__name__)
        if make is own_models:
            bpy.ops.pvpp.save_kit(filepath=str(folder / "kit.pvpp"))
    facts = {path.stem: facts_of(api.load(path)) for path in sorted(folder.glob("*.pvpp"))}
    surface.write(facts, folder / "facts.json")


def make_pack_and_codes(folder):
    puzzles = tuple(folder / f"{name}.pvpp" for name in ("puzzle", "own_models", "barred"))
    chapters = Chapter("Stock", 0), Chapter("Fait maison", 1)
    write_index(Pack(folder, "Échantillons", "Zoé", "CC0-1.0", puzzles, chapters))
    for name, puzzle in (("code.txt", "puzzle.pvpp"), ("barred-code.txt", "barred.pvpp")):
        (folder / name).write_text(share_code.encode(read(folder / puzzle)) + "\n")


def make_progress(folder):
    """The folder is a player's too: one puzzle solved with a hint, one alone and one only begun."""
    of_the_day = finish(daily.puzzle_of(MONDAY))
    write(of_the_day, folder / daily_entry(MONDAY).path.relative_to(user_folder()))
    solved.mark_solved(folder, of_the_day)
    for name in ("own_models", "puzzle"):
        solved.mark_hint(folder, read(folder / f"{name}.pvpp"))
    solved.mark_solved(folder, read(folder / "puzzle.pvpp"))
    surface.write(progress_on_page(folder), folder / "page-storage.json")


def make_scenes(folder, archive, promised):
    """Beside the archive, what this release sees in each."""
    records = {}
    for make, mode in SCENES.items():
        steps = made(make)
        bpy.ops.wm.open_mainfile(filepath=str(add_blend(archive, make.__name__)))
        enabled = [name for name in enabled_operators() if f"operator {name}" in promised]
        record = {"mode": mode, "opened": facts_of_scene(), "enabled": enabled}
        carry_on(steps)
        records[make.__name__] = {**record, "steps": steps, "after": facts_of_scene()}
    surface.write(records, folder / "scenes.json")


def main(folder):
    if bpy.app.version[:2] != (4, 2):
        sys.exit("A format is recorded with Blender 4.2")
    folder.mkdir()
    registry.register()
    promised = surface.promised({f"operator {name}": {} for name in dir(bpy.ops.pvpp)})
    with (
        TemporaryDirectory() as scratch,
        chdir(scratch),
        mock.patch.object(bpy.utils, "user_resource", lambda *_, **__: scratch),
        # One archive, since the files are nearly alike.
        tarfile.open(folder / "scenes.tar.xz", "w:xz", preset=8) as archive,
    ):
        make_deck(folder)
        make_documents(folder, archive)
        make_pack_and_codes(folder)
        make_progress(folder)
        make_scenes(folder, archive, promised)
    registry.unregister()
    surface.write(surface.promised(surface.describe()), folder / "surface.json")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
    leave(0)
