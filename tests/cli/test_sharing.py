"""`pvpp shots` and `pvpp export`."""

import json
from pathlib import Path

import pytest

from pvpp_addon.cli.main import run
from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.present.solution import unsolved
from tests.blender.samples import PUZZLE, game
from tests.blender.scenes import empty_scene


@pytest.fixture
def pvpp(capsys, tmp_path, monkeypatch):
    """Runs beside puzzle.pvpp and game.pvpp, and gives the status and the line of JSON."""
    empty_scene()
    monkeypatch.chdir(tmp_path)
    write(PUZZLE, "puzzle.pvpp")
    write(game(), "game.pvpp")

    def ran(line):
        status = run([*line.split(), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return ran


def test_shots_of_a_puzzle_are_from_its_watching_doors_and_unsolved(pvpp):
    shot = {"door": "S3", "file": str(Path("out/S3.png")), "seen": ["open", "reflected"]}
    answer = {"shots": [shot], "sheet": None, "plans": []}
    assert pvpp("shots puzzle.pvpp --out out --size 32") == (0, answer)
    assert [path.name for path in Path("out").iterdir()] == ["S3.png"]
    _, solved = pvpp("shots puzzle.pvpp --out out --size 32 --door w2 --solution")
    assert "hidden" in solved["shots"][0]["seen"]


def test_shots_of_a_games_looks(pvpp):
    _, answer = pvpp("shots game.pvpp --looks --plan --sheet --annotate --out . --size 32")
    assert answer == {
        "shots": [{"door": "S3", "file": "round-1-S3.png", "seen": ["red-large-1"]}],
        "sheet": "contact-sheet.png",
        "plans": ["round-1-plan.png"],
    }


def test_export_goes_by_the_extension_and_takes_a_pack(pvpp):
    assert pvpp("export puzzle.pvpp copy.pvpp --no-solution") == (0, {"file": "copy.pvpp"})
    assert read("copy.pvpp") == unsolved(PUZZLE)
    write_pack("pack", [PUZZLE], title="Midnight")
    assert pvpp("export pack book.html --size 32 --no-solution") == (0, {"file": "book.html"})
    assert "<title>Midnight</title>" in Path("book.html").read_text(encoding="UTF-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export puzzle.pvpp out.fbx", "out.fbx: An export's name ends in one of: .blend, .glb"),
        ("export absent.pvpp out.blend", "absent.pvpp: There is no such file"),
        ("export puzzle.pvpp game.pvpp/out.html", "A file stands where a folder is needed"),
        ("export . out.glb", "A pack is exported as a booklet"),
        ("export . out.html", "game.pvpp: A booklet holds only puzzles"),
        ("shots puzzle.pvpp --out game.pvpp", "A file stands where a folder is needed"),
        ("shots puzzle.pvpp --out out --looks", "This hall holds no game"),
        ("shots game.pvpp --out out --looks --door S1", "not both"),
    ],
)
def test_bad_input_is_refused_before_anything_is_rendered_or_written(pvpp, line, cause):
    status, answer = pvpp(line)
    assert status == 2 and cause in answer["error"]
    assert sorted(path.name for path in Path().iterdir()) == ["game.pvpp", "puzzle.pvpp"]
