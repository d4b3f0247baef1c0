"""What users stored with a release opens, whole, in this one."""

import shutil
from datetime import date

import bpy
import pytest

from pvpp_addon import api
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.packs import solved
from pvpp_addon.formats.packs.pack import read_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.games.standard.deck import read_deck
from pvpp_addon.model import Size, Traits
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.modes.design.shelf.entries import entries, likeness_of
from pvpp_addon.ui.modes.game.snapshot import GameSnapshot
from pvpp_addon.ui.modes.solve.library import daily_entry
from tests.released.conftest import recorded, since_format_2
from tests.released.facts import facts_of, progress_on_page

MODES = {"hall": "hall", "game": "game", "puzzle": "solve"}

pytestmark = pytest.mark.quick


def test_each_pvpp_is_read_whole_and_means_what_it_meant(folder):
    for name, facts in recorded(folder / "facts.json").items():
        hall = api.load(folder / f"{name}.pvpp")
        assert hall == recorded(folder / f"{name}.pvpp"), name
        assert facts_of(hall) == facts, name


@pytest.mark.parametrize("kind", MODES)
def test_a_blend_holds_what_was_saved_from_it(folder, unpacked, kind):
    hall = api.load(folder / f"{kind}.pvpp")
    bpy.ops.wm.open_mainfile(filepath=str(unpacked / folder.name / f"{kind}.blend"))
    snapshot = read_hall(bpy.context.scene)
    assert (api.read_scene(), mode_of(snapshot).name, snapshot.notices) == (hall, MODES[kind], ())
    assert not snapshot.unsaved
    if kind == "game":
        assert GameSnapshot.of(snapshot).look and not GameSnapshot.of(snapshot).changed


def test_a_share_code_and_the_record_of_solved_puzzles(folder):
    puzzle = read(folder / "puzzle.pvpp")
    pasted = share_code.decode((folder / "code.txt").read_text())
    assert solved.fingerprint(pasted) == solved.fingerprint(puzzle)
    assert solved.read_record(folder).is_solved(puzzle)


@since_format_2
def test_own_shapes_keep_their_looks_and_only_the_crate_hides(folder):
    layout = read(folder / "own_models.pvpp").layout
    pane, lattice, crate = (layout.shapes[piece.shape] for piece in layout.furniture)
    assert crate.traits == Traits("Malle d'été", "Zoé, CC0-1.0", turns=1, solid=True)
    wood, gold = [128, 64, 32, 255], [255, 191, 0, 255]
    assert crate.appearance.materials[0].texture.pixels.tolist() == [[wood, gold], [gold, wood]]
    assert pane.mesh.clear.all() and lattice.mesh.clear.any() and not lattice.mesh.clear.all()

    hall = api.load(folder / "own_models.pvpp")
    assert not api.check(hall, "S3")["doors"]["S3"]
    del hall["furniture"][-1]["location"]
    assert list(api.check(hall, "S3")["doors"]["S3"]) == ["red-small-1"]


@since_format_2
def test_a_kit_fills_the_shelf(folder, addon):
    addon.new_puzzle()
    addon.add_kit(filepath=str(folder / "kit.pvpp"))
    shapes = read(folder / "own_models.pvpp").layout.shapes.values()
    shelved = {(each.shape.traits, each.shape.mesh, each.likeness) for each in entries(bpy.context)}
    assert shelved == {(shape.traits, shape.mesh, likeness_of(shape)) for shape in shapes}


@since_format_2
def test_a_deck_is_the_one_that_its_game_carries(folder):
    deck, dealt = read_deck(folder / "deck.json"), read(folder / "standard.pvpp").game.options
    assert [deck.points(size) for size in (Size.SMALL, Size.MEDIUM, Size.LARGE)] == [2, 3, 7]
    assert (sorted(deck.cards), deck.scores) == (sorted(dealt.cards), dealt.scores)


@since_format_2
def test_a_pack_keeps_its_chapters_and_a_code_bars_the_doors(folder):
    pack = read_pack(folder)
    chapters = pack.by_chapter([path.stem for path in pack.puzzles])
    assert chapters == [("Stock", ["puzzle"]), ("Fait maison", ["own_models", "barred"])]
    assert (pack.title, pack.author, pack.licence) == ("Échantillons", "Zoé", "CC0-1.0")
    pasted = share_code.decode((folder / "barred-code.txt").read_text())
    assert pasted.puzzle.bars_doors and pasted == read(pack.puzzles[-1])


@since_format_2
def test_a_players_hints_and_puzzle_of_the_day_are_remembered(folder, home):
    (kept,) = shutil.copytree(folder / "daily", home / "daily").iterdir()
    assert not daily_entry(date.fromisoformat(kept.stem)).read_error
    paths = kept, folder / "puzzle.pvpp", folder / "own_models.pvpp"
    alone, helped, begun = (solved.fingerprint(read(path)) for path in paths)
    record = solved.read_record(folder)
    assert (record.solved, record.with_hints) == ({alone, helped}, {helped})
    assert record.hints == {helped: solved.Hints(1, 1), begun: solved.Hints(1, 0)}


@since_format_2
def test_the_page_knows_puzzles_and_spots_as_a_browser_stored_them(folder):
    assert progress_on_page(folder) == recorded(folder / "page-storage.json")
