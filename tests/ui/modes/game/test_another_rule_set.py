"""A rule set is one package and one entry in the list: nothing else needs to know it."""

import json

import bpy
import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.games.rule_sets import RULE_SETS
from tests.blender.scenes import reopened
from tests.games.dash import DASH
from tests.ui.games import table
from tests.ui.puzzles import refused, sidebar
from tests.ui.screen import overlay_texts


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(RULE_SETS, DASH.name, DASH)


def shows(*texts):
    return all(text in sidebar(None) for text in texts)


def test_it_is_played_from_the_panel_saved_and_replayed(addon, tmp_path):
    addon.new_game(rules="dash", blue="PERSON", green="EASY", hall="lobby")
    assert shows("Round 1 of 1", "Dash", "Red must dash", "Small", "Face West", "Points")
    assert not shows("Go!") and not addon.end_turn.poll() and not addon.roll_die.poll()
    with refused("Not that piece"):
        addon.place_piece(piece="table", location=(1, 1))
    addon.place_piece(piece="red-small-1", location=(2.5, 0.5))
    assert shows("Go!")
    addon.end_turn()
    addon.choose_move(number=2)
    assert shows("Blue chose TurnKeyhole", "The keyhole is on the west side")
    addon.take_back()
    addon.place_piece(piece="blue-small-1", location=(5.7, 0.3))
    addon.end_turn()
    addon.play_bot()
    reopened(tmp_path / "game.blend")
    assert shows("Red must peer", "Roll the Die", "real die's number: 1 2 3 ")
    addon.roll_die(number=3)
    assert "Caught from S3: 1" in overlay_texts() and shows("Red's small ghost: Caught")
    addon.continue_game()
    assert "Blue wins" in overlay_texts() and shows("Step through the game", "S3")

    addon.save(filepath=str(path := tmp_path / "game.pvpp"))
    game = json.loads(path.read_text("utf-8"))["game"]
    assert (game["rules"], game["prize"], game["moves"][2:]) == (
        "dash",
        10,
        [{"turn": "S"}, {"peer": 3}],
    )
    assert api.replay(path) == {
        **{"round": 1, "phase": "done", "to_play": None, "side": "S", "boxed": ["red-small-1"]},
        **{"scores": {"red": 0, "blue": 10, "green": 0}, "winners": ["blue"], "prize": 10},
    }
    ended = table().states[-1]
    addon.build_hall()
    addon.open(filepath=str(path))
    assert table().states[-1] == ended
    addon.render_shots(doors="LOOKS", size=32, directory=str(tmp_path))
    addon.export(filepath=str(tmp_path / "game.html"), size=32)
    assert (tmp_path / "round-1-S3.png").is_file()
    assert "Green chose TurnKeyhole" in (tmp_path / "game.html").read_text("utf-8")


def test_its_bots_play_from_the_command_line(capsys):
    assert (
        run(["simulate", "--rules", "dash", "--bots", "easy,easy", "--games", "2", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out) == {"wins": [1, 1]}


def test_a_bot_or_a_key_of_other_rules_is_refused(addon):
    with refused("no bot “strong”: choose from easy"):
        addon.new_game(rules="dash", blue="STRONG")
    assert not bpy.context.scene.objects
    with pytest.raises(api.PvppError, match="Unknown key “prize”"):
        api.load({"format": "pvpp", "version": 1, "game": {"players": [{}, {}], "prize": 3}})
