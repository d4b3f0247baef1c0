"""The user's folder of a random visit, and the paths in it that each operator may be given."""

import json
import shutil
from datetime import date

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.ui.modes.solve.library import daily_entry
from tests.blender import samples
from tests.blender.scenes import SMALL_HALL
from tests.ui.puzzles import FREE_HAND, ONE, SLIVER, THREE

DRAFTS = {
    "pack/one.pvpp": ONE,
    "pack/three.pvpp": THREE,
    "sliver.pvpp": SLIVER,
    "free-hand.pvpp": FREE_HAND,
}
PUZZLES = (*DRAFTS, "preset-1.pvpp", "preset-2.pvpp", "preset-3.pvpp")
_TO_READ = (*PUZZLES, "hall.pvpp", "game.pvpp", "out/saved.pvpp", "out/saved.pvpp", "out/kit.pvpp")
_BAD = ("", " ", "pack", "pack/", "nowhere/at/all", "notes.txt/inside", "x" * 300, "//beside")
#: Good paths, by operator or by property. No export is of a kind that needs a second Blender.
_GOOD = {
    "save": ("out/saved.pvpp", "out/saved", "pack/mine.pvpp", "out/Hôtel 1.5"),
    "save_kit": ("out/kit.pvpp", "out/kit"),
    "export": ("out/scene",),
    "export_booklet filepath": ("out/booklet.html", "out/booklet"),
    "render_shots": ("out/shots",),
    "start_puzzle": PUZZLES,
    "move_in_pack": ("pack/one.pvpp", "pack/three.pvpp"),
    "filepath": _TO_READ,
    "directory": ("pack", "pack", "pack", "out"),
    "pack": ("pack",),
    "deck": ("deck.json",),
}


def furnish(folder, chance):
    for name, document in (DRAFTS | {"hall.pvpp": SMALL_HALL, "game.pvpp": samples.game()}).items():
        write(document, folder / name)
    ours = [path for pack in presets.packs() for path in pack.puzzles]
    for number, path in enumerate(chance.sample(ours, 3), 1):
        shutil.copy(path, folder / f"preset-{number}.pvpp")
    write(ONE, daily_entry(date.today()).path)  # Or the visit would depend on the day.
    cards = [{"steps": 6, "furniture": ["table", "mirror"]}] * 10
    deck = json.dumps({"format": "pvpp-deck", "version": 1, "deck": cards})
    for name, text in {"deck.json": deck, "notes.txt": "Mine", "cut.pvpp": '{"format": "p'}.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "out").mkdir()


def path_for(chance, operator, name, is_bad):
    """A path from the user's folder, which is the current one. `//` is that folder too."""
    if is_bad:
        bad = (*_BAD, "cut.pvpp", "notes.txt")
        return chance.choice(bad[1:] if name == "pack" else bad)  # No pack means a long one.
    key = next(key for key in (f"{operator} {name}", operator, name) if key in _GOOD)
    return chance.choice(_GOOD[key])
