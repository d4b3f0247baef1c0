"""A mutated file is refused in one clear line, or else it is whole: it saves, and can be used.

PVPP_FILES sets how many of each kind are made, and PVPP_SEED which.
"""

import io
import json
import os
import re
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

import bpy
import numpy as np
import PIL.Image
import pytest

from pvpp_addon import api
from pvpp_addon.formats.packs.pack import read_pack, with_every_file, write_index
from pvpp_addon.formats.pvpp.images import images_of
from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.replay import new_game
from pvpp_addon.games.standard.deck import OUR_DECK, read_deck
from pvpp_addon.model import Colour, Layout, Player, PvppError, Side
from tests.blender.scenes import empty_scene
from tests.formats.looks import hall, window
from tests.formats.mutations import Mutator
from tests.formats.pvpp.test_schema import DOCS, VALIDATOR
from tests.formats.samples import GAME, PUZZLE, changed

FILES = int(os.environ.get("PVPP_FILES", "40"))
SEED = os.environ.get("PVPP_SEED", "0")
USED_ONE_IN = 20

MANUAL = (DOCS / "file-format.md").read_text(encoding="utf-8")
KIT = json.loads(dumps(hall(window=window(), other=window(1))))
KIT["furniture"] = [{"shape": "window"}, {"shape": "other"}]
LOOKS = {
    **json.loads(dumps(hall(window=window()))),
    "ghosts": [{"colour": "red", "size": "small", "cell": "a4"}],
    "puzzle": {"doors": ["S1"], "free": ["window"], "bars_doors": True},
}
STANDARD = json.loads(re.search(r"### A Standard game.*?```json(.*?)```", MANUAL, re.DOTALL)[1])
STANDARD["game"]["scores"] = {"small": 2, "medium": 3, "large": 4}
STANDARD["game"]["deck"][2]["furniture"] = ["piano"]
STANDARD["game"]["moves"] += [
    {"player": "blue", "move": "piano", "cell": "b5", "rotation": [0, 0, 90], "settled": []},
    {"player": "blue", "walk": [{"ghost": "blue-large-1", "path": ["f6"]}], "more": True},
]
PACK = {
    **{"format": "pvpp-pack", "version": 2, "title": "Minuit", "author": "Zoé", "licence": "CC0"},
    "puzzles": ["one.pvpp", "été.pvpp", "gone.pvpp"],
    "chapters": [{"title": "First", "first": "one.pvpp"}, {"title": "Last", "first": "été.pvpp"}],
}


@contextmanager
def refusing_nothing():
    try:
        yield
    except PvppError as error:
        raise AssertionError(f"It was read, and then refused: {error}") from error


def assert_saves(document):
    text = dumps(document)
    assert parse(text) == document
    VALIDATOR.validate(json.loads(text))


def try_hall(path, use):
    document = read(path)
    with refusing_nothing():
        assert_saves(document)
        for image in images_of(document.layout.shapes.values()):
            by_pillow = PIL.Image.open(io.BytesIO(image.png)).convert("RGBA")
            assert np.array_equal(image.pixels[::-1], by_pillow)
    if use:
        use_hall(path)


def use_hall(path):
    """Each use may refuse it, as when a game has an illegal move."""
    with suppress(PvppError):
        json.dumps(api.check(path, ["S1", "W3"]), allow_nan=False)
    with suppress(PvppError):
        api.replay(path)
    with suppress(PvppError):
        api.export(path, path.with_suffix(".html"), play=True)
    with suppress(PvppError):
        empty_scene()
        api.build(path)
        with refusing_nothing():
            assert api.read_scene().get("shapes") == api.load(path).get("shapes")
        assert all(image.packed_file and image.size[0] for image in bpy.data.images)


def try_deck(path, use):
    read_deck(path)
    with refusing_nothing():
        players = Player(Colour.RED, Side.SOUTH), Player(Colour.BLUE, Side.NORTH)
        assert_saves(new_game(Layout(), players, rules="standard", deck=path))


def try_pack(path, use):
    pack = read_pack(path)
    with refusing_nothing():
        assert all(file.resolve().parent == path.parent.resolve() for file in pack.puzzles)
        for each in (pack, with_every_file(pack)):
            write_index(each)
            assert read_pack(path) == each


KINDS = {
    "looks": (LOOKS, "a.pvpp", try_hall),
    "kit": (KIT, "a.pvpp", try_hall),
    "free-hand": (changed(PUZZLE, ("puzzle", "bars_doors"), True), "a.pvpp", try_hall),
    "standard": (STANDARD, "a.pvpp", try_hall),
    "tie-break": (changed(GAME, ("game", "tie_break"), True), "a.pvpp", try_hall),
    "deck": (json.loads(OUR_DECK.read_text("utf-8")), "deck.json", try_deck),
    "pack": (PACK, "pack.json", try_pack),
}
MUTATOR = Mutator([sample for sample, _, _ in KINDS.values()])


def prepared(parent):
    """A folder with two puzzles, and another puzzle beside it that no pack may reach."""
    folder = parent / "pack"
    folder.mkdir()
    for name in ("one.pvpp", "été.pvpp", "../outside.pvpp"):
        (folder / name).write_text(json.dumps(PUZZLE))
    return folder


def outcome(attempt, path, use):
    try:
        attempt(path, use)
    except PvppError as error:
        told = str(error)
        assert told.startswith(f"{path}: ") and told.isprintable() and len(told) < 1000, told
        return "refused"
    return "read"


@pytest.mark.parametrize("kind", KINDS)
def test_a_mutated_file_is_refused_or_whole(kind, tmp_path):
    sample, name, attempt = KINDS[kind]
    path, counts = prepared(tmp_path) / name, Counter()
    for number in range(FILES):  # The one that fails is left at `path`.
        path.write_bytes(MUTATOR.mutated(sample, Random(f"{SEED} {kind} {number}")))
        counts[outcome(attempt, path, use=counts["read"] % USED_ONE_IN == 0)] += 1
    print(kind, dict(counts))
    assert min(counts["read"], counts["refused"]) > FILES / 10
