"""Packs keep their order and credits, and never reach outside their folder."""

import json
from dataclasses import replace

import pytest

from pvpp_addon.formats.packs.pack import (
    Chapter,
    read_pack,
    with_every_file,
    write_index,
    write_pack,
)
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import PUZZLE, load

PUZZLES = [replace(load(PUZZLE), title=title) for title in ("Zèbre", "../../up", "", "Zèbre")]


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", PUZZLES, title="Nuit", author="Zoé", licence="CC0-1.0")


def list_in_index(pack, names, **more):
    content = {"format": "pvpp-pack", "version": 1, "puzzles": names, **more}
    (pack.folder / "pack.json").write_text(json.dumps(content), encoding="utf-16")


def test_a_pack_comes_back(pack):
    assert read_pack(pack.folder) == read_pack(pack.folder / "pack.json") == pack
    assert (pack.title, pack.author, pack.licence) == ("Nuit", "Zoé", "CC0-1.0")
    assert [path.stem for path in pack.puzzles] == ["01-zèbre", "02-up", "03-puzzle", "04-zèbre"]
    assert [read(path) for path in pack.puzzles] == PUZZLES


def test_the_index_gives_the_order(pack):
    write_index(replace(pack, puzzles=pack.puzzles[::-1]))
    assert read_pack(pack.folder).puzzles == pack.puzzles[::-1]


def test_chapters_come_back_and_only_they_need_version_2(pack):
    index = pack.folder / "pack.json"
    assert json.loads(index.read_bytes())["version"] == 1
    write_index(book := replace(pack, chapters=(Chapter("Un", 0), Chapter("Deux", 3))))
    assert json.loads(index.read_bytes())["version"] == 2
    assert read_pack(index) == book
    assert book.by_chapter("abcd") == [("Un", "abc"), ("Deux", "d")]


def test_a_chapter_outlives_its_first_puzzle_but_not_its_last(pack):
    book = replace(pack, chapters=(Chapter("Un", 0), Chapter("Deux", 1), Chapter("Trois", 3)))
    for path in pack.puzzles[:2]:
        path.unlink()
    assert with_every_file(book).chapters == (Chapter("Deux", 0), Chapter("Trois", 1))


@pytest.mark.parametrize(
    ("firsts", "cause"),
    [
        (["b.pvpp"], "begin with the first puzzle"),
        (["a.pvpp", "a.pvpp"], "follow the pack's order"),
        (["a.pvpp", "c.pvpp"], "“c.pvpp” is not a puzzle of this pack"),
        ([None], "A chapter needs"),
    ],
)
def test_bad_chapters_are_refused(pack, firsts, cause):
    chapters = [{"title": "Un", "first": first} for first in firsts]
    list_in_index(pack, ["a.pvpp", "b.pvpp"], version=2, chapters=chapters)
    with pytest.raises(PvppError, match=cause):
        read_pack(pack.folder)


def test_an_index_typed_by_hand(pack):
    list_in_index(pack, [" 02-UP.pvpp", "gone.pvpp"], License="CC0")
    again = read_pack(pack.folder)
    assert (again.licence, again.puzzles) == ("CC0", (pack.puzzles[1], pack.folder / "gone.pvpp"))


def test_a_plain_folder_of_puzzles_is_a_pack(pack):
    (pack.folder / "pack.json").unlink()
    (pack.folder / "._02-up.pvpp").touch()
    assert read_pack(pack.folder) == replace(pack, title="pack", author="", licence="")


@pytest.mark.parametrize(
    "name", ["../a.pvpp", "..\\a.pvpp", "/a.pvpp", "C:a.pvpp", "b/a.pvpp", "..", "link.pvpp"]
)
def test_no_name_leaves_the_folder(pack, name):
    write(PUZZLES[0], pack.folder.parent / "a.pvpp")
    (pack.folder / "link.pvpp").symlink_to(pack.folder.parent / "a.pvpp")
    list_in_index(pack, [name])
    with pytest.raises(PvppError, match=r"pack\.json: Line 1, puzzles\[0\].* in this folder"):
        read_pack(pack.folder)


def test_bad_packs(pack, tmp_path):
    for names, more, told in [
        (["02-up.pvpp"] * 2, {}, "listed twice"),
        ([], {"version": 3}, "newer release"),
        ([], {"autor": "me"}, "Did you mean “author”"),
    ]:
        list_in_index(pack, names, **more)
        with pytest.raises(PvppError, match=told):
            read_pack(pack.folder)
    for folder, told in [(tmp_path, "holds no pack"), (tmp_path / "gone", "no such file")]:
        with pytest.raises(PvppError, match=told):
            read_pack(folder)


def test_one_unfit_puzzle_writes_nothing(tmp_path):
    with pytest.raises(PvppError, match="Not saved"):
        write_pack(tmp_path, [PUZZLES[0], replace(PUZZLES[0], author="\0")])
    assert list(tmp_path.iterdir()) == []
