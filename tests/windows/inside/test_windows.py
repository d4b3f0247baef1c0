"""What only Windows does. These run in Windows' own Python."""

import json
import os
import subprocess
import sys
from pathlib import Path

import bpy
import numpy as np
import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.ui.core import paths
from pvpp_addon.ui.core.session import session
from tests.formats.samples import HEADER

ROOT = Path(__file__).parents[3]
HALL = {**HEADER, "title": "Où “est” 語", "ghosts": [{"cell": "c3"}]}


def pvpp(*arguments):
    command = [sys.executable, "-m", "pvpp_addon.cli", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False)


@pytest.fixture
def hall(tmp_path):
    api.export(HALL, tmp_path / "Hall.pvpp")
    return tmp_path / "Hall.pvpp"


@pytest.fixture
def share(tmp_path):
    r"""Wine finds \\server\share in a folder of its own, with no network."""
    folder = Path(os.environ["WINEPREFIX"], "dosdevices", "unc", "server", tmp_path.name)
    folder.mkdir(parents=True, exist_ok=True)
    return Path(rf"\\server\{tmp_path.name}")


def test_this_is_the_build_whose_integers_are_narrow():
    assert (sys.platform, np.arange(1).dtype) == ("win32", np.int32)


def test_pipes_get_utf_8_and_nothing_follows_the_last_result(hall):
    done = pvpp("check", hall, "Щ", "--door", "S3")
    assert done.stdout.decode().splitlines() == [f"{hall}: Où “est” 語", "  S3 sees red-small-1"]
    assert (done.returncode, "pvpp: Щ: There is no" in done.stderr.decode()) == (2, True)


def test_a_pattern_ignores_case(hall, capsys):
    assert run(["check", str(hall.with_name("h*.PVPP")), "--json"]) == 0
    assert "doors" in json.loads(capsys.readouterr().out)


def test_a_file_that_is_open_elsewhere_stays_whole(hall):
    with hall.open("rb"), pytest.raises(api.PvppError, match="open in another program"):
        api.export({**HALL, "title": "New"}, hall)
    assert (api.load(hall)["title"], list(hall.parent.iterdir())) == (HALL["title"], [hall])


@pytest.mark.parametrize("name", ["nul.pvpp", "CON.a.pvpp", "aux/a.pvpp", "ab:c.pvpp", "a?.pvpp"])
def test_a_name_that_windows_forbids(name, tmp_path):
    with pytest.raises(api.PvppError, match="Windows does not allow the name"):
        api.export(HALL, tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_drive_that_is_not_there():
    with pytest.raises(api.PvppError, match="no such file or folder"):
        api.export(HALL, r"Q:\halls\a.pvpp")


def test_a_share(share, capsys):
    api.export(HALL, share / "é" / "a.pvpp")
    assert paths.resolved(str(share / "é")) == share / "é"
    assert run(["check", str(share / "*" / "*.pvpp")]) == 0
    assert HALL["title"] in capsys.readouterr().out


def test_a_long_path(tmp_path):
    folder = Path(rf"\\?\{tmp_path}", *["a long name for a folder"] * 12)
    api.export(HALL, folder / "a.pvpp")
    assert run(["check", str(folder / "*.pvpp")]) == 0


@pytest.mark.parametrize("folder", ["C:\\", "C:\\puzzles\\", "\\\\server\\share\\"])
def test_the_last_folder_keeps_its_drive_or_its_share(folder, monkeypatch):
    monkeypatch.setattr(session, "last_browsed", f"{folder}mine.pvpp")
    assert paths.last_folder() == folder
    assert paths.suggested("", "new.glb") == f"{folder}new.glb"


def test_a_path_beside_the_blend_file_is_not_taken_for_a_share(tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    assert Path(paths.suggested("//out/old.glb", "new.glb")) == tmp_path / "out" / "new.glb"
    bpy.ops.wm.read_homefile(use_empty=True)
