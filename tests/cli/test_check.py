"""`pvpp check`, and through it what every command shares."""

import json

import pytest

from pvpp_addon.cli.commands import check
from pvpp_addon.cli.main import run
from pvpp_addon.model.hall import DOORS, Door
from pvpp_addon.shapes.catalogue import shape_set
from tests.formats.samples import GAME, HEADER, changed


def wall(y, **more):
    """Right across the hall, and facing south."""
    return {
        "vertices": [[0, y, 0], [6, y, 0], [6, y, 3], [0, y, 3]],
        "faces": [[0, 1, 2, 3]],
        **more,
    }


# From the south, one ghost stands before the wall and one behind it.
DIVIDED = {
    "title": "Divided",
    "shapes": {"wall": wall(4)},
    "furniture": [{"shape": "wall", "location": [0, 0, 0]}],
    "ghosts": [{"id": "near", "cell": "c3"}, {"id": "far", "cell": "c5"}, {"id": "waiting"}],
}
ASTRIDE = {"furniture": [{"id": "astride", "shape": "table", "location": [0, 3, 0]}]}


@pytest.fixture
def hall(tmp_path):
    def saved(content, name="hall é.pvpp"):
        (tmp_path / name).write_text(json.dumps({**HEADER, **content}))
        return str(tmp_path / name)

    return saved


@pytest.fixture
def pvpp(capsys):
    """The exit status, the lines of standard output, and standard error."""

    def ran(*argv):
        status = run(argv)
        out, err = capsys.readouterr()
        lines = out.splitlines()
        return status, [json.loads(line) for line in lines] if "--json" in argv else lines, err

    return ran


def test_json(pvpp, hall):
    status, (result,), _ = pvpp("check", hall(DIVIDED), "--json")
    assert (status, list(result)) == (0, ["doors", "problems"])
    assert list(result["doors"]) == [door.name for door in DOORS]
    assert (list(result["doors"]["S3"]), list(result["doors"]["N4"])) == (["near"], ["far"])
    sighting = result["doors"]["S3"]["near"]
    eye, hit = sighting["ray"]
    assert sighting["via"] == "direct"
    assert eye == shape_set().keyhole.eye(Door.named("S3")).tolist()
    assert hit[:2] == pytest.approx([2.5, 2.5], abs=0.3)


def test_for_people(pvpp, hall):
    file, empty = hall(DIVIDED), hall({}, "empty.pvpp")
    status, lines, errors = pvpp("check", file, "--door", "s3", empty)
    assert (status, errors) == (0, "")
    assert lines[:2] == [f"{file}: Divided", "  S3 sees near"]
    assert lines[-2:] == [empty, "  S3 sees nobody"]


def test_the_mirror(pvpp, hall):
    screen = {"vertices": [[2.2, 2, 0], [2.8, 2, 0], [2.8, 2, 2], [2.2, 2, 2]]}
    glass = {"vertices": [[4, 0, 0], [4, 0, 3], [4, 6, 3], [4, 6, 0]], "mirror_faces": [0]}
    faces = {"faces": [[0, 1, 2, 3]]}
    file = hall(
        {
            "shapes": {"screen": screen | faces, "glass": glass | faces},
            "furniture": [{"shape": shape, "location": [0, 0, 0]} for shape in ("screen", "glass")],
            "ghosts": [{"id": "boo", "cell": "c5"}],
        }
    )
    sighting = pvpp("check", file, "--json")[1][0]["doors"]["S3"]["boo"]
    assert (sighting["via"], sighting["ray"][1][0]) == ("mirror", pytest.approx(4))
    assert "  S3 sees boo (in the mirror)" in pvpp("check", file)[1]


def test_doors_come_in_the_order_given_each_once(pvpp, hall):
    _, (result,), _ = pvpp("--json", "check", hall({}), "--door", "N2,w1", "--door", "N")
    assert list(result["doors"]) == ["N2", "W1", "N1", "N3", "N4", "N5", "N6"]


def test_problems_fail_only_when_strict(pvpp, hall):
    status, (result,), _ = pvpp("check", hall(ASTRIDE), "--json")
    problem = result["problems"][0]
    assert (status, list(problem)) == (0, ["rule", "pieces", "message"])
    assert problem["pieces"] == ["astride"]
    status, lines, _ = pvpp("check", hall(ASTRIDE), "--strict")
    assert (status, f"  Problem: {problem['message']}" in lines) == (1, True)
    assert pvpp("check", hall({}), "--strict")[0] == 0


def test_a_game_is_judged_after_its_last_move(pvpp, hall):
    game = changed(GAME, ("game", "moves"), GAME["game"]["moves"][:3])
    _, (result,), _ = pvpp("check", hall(game), "--door", "N3", "--json")
    assert list(result["doors"]["N3"]) == ["red-large-1"]
    illegal = hall(changed(game, ("game", "moves", 1, "player"), "red"))
    status, _, errors = pvpp("check", illegal)
    assert (status, illegal in errors, "move 2" in errors.lower()) == (2, True, True)


def test_a_batch_goes_on_after_a_bad_file(pvpp, hall):
    bad = hall({"titel": ""}, "bad.pvpp")
    status, results, errors = pvpp("check", "gone", bad, hall(ASTRIDE), "--json", "--strict")
    assert (status, [*map(list, results)]) == (2, [["error"], ["error"], ["doors", "problems"]])
    assert results[1]["error"].startswith(f"{bad}: Line 1, titel: ")
    assert all(f"pvpp: {result['error']}\n" in errors for result in results[:2])


def test_our_own_fault_is_told_apart_and_has_no_traceback(pvpp, hall, monkeypatch):
    monkeypatch.setattr(check, "position", lambda _: 1 / 0)
    status, results, errors = pvpp("check", hall({}), hall({}), "--json")
    assert (status, len(results)) == (70, 2)
    assert "ZeroDivisionError" in errors
    assert "Traceback" not in errors
    monkeypatch.setenv("PVPP_DEBUG", "1")
    assert "Traceback" in pvpp("check", hall({}))[2]


def test_a_title_cannot_steer_the_terminal(pvpp, hall):
    assert pvpp("check", hall({"title": "\x1b[2J\n"}))[1][0].endswith("\\x1b[2J\\n")


@pytest.mark.parametrize(
    ("argv", "told"),
    [
        ([], "usage: pvpp COMMAND"),
        (["chek"], "Did you mean “check”?"),
        (["check"], "FILE"),
        (["check", "a.pvpp", "--door", "S7"], "There is no door “S7”"),
    ],
)
def test_wrong_arguments(pvpp, argv, told):
    status, lines, errors = pvpp(*argv)
    assert (status, lines) == (2, [])
    assert told in errors
