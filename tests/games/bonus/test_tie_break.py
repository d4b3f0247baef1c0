import json

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.bonus.moves import Phase, Roll
from pvpp_addon.games.replay import new_game, state_of
from pvpp_addon.model import Document, Player, PvppError, Side
from tests.formats.pvpp.test_schema import VALIDATOR
from tests.games.bonus.games import BLUE, GREEN, LOBBY, RED, TWO, idle_move

ON = ("tie_break",)
RED_LATER = {1: ["blue-large-1"], 3: ["red-large-1"]}


def ended(catches, house_rules=ON, players=TWO):
    """The end of a game whose looks catch these ghosts, by round. Nobody caught, each has 16."""
    state = state_of(new_game(LOBBY, players, house_rules=house_rules))
    while state.to_play:
        look = Roll(state.to_play.colour, 1, tuple(catches.get(state.round, ())))
        state = state.after(look if state.phase is Phase.LOOK else idle_move(state))
    return state


def test_it_is_off_by_default():
    end = ended(RED_LATER, house_rules=())
    assert str(end.prompt) == "The win is shared: Red, Blue"
    assert not end.caveats and len(end.tally) == 2


def test_a_tie_goes_to_the_most_looks_survived_even_by_ghosts_caught_later():
    end = ended(RED_LATER)
    assert end.scores == {RED: 6, BLUE: 6} and end.winners == (RED,)
    assert str(end.prompt) == "Red wins. Tie-break, by looks survived: Red 14, Blue 12"
    assert "Our own rule" in str(end.caveats[0])


def test_it_never_outweighs_a_point():
    end = ended({1: ["blue-large-1"], 4: ["red-large-1", "red-small-1"]})
    assert end.looks_survived == {RED: 14, BLUE: 12}
    assert str(end.prompt) == "Blue wins"


def test_equal_looks_still_share_the_win():
    assert str(ended({}).prompt) == "The win is shared: Red, Blue"


def test_it_can_narrow_a_tie_of_three_to_two():
    catches = {1: ["blue-large-1"], 2: ["red-large-1", "green-large-1"]}
    end = ended(catches, players=(*TWO, Player(GREEN, Side.EAST)))
    assert end.winners == (RED, GREEN) and "Tie-break" in str(end.prompt)


@pytest.mark.parametrize(("house_rules", "version"), [((), 1), (ON, 2)])
def test_only_a_game_with_it_needs_version_2(house_rules, version, tmp_path, capsys):
    text = dumps(ended(RED_LATER, house_rules).saved_in(Document(LOBBY)))
    content = json.loads(text)
    VALIDATOR.validate(content)
    assert (content["version"], "tie_break" in content["game"]) == (version, bool(house_rules))
    (tmp_path / "game.pvpp").write_text(text, encoding="utf-8")
    assert run(["replay", str(tmp_path / "game.pvpp")]) == 0
    assert ("Red wins. Tie-break" in capsys.readouterr().out) == bool(house_rules)


@pytest.mark.parametrize(("rules", "value"), [("bonus", "yes"), ("standard", True)])
def test_a_file_with_a_bad_one_is_refused_by_name(rules, value, tmp_path):
    content = json.loads(dumps(new_game(LOBBY, TWO, rules=rules)))
    content["game"]["tie_break"] = value
    (tmp_path / "game.pvpp").write_text(json.dumps(content), encoding="utf-8")
    assert not VALIDATOR.is_valid(content)
    with pytest.raises(PvppError, match="tie_break"):
        api.load(tmp_path / "game.pvpp")


def test_simulate_offers_it_for_bonus_only(tmp_path, capsys):
    command = ["simulate", "--bots", "random,random", "--games", "1", "--tie-break"]
    assert run([*command, "--save", str(tmp_path)]) == 0
    assert json.loads((tmp_path / "game-1.pvpp").read_text())["game"]["tie_break"] is True
    assert run([*command, "--rules", "standard"]) == 2
    assert "The Standard rules have no option “tie_break”" in capsys.readouterr().err
