import json
from pathlib import Path

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from tests.blender.scenes import empty_scene, notices

MOVES = [
    {"player": "red", "move": "table", "location": [3, 3, 0], "rotation": [0, 0, 45]},
    {"player": "blue", "pass": True},
    {"player": "red", "hide": [{"ghost": "red-large-1", "location": [3, 4, 0]}]},
    {
        "player": "blue",
        "hide": [
            {"ghost": "blue-small-1", "location": [5.7, 0.3, 0]},
            {"ghost": "blue-medium-1", "location": [5.2, 0.3, 0]},
        ],
    },
    {"player": "red", "roll": 1},
]


def hand_written(folder, moves):
    players = [{"colour": "red", "side": "S"}, {"colour": "blue", "side": "N"}]
    data = {
        "format": "pvpp",
        "version": 1,
        "furniture": [{"id": "table", "shape": "table", "cell": "a6"}],
        "game": {"rules": "bonus", "players": players, "moves": moves},
    }
    path = folder / "game.pvpp"
    path.write_text(json.dumps(data))
    return str(path)


def answer(capsys, *arguments):
    assert run([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_hand_written_game_is_saved_with_its_consequences(tmp_path, capsys):
    saved = tmp_path / "saved.pvpp"
    answer(capsys, "export", hand_written(tmp_path, MOVES), str(saved))
    assert json.loads(saved.read_text())["game"]["moves"][-1]["caught"] == ["red-large-1"]


@pytest.mark.parametrize("command", ["replay {}", "export {} saved.pvpp"])
def test_a_tilted_ghost_is_refused_for_its_tilt(command, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tilted = {"hide": [{"ghost": "red-large-1", "cell": "c3", "rotation": [30, 0, 0]}]}
    hand_written(tmp_path, [*MOVES[:2], tilted])
    assert run(command.format("game.pvpp").split()) == 2
    assert "move 3 breaks the rule “ghost-upright”" in capsys.readouterr().err
    assert not (tmp_path / "saved.pvpp").exists()


def test_a_game_whose_opening_breaks_a_rule_is_replayed_with_a_notice(tmp_path, capsys):
    path = Path(hand_written(tmp_path, MOVES[:2]))
    path.write_text(path.read_text().replace('"cell": "a6"', '"location": [1, 5, 1]'))
    assert run(["replay", str(path), "--json"]) == 0
    printed, notice = capsys.readouterr(), "opening breaks the rule “resting”"
    assert json.loads(printed.out)["phase"] == "ghosts" and notice in printed.err
    assert notice in json.loads(printed.out)["notices"][0]
    api.build(path, empty_scene())
    assert notice in notices()[0]


def test_replay_says_where_a_hand_written_game_stands(tmp_path, capsys):
    file = hand_written(tmp_path, MOVES)
    assert answer(capsys, "replay", file) == {
        "round": 2,
        "phase": "furniture",
        "to_play": "blue",
        "side": "W",
        "boxed": ["red-large-1"],
        "scores": {"red": 0, "blue": 2},
        "winners": [],
    }
    assert run(["replay", file]) == 0
    assert "Blue may move one piece" in capsys.readouterr().out


def test_check_judges_a_game_after_its_last_move(tmp_path, capsys):
    result = answer(capsys, "check", hand_written(tmp_path, MOVES[:3]), "--door", "S1")
    assert (list(result["doors"]["S1"]), result["problems"]) == (["red-large-1"], [])


def test_replay_names_an_illegal_move_and_its_rule(tmp_path, capsys):
    floating = {"player": "blue", "move": "table", "location": [3, 3, 1]}
    assert run(["replay", hand_written(tmp_path, [{"player": "red", "pass": True}, floating])]) == 2
    errors = capsys.readouterr().err
    assert all(words in errors for words in ("game.pvpp", "move 2", "resting", "float"))


def test_simulate_counts_the_outright_wins_of_the_games_that_it_saves(tmp_path, capsys):
    arguments = ("simulate", "--bots", "easy,random", "--games", "2", "--seed", "5")
    wins = answer(capsys, *arguments, "--save", str(tmp_path / "games"))["wins"]
    winners, leads = [], []
    for path in sorted((tmp_path / "games").iterdir()):
        bots = {p["colour"]: p["bot"] for p in json.loads(path.read_text())["game"]["players"]}
        leads.append(next(iter(bots.values())))
        winners.append([bots[colour] for colour in answer(capsys, "replay", str(path))["winners"]])
    assert leads == ["easy", "random"]
    assert wins == [winners.count(["easy"]), winners.count(["random"])]
    assert run(list(arguments)) == 0
    assert f"easy (Red) won {wins[0]} of 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("bots", "cause"),
    [("easy", "not 1"), ("easy,easy,easy,easy,easy", "not 5"), ("easy,genius", "“genius”")],
)
def test_simulate_refuses_a_table_that_cannot_play(bots, cause, capsys):
    assert run(["simulate", "--bots", bots]) == 2
    assert cause in capsys.readouterr().err
