"""A Standard game in a file, a deck's own file, and the commands that read them."""

import json
from dataclasses import replace

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.replay import new_game, state_of
from pvpp_addon.games.standard.deck import OUR_DECK, read_deck
from pvpp_addon.games.standard.moves import Phase
from pvpp_addon.model import PvppError
from pvpp_addon.model.pieces import STOCK_SHAPES
from tests.formats.pvpp.test_schema import VALIDATOR
from tests.games.bonus.games import LOBBY, TWO
from tests.games.standard.races import idle_until

CARDS = [{"steps": 6, "furniture": ["piano", "table"]}, *[{"steps": 9}] * 9]
ENTER = {"ghost": "red-small-1", "path": ["c1", "c2", "d2"], "location": [3.6, 1.4, 0]}
ROUND = [
    {"player": "red", "pass": True},
    {"player": "red", "walk": [ENTER]},
    {"player": "blue", "walk": []},
    {"roll_off": {"red": 2, "blue": 5}},
    {"player": "blue", "side": "W", "roll": 3},
]


def game(*moves, **keys):
    players = [{"colour": "red", "side": "S"}, {"colour": "blue", "side": "N"}]
    keys = {"rules": "standard", "players": players, "deck": CARDS, "moves": [*moves]} | keys
    return {
        "format": "pvpp",
        "version": 2,
        "furniture": [{"shape": "piano", "cell": "e5"}],
        "game": keys,
    }


def deck_file(folder, cards, **keys):
    path = folder / "deck.json"
    path.write_text(
        json.dumps({"format": "pvpp-deck", "version": 1, "deck": cards} | keys), "utf-8"
    )
    return path


def test_a_round_is_read_replayed_and_written_as_it_was():
    assert api.replay(game(*ROUND)) == {
        **{"round": 2, "phase": "ghosts", "to_play": "blue", "side": "W", "boxed": []},
        **{"scores": {"red": 0, "blue": 0}, "winners": [], "escaped": []},
    }
    written = api.load(game(*ROUND) | {"version": 1})
    assert (written["version"], written["game"]["moves"], written["game"]["deck"]) == (
        2,
        ROUND,
        CARDS,
    )
    VALIDATOR.validate(written)


@pytest.mark.parametrize(
    ("more", "phase", "to_play", "side"),
    [
        ([], "roll-off", "red", None),
        ([{"roll_off": {"red": 2, "blue": None}}], "roll-off", "blue", None),
        ([{"roll_off": {"blue": 2, "red": 2}}], "roll-off", "red", None),
        ([ROUND[3]], "look", "blue", None),
        ([ROUND[3], {"player": "blue", "side": "E"}], "look", "blue", "E"),
    ],
)
def test_a_game_can_be_saved_between_any_two_dice(more, phase, to_play, side):
    written = api.load(game(*ROUND[:3], *more))
    VALIDATOR.validate(written)
    assert written["game"]["moves"][3:] == more
    assert [api.replay(written)[key] for key in ("phase", "to_play", "side")] == [
        phase,
        to_play,
        side,
    ]


def test_a_game_has_its_own_scores():
    out = {"ghost": "red-small-1", "path": ["d3", "d4", "d5", "d6", "out"]}
    moves = *ROUND[:4], ROUND[4] | {"caught": []}, ROUND[2], {"player": "red", "walk": [out]}
    report = api.replay(game(*moves, scores={"small": 2}))
    assert (report["escaped"], report["scores"]) == (["red-small-1"], {"red": 2, "blue": 0})


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([*ROUND, {"player": "red", "walk": []}], "move 6 breaks the rule “turn-order”"),
        ([*ROUND[:3], {"roll_off": {"red": 2}}], "move 4 breaks the rule “roll-off”"),
        ([{"roll_off": {"red": None, "blue": 2}}], "move 1 .*first of its players"),
        ([{"player": "red", "roll": 2}], "exactly one of: move, pass, walk"),
        ([{"walk": []}], "“player” is needed"),
        ([{"player": "red", "side": "W", "caught": []}], "“roll” is needed"),
        ([{"player": "red", "walk": [ENTER | {"path": ["out", "c1"]}]}], "only be the last"),
        ([{"player": "red", "walk": [ENTER | {"path": ["out"]}]}], "does not go with “out”"),
        ([ROUND[0], {"player": "red", "walk": [ENTER | {"path": []}]}], "takes no step"),
    ],
)
def test_a_bad_move_is_named(moves, cause):
    with pytest.raises(PvppError, match=cause):
        api.replay(game(*moves))


