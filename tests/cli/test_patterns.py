"""Patterns in the place of files, as Windows' shells pass them on."""

import json
from pathlib import Path

import pytest

from pvpp_addon.cli.main import run
from tests.formats.samples import HEADER

FILES = ("b.pvpp", "a.pvpp", "._a.pvpp", "[a].pvpp", "new [2]/e\u0301.pvpp", "new [2]/1.pvpp")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in map(Path, FILES):
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(HEADER))


@pytest.mark.parametrize(
    ("words", "files"),
    [
        (["*.pvpp"], ["[a].pvpp", "a.pvpp", "b.pvpp"]),
        (["b.pvpp", "?.pvpp"], ["b.pvpp", "a.pvpp", "b.pvpp"]),
        (["[a].pvpp"], ["[a].pvpp"]),
        (["[a]*"], ["[a].pvpp"]),
        (["[ab].pvpp"], ["a.pvpp", "b.pvpp"]),
        (["new [2]/*.pvpp"], ["new [2]/1.pvpp", "new [2]/e\u0301.pvpp"]),
        (["*/[0-9].pvpp"], ["new [2]/1.pvpp"]),
        (["*/é*"], ["new [2]/e\u0301.pvpp"]),
    ],
)
def test_what_matches_comes_in_order(words, files, capsys):
    assert run(["check", *words, "--door", "S3"]) == 0
    assert capsys.readouterr().out.splitlines()[::2] == [str(Path(file)) for file in files]


@pytest.mark.parametrize(
    "line",
    ["check z*", "solve z*", "replay z*", "shots z* --out out", "export z* out.pvpp", "check z/?"],
)
def test_a_pattern_that_matches_nothing_is_a_bad_file(line, capsys):
    assert run([*line.split(), "--json"]) == 2
    error = f"{line.split()[1]}: No file matches this pattern"
    assert json.loads(capsys.readouterr().out) == {"error": error}


def test_a_command_for_one_file_needs_one_match(capsys):
    assert run(["export", "?.pvpp", "copy.pvpp"]) == run(["shots", "?.pvpp", "--out", "."]) == 2
    assert capsys.readouterr().err.count("?.pvpp: 2 files match") == 2
    assert not Path("copy.pvpp").exists()
    assert (run(["export", "b*", "copy.pvpp"]), Path("copy.pvpp").is_file()) == (0, True)
