"""The record of solved puzzles and added packs."""

import pytest

from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.formats.packs.solved import (
    Record,
    add_pack,
    fingerprint,
    mark_hint,
    mark_solved,
    read_record,
    remove_pack,
)
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import PUZZLE, changed, load


def test_solving_is_remembered(tmp_path):
    folder = tmp_path / "not made yet"
    assert read_record(folder) == Record()
    assert mark_solved(folder, load(PUZZLE)) == read_record(folder)
    assert read_record(folder).is_solved(load(PUZZLE))


def test_only_a_record_with_hints_needs_version_2(tmp_path):
    puzzle, path = load(PUZZLE), tmp_path / "solved.json"
    mark_solved(tmp_path, puzzle)
    assert '"version": 1' in path.read_text() and "hints" not in path.read_text()
    assert mark_hint(tmp_path, puzzle) == read_record(tmp_path)
    assert '"version": 2' in path.read_text()
    assert not mark_solved(tmp_path, puzzle).with_hints  # It was solved alone once.


def test_a_hint_counts_until_the_puzzle_is_solved_and_begun_again(tmp_path):
    puzzle = load(PUZZLE)
    key = fingerprint(puzzle)
    assert mark_hint(tmp_path, puzzle).hints_for(key).spent == 0
    for _ in range(2):
        assert mark_solved(tmp_path, puzzle, 0).with_hints == {key}
    spent = read_record(tmp_path).hints_for(key).spent
    assert not mark_solved(tmp_path, puzzle, spent).with_hints


def test_a_released_record_keeps_its_meaning(tmp_path):
    record = '{"format": "pvpp-solved", "version": 1, "solved": ["ad144cca4101f63b74ce61eb"]}'
    (tmp_path / "solved.json").write_text(record)
    assert read_record(tmp_path).is_solved(load(PUZZLE))


@pytest.mark.parametrize(
    ("steps", "value", "same"),
    [
        (("title",), "Renamed", True),
        (("ghosts", 1, "id"), "renamed", True),
        (("ghosts", 1, "colour"), "green", True),
        (("furniture",), PUZZLE["furniture"][::-1], True),
        (("furniture", 0, "location"), None, True),
        (("furniture", 1, "rotation"), [0, 0, -360], True),
        (("ghosts", 0, "location", 0), 2.5000001, True),
        (("puzzle", "doors"), ["W2", "S3"], True),
        (("puzzle", "doors"), ["S3"], False),
        (("puzzle", "free"), ["piano", "boo"], False),
        (("puzzle", "kind"), "grid", False),
        (("covered_mirror",), True, False),
        (("ghosts", 1, "size"), "small", False),
        (("furniture", 1, "cell"), "b6", False),
        (("furniture", 1, "rotation"), [0, 0, 90], False),
        (("shapes", "screen", "mirror_faces"), [], False),
    ],
)
def test_a_puzzle_is_known_by_its_challenge(tmp_path, steps, value, same):
    assert (
        mark_solved(tmp_path, load(PUZZLE)).is_solved(load(changed(PUZZLE, steps, value))) == same
    )


def test_packs_are_added_once_and_removed(tmp_path):
    pack = write_pack(tmp_path / "énigmes", [load(PUZZLE)]).folder.resolve()
    mark_solved(tmp_path, load(PUZZLE))
    add_pack(tmp_path, pack)
    add_pack(tmp_path, pack / "pack.json")
    with pytest.raises(PvppError, match="no such file"):
        add_pack(tmp_path, tmp_path / "gone")
    assert read_record(tmp_path).packs == (pack,)
    remove_pack(tmp_path, pack)
    assert read_record(tmp_path).packs == ()
    assert read_record(tmp_path).is_solved(load(PUZZLE))


@pytest.mark.parametrize(
    "text", ["", '{"format": "pvpp-sol', '{"format":"pvpp-solved","version":3}']
)
def test_a_damaged_record_is_reported_and_kept(tmp_path, text):
    path = tmp_path / "solved.json"
    path.write_text(text)
    with pytest.raises(PvppError, match=r"solved\.json: "):
        mark_solved(tmp_path, load(PUZZLE))
    assert path.read_text() == text
