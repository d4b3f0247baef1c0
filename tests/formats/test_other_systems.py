"""Names and disks as macOS, Windows and network shares have them, acted out on any system."""

import errno
import json
import os
import shutil
from dataclasses import replace

import pytest

from pvpp_addon.cli.main import run
from pvpp_addon.formats.disk import errors
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import read_pack, with_every_file, write_pack
from pvpp_addon.formats.packs.solved import add_pack, remove_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.document import Document
from pvpp_addon.model.text import language
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import PUZZLE, load

APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xff"


def folder_with(folder, names, listed=None, index="pack.json"):
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / name).write_bytes(APPLE_DOUBLE)
    if listed:
        content = {"format": "pvpp-pack", "version": 1, "puzzles": listed}
        (folder / index).write_text(json.dumps(content))
    return folder


def names_in(pack):
    return [path.name for path in pack.puzzles]


def test_an_index_finds_files_whose_accents_came_apart(tmp_path):
    on_disk = ["co\u0302te.pvpp", "cote\u0301.pvpp", "cote.pvpp"]
    folder_with(tmp_path, on_disk, listed=["CÔTE.pvpp", "coté.pvpp", "cote.pvpp"])
    assert names_in(read_pack(tmp_path)) == on_disk


def test_a_pack_keeps_its_order_when_the_disk_takes_accents_apart(tmp_path):
    pack = write_pack(tmp_path, [replace(load(PUZZLE), title=title) for title in "éa"])
    (tmp_path / "01-é.pvpp").rename(tmp_path / "01-e\u0301.pvpp")
    assert names_in(with_every_file(pack)) == ["01-e\u0301.pvpp", "02-a.pvpp"]


def test_a_plain_folder_has_the_same_order_and_title_either_way(tmp_path):
    pack = read_pack(folder_with(tmp_path / "e\u0301te\u0301", ["e\u0301.pvpp", "f.pvpp"]))
    assert (pack.title, names_in(pack)) == ("été", ["f.pvpp", "e\u0301.pvpp"])


def test_an_index_in_capitals(tmp_path):
    folder_with(tmp_path, ["a.pvpp", "b.PVPP"], listed=["b.pvpp", "a.pvpp"], index="Pack.JSON")
    assert names_in(read_pack(tmp_path / "Pack.JSON")) == ["b.PVPP", "a.pvpp"]


def test_the_finders_own_files_count_for_nothing(tmp_path, monkeypatch):
    folder_with(tmp_path, [".DS_Store", "._fr.po", "._gone.pvpp"])
    folder_with(tmp_path / "halls", ["._lobby.pvpp", "lobby.pvpp"])
    monkeypatch.setattr(presets, "FOLDER", tmp_path)
    monkeypatch.setattr(language, "LOCALE_FOLDER", tmp_path)
    assert (list(presets.halls()), language.po_files()) == (["lobby"], {})
    assert run(["generate", "--count", "1", str(tmp_path)]) == 0


def test_a_pack_is_one_pack_in_any_spelling(tmp_path, monkeypatch):
    """As on macOS, two spellings lead to one folder, and neither is a link."""
    lower, other = (folder_with(tmp_path / name, ["a.pvpp"]) for name in ("été", "ETE"))
    monkeypatch.setattr(os.path, "samestat", lambda *_: True)
    add_pack(tmp_path, lower)
    assert add_pack(tmp_path, other).packs == (other,)
    assert remove_pack(tmp_path, lower).packs == ()


@pytest.mark.parametrize(
    ("module", "step", "code"),
    [
        (os, "fsync", errno.EINVAL),
        (os, "fsync", errno.ENOTSUP),
        (shutil, "copymode", errno.EPERM),
        (shutil, "copymode", errno.ENOTSUP),
        (os.path, "realpath", errno.EINVAL),
    ],
)
def test_a_share_that_lacks_a_step_still_takes_the_file(module, step, code, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(code, "Refused")

    path = tmp_path / "hall.pvpp"
    write(Document(title="Old"), path)
    with monkeypatch.context() as share:
        share.setattr(module, step, refuse)
        write(Document(title="New"), path)
        assert read_pack(tmp_path).puzzles == (path,)
    assert (read(path).title, list(tmp_path.iterdir())) == ("New", [path])


def test_a_path_too_long_for_windows_is_named_as_a_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(errors, "ON_WINDOWS", True)
    with pytest.raises(PvppError, match="too long for Windows"):
        read(tmp_path.joinpath(*["folder"] * 40))
    with pytest.raises(PvppError, match=r"no such file or folder$"):
        read(tmp_path / "gone")
