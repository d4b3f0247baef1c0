"""The browser: our own pack, packs that a player adds, and what is remembered of them."""

import shutil
from dataclasses import replace
from datetime import timedelta
from itertools import permutations

import bpy
import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.document import Document
from pvpp_addon.puzzle.generator import daily
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.modes.solve import choice
from pvpp_addon.ui.modes.solve.library import daily_entry, library
from tests.puzzle.drafts import ghost, on, piece
from tests.ui.puzzles import (
    ONE,
    THREE,
    document,
    put,
    reading,
    refused,
    sidebar,
)


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "mine", [ONE, THREE], title="{Mine}", author="Zoé", licence="CC0")


def solve():
    put("crate", "c3")
    bpy.ops.pvpp.am_i_hidden()


def test_one_click_starts_our_first_puzzle_and_hints_lead_to_the_next(addon):
    first, second = map(read, presets.puzzles().puzzles[:2])
    assert "Solve a Puzzle" in sidebar() and "Solved: 0 of" in sidebar()
    addon.next_puzzle()
    assert (reading().stored, mode_of(reading()).name) == (first, "solve")
    for _ in first.puzzle.free:
        addon.hint()
        addon.follow_hint()
    addon.am_i_hidden()
    assert "Solved: 1 of" in sidebar() and "No. 1" in sidebar()
    addon.next_puzzle()
    assert reading().stored == second


def test_the_end_of_each_of_our_packs_leads_to_the_other(addon):
    for pack, other in permutations(presets.packs()):
        addon.start_puzzle(filepath=str(pack.puzzles[-1]))
        addon.next_puzzle()
        assert reading().stored == read(other.puzzles[0])
        with refused("part of the add-on"):
            addon.remove_pack()


def test_the_browser_shows_the_chapter_of_the_puzzle_in_play(addon):
    pack = presets.packs()[1]
    first, last = pack.chapters[0], pack.chapters[-1]
    addon.start_puzzle(filepath=str(pack.puzzles[last.start]))
    assert last.title in sidebar() and first.title not in sidebar()
    choice.browser(bpy.context).chapter = "0"
    assert first.title in sidebar() and last.title not in sidebar()


def test_the_puzzle_of_the_day_is_made_once_and_remembered_as_solved(addon, monkeypatch):
    asked = []

    def puzzle_of(day):
        yield from ()
        asked.append(day)
        return ONE

    monkeypatch.setattr(daily, "puzzle_of", puzzle_of)
    assert "Puzzle of the Day" in sidebar()
    addon.daily_puzzle()
    (today,) = asked
    assert not library().is_solved(daily_entry(today))
    solve()
    assert library().is_solved(daily_entry(today))
    assert not library().is_solved(daily_entry(today + timedelta(1)))
    addon.daily_puzzle()
    assert (len(asked), reading().stored.title) == (1, ONE.title)
    daily_entry(today).path.write_text("{oops")
    addon.daily_puzzle()
    assert len(asked) == 2 and library().is_solved(daily_entry(today))


def test_an_added_pack_is_played_in_its_order_and_remembered(addon, pack):
    addon.add_pack(directory=str(pack.folder))
    assert "By Zoé Licence: CC0" in sidebar()
    titles = []
    for _ in range(3):  # Skipping goes round.
        addon.next_puzzle()
        titles.append(reading().stored.title)
    assert titles == ["One", "Three", "One"]
    solve()
    addon.next_puzzle()
    solve()
    assert "You have solved the whole pack!" in sidebar()
    with refused("No other puzzle"):
        addon.next_puzzle()

    addon.remove_pack()
    assert choice.chosen_pack(bpy.context).pack.folder == presets.PUZZLES_FOLDER.resolve()
    with refused("part of the add-on"):
        addon.remove_pack()
    addon.add_pack(directory=str(pack.folder))
    assert "Solved: 2 of 2" in sidebar()


def test_a_bad_file_spoils_only_itself_and_a_lost_pack_can_be_removed(addon, pack):
    pack.puzzles[0].write_text("{oops")
    addon.add_pack(directory=str(pack.folder))
    addon.next_puzzle()
    assert reading().stored.title == "Three"
    write(replace(ONE, title="Mended"), pack.puzzles[0])
    addon.next_puzzle()
    assert reading().stored.title == "Mended"
    shutil.rmtree(pack.folder)
    assert "no such file or folder" in sidebar()
    addon.remove_pack()
    assert "no such file or folder" not in sidebar()


def test_what_is_no_pack_or_no_puzzle_is_refused(addon, tmp_path):
    with refused("holds no pack.json"):
        addon.add_pack(directory=str(tmp_path))
    with refused("A pack is a folder"):
        addon.add_pack(directory=str(tmp_path / "nowhere"))
    with refused("^Error: (?!Python)"):  # Each system has its own words for a name that long.
        addon.add_pack(directory=str(tmp_path / ("x" * 300)))
    for unfit, reason in (
        (Document(), "not a puzzle"),
        (document("S3", ghost("boo", pose=on("a1"))), "no free piece"),
        (document("", ghost("boo")), "no watching door"),
        (document("S3", piece("crate")), "no ghost"),
    ):
        write(unfit, tmp_path / "unfit.pvpp")
        with refused(f"unfit.pvpp: .*{reason}"):
            addon.start_puzzle(filepath=str(tmp_path / "unfit.pvpp"))
    assert not bpy.data.objects


def test_solve_a_puzzle_begins_at_the_chosen_level(addon):
    choice.browser(bpy.context).level = "2"
    addon.next_puzzle()
    listed, entry = choice.in_play(bpy.context)
    assert entry == listed.levels[2][0]
