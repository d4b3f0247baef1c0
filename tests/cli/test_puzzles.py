import json

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import read_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import Document
from tests.puzzle.kits import HOME_MADE

LARGE = {"id": "g", "colour": "red", "size": "large", "cell": "c4"}


def hand_written(folder, name="puzzle", doors=("S3",), free=("armchair",), ghosts=(LARGE,), **more):
    data = {
        "format": "pvpp",
        "version": 1,
        "furniture": [{"id": shape, "shape": shape} for shape in free],
        "ghosts": ghosts,
        "puzzle": {"doors": doors, "free": free},
    }
    path = folder / f"{name}.pvpp"
    path.write_text(json.dumps({key: value for key, value in (data | more).items() if value}))
    return str(path)


def answers(capsys, *arguments, status=0):
    assert run([*map(str, arguments), "--json"]) == status
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_every_solution_that_solve_lists_passes_check(tmp_path, capsys):
    (answer,) = answers(capsys, "solve", hand_written(tmp_path))
    assert answer["complete"] is True
    assert answer["count"] == len(answer["solutions"]) > 1
    for (pose,) in answer["solutions"]:
        assert set(pose) == {"id", "location", "rotation"}
        file = hand_written(tmp_path, furniture=[pose | {"shape": "armchair"}])
        assert answers(capsys, "check", file, "--door", "S3")[0]["doors"] == {"S3": {}}


def test_solve_prints_cells_for_people(tmp_path, capsys):
    assert run(["solve", hand_written(tmp_path, title="Take a Seat"), "--review"]) == 0
    out = capsys.readouterr().out
    for part in (": Take a Seat\n", " solutions\n", "1. armchair on c2 at 0°", "To leave one"):
        assert part in out


def test_a_puzzle_with_no_solution_is_an_answer_and_no_error(tmp_path, capsys):
    (answer,) = answers(capsys, "solve", hand_written(tmp_path, free=["table"]))
    assert (answer["count"], answer["complete"], answer["solutions"]) == (0, True, [])


def test_a_search_that_is_cut_short_says_so(tmp_path, capsys):
    file = hand_written(tmp_path, free=["armchair", "table", "mirror"])
    assert run(["solve", file, "--steps", "300", "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["complete"] is False
    assert "too large" in printed.err
    assert "To shrink the search most" in json.loads(printed.out)["message"]
    assert api.solve(file, steps=300) == json.loads(printed.out)


def test_a_long_search_tells_what_it_knows_and_goes_on(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("pvpp_addon.cli.commands.solve.FIRST_STEPS", 1)
    assert run(["solve", file := hand_written(tmp_path), "--json"]) == 0
    printed = capsys.readouterr()
    assert "Solutions found so far: 0" in printed.err
    assert json.loads(printed.out) == api.solve(file) | {"complete": True}


def test_bad_puzzles_are_named_and_the_rest_go_on(tmp_path, capsys):
    files = {
        "no watching door": hand_written(tmp_path, "a", doors=[]),
        "no ghost": hand_written(tmp_path, "b", ghosts=[]),
        "not a puzzle": hand_written(tmp_path, "c", puzzle=None),
        "Only a grid": hand_written(tmp_path, "d", puzzle={"kind": "free-hand", "doors": ["S3"]}),
    }
    *errors, last = answers(capsys, "solve", *files.values(), hand_written(tmp_path), status=2)
    for (cause, file), line in zip(files.items(), errors, strict=True):
        assert cause in line["error"]
        assert file in line["error"]
    assert last["complete"]


def test_generate_writes_a_fair_puzzle_and_the_same_one_in_a_pack(tmp_path, capsys):
    single, folder = tmp_path / "one.pvpp", tmp_path / "pack"
    (made,) = answers(capsys, "generate", "--level", 1, "--seed", 5, single)
    assert made == {"file": str(single), "title": read(single).title, "level": 1, "seed": 5}
    (report,) = answers(capsys, "solve", single, "--review")
    assert (report["count"], report["fair"], report["level"]) == (1, True, 1)

    lines = answers(capsys, "generate", "--seed", 4, "--count", 2, folder)
    paths = read_pack(folder).puzzles
    assert [line["file"] for line in lines] == list(map(str, paths))
    assert paths[0].read_text() != paths[1].read_text() == single.read_text()


def test_generate_from_a_kit_agrees_with_the_api(tmp_path, capsys):
    kit, out = tmp_path / "kit.pvpp", tmp_path / "out.pvpp"
    write(Document(HOME_MADE), kit)
    answers(capsys, "generate", "--from", kit, out)
    assert api.load(out) == api.generate(1, 0, kit)
    assert {piece.shape for piece in read(out).layout.furniture} <= set(HOME_MADE.shapes)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--level", "5", "new.pvpp"], "from 1 to 4"),
        (["new.txt"], "written to a .pvpp file"),
        (["--count", "2", "."], "a folder without puzzles"),
    ],
)
def test_generate_refuses_before_it_starts(tmp_path, capsys, monkeypatch, arguments, cause):
    hand_written(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert run(["generate", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["puzzle.pvpp"]


def test_explain_gives_the_steps_that_review_gives_too(capsys):
    file = presets.puzzles().puzzles[2]
    (answer,), (review,) = (
        answers(capsys, "explain", file),
        answers(capsys, "solve", file, "--review"),
    )
    assert (answer["deducible"], answer["level"]) == (True, 1)
    assert [step["technique"] for step in answer["steps"]] == ["only-cover", "two-jobs"]
    last = answer["steps"][-1]
    assert [[{"id": last["piece"], **pose} for pose in last["left"]]] == review["solutions"]
    assert answer.items() <= review.items()
    assert run(["explain", str(file)]) == 0
    assert f"Step 2, Two jobs: {last['text']}" in capsys.readouterr().out


def test_explain_gives_no_level_without_exactly_one_solution(tmp_path, capsys):
    files = hand_written(tmp_path, "many"), hand_written(tmp_path, "none", free=["table"])
    many, none = answers(capsys, "explain", *files)
    assert [(each["deducible"], each["level"]) for each in (many, none)] == [(False, None)] * 2
    assert many["guess"]["piece"] == "armchair" and len(many["guess"]["left"]) > 1
    assert none["dead_end"] == "Nothing can hide the large ghost on c4 from door S3."