@pytest.mark.parametrize(
    "card",
    [
        *({"steps": steps} for steps in (0, 2.5, "6", None)),
        *({"steps": 4, "furniture": f} for f in ("piano", ["a", "b", "c"], ["a", "a"], [3], [""])),
        *({"stepz": 4}, 7, None),
    ],
    ids=str,
)
def test_a_bad_card_is_named(card, tmp_path):
    cards = [*CARDS[:2], card, *CARDS]
    with pytest.raises(PvppError, match=r"deck\.json: Line 1, card 3 "):
        read_deck(deck_file(tmp_path, cards))
    with pytest.raises(PvppError, match="card 3 "):
        api.load(game(deck=cards))


def test_a_deck_file_must_last_the_game(tmp_path):
    with pytest.raises(PvppError, match="2 players need 10 cards, and it has 9"):
        read_deck(deck_file(tmp_path, CARDS[1:]))


def test_a_games_deck_must_last_only_as_far_as_its_moves():
    short = game(*ROUND, deck=CARDS[:2])
    assert api.replay(short)["round"] == 2 and api.load(short)["game"]["deck"] == CARDS[:2]
    with pytest.raises(PvppError, match="round 2: 2 players need 4 cards, and it has 3"):
        api.load(game(*ROUND, ROUND[2], deck=CARDS[:3]))
    with pytest.raises(PvppError, match="round 1: 2 players need 2 cards, and it has 0"):
        api.load(game(deck=[]))


def test_a_short_deck_starts_again_and_is_saved_as_it_was_drawn():
    document = parse(json.dumps(game(*ROUND, deck=[CARDS[0], {"steps": 1}, {"steps": 2}])))
    assert "starts again" in str(state_of(document).caveats[-1])
    played = idle_until(state_of(document), Phase.LOOK, round=4)
    saved = parse(dumps(replace(document, game=played.game)))
    assert [card.steps for card in saved.game.options.cards] == [6, 1, 2] * 3
    assert state_of(saved).drawn == played.drawn


def test_our_deck_is_shuffled_by_the_seed_and_names_the_stock_furniture():
    ours = read_deck(OUR_DECK).cards
    assert len(ours) == 20 and {n for card in ours for n in card.furniture} == set(STOCK_SHAPES)
    dealt = [new_game(LOBBY, TWO, seed, rules="standard").game.options.cards for seed in (1, 1, 2)]
    assert dealt[0] == dealt[1] != dealt[2] and sorted(dealt[2]) == sorted(ours)


def test_simulate_plays_an_owners_deck_and_the_saved_game_carries_it(tmp_path, capsys):
    deck = deck_file(tmp_path, [{"steps": 11}] * 10, scores={"large": 50})
    command = ["simulate", "--bots", "easy,random", "--games", "1", "--deck", str(deck)]
    assert run(command) == 2 and "use no deck" in capsys.readouterr().err
    assert run([*command, "--rules", "standard", "--save", str(tmp_path)]) == 0
    deck.unlink()
    saved = api.load(tmp_path / "game-1.pvpp")["game"]
    assert (saved["deck"], saved["scores"]["large"]) == ([{"steps": 11}] * 10, 50)
    assert run(["replay", str(tmp_path / "game-1.pvpp")]) == 0
    assert "reconstructed from reviews" in capsys.readouterr().out
