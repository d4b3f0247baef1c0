"""A Standard game from the sidebar, which knows nothing of its rules."""

import json

import pytest

from pvpp_addon import api
from pvpp_addon.games.standard.moves import Phase
from tests.blender.scenes import reopened
from tests.ui.games import play_on, table
from tests.ui.play_view import screen
from tests.ui.puzzles import refused, sidebar
from tests.ui.screen import overlay_texts


@pytest.fixture
def deck(tmp_path):
    cards = [{"steps": 6, "furniture": ["table", "mirror"]}] * 10
    path = tmp_path / "deck.json"
    path.write_text(json.dumps({"format": "pvpp-deck", "version": 1, "deck": cards}), "utf-8")
    return str(path)


def shows(*texts):
    return all(text in sidebar(None) for text in texts)


def test_a_ghost_crosses_the_hall_and_the_game_is_saved_and_told(addon, deck, tmp_path):
    addon.new_game(
        rules="standard", blue="PERSON", hall="lobby", deck=deck, red_lenient=100, coach=True
    )
    assert shows("Round 1 of 5", "Table or Mirror", "reconstructed", "Nobody knows yet")
    with refused("not on your card"):
        addon.place_piece(piece="piano", location=(1, 1))
    addon.end_turn()
    addon.end_turn()
    addon.place_piece(piece="red-large-1", location=(0.4, 4.5))
    assert shows("Steps left: 1")
    with refused("too far"):
        addon.place_piece(piece="red-small-1", location=(2.5, 1.5))
    addon.end_turn()
    addon.end_turn()
    addon.roll_die(number=2)
    reopened(tmp_path / "game.blend")
    assert shows("Roll-off: Red 2", "Blue rolls")
    addon.roll_die(number=5)
    assert shows("Blue chooses the side", "West") and not addon.roll_die.poll()
    addon.choose_move(number=1)
    addon.take_back()
    addon.choose_move(number=4)
    addon.roll_die(number=1)
    assert table().look.door.name == "E1" and not table().look.caught
    addon.continue_game()

    for _ in range(3):
        addon.end_turn()
    addon.place_piece(piece="red-small-1", location=(2.5, 0.5))
    assert shows("Walk Out: Large, a5")
    addon.choose_move(number=1)
    assert shows("Steps left: 3") and table().state.scores["red"] == 5 and not table().changed
    assert any(text.endswith("of 18 doors") for text in overlay_texts())
    with refused("has got out"):
        addon.place_piece(piece="red-large-1", location=(0.5, 0.5))
    while not table().is_over or table().look:
        game = table()
        assert screen().tiles
        if game.look:
            addon.continue_game()
        elif game.state.phase in (Phase.FURNITURE, Phase.GHOSTS):
            addon.end_turn()
        else:
            (addon.roll_die if game.state.chance else addon.choose_move)()

    addon.save(filepath=str(path := tmp_path / "game.pvpp"))
    assert (api.replay(path)["escaped"], api.replay(path)["winners"]) == (["red-large-1"], ["red"])
    addon.render_shots(doors="LOOKS", size=32, directory=str(tmp_path))
    addon.export(filepath=str(tmp_path / "game.html"), size=32)
    page = (tmp_path / "game.html").read_text("utf-8")
    assert (tmp_path / "round-1-E1.png").is_file()
    assert "Large ghost out of the hall" in page and "reconstructed" in page


def test_play_again_shuffles_the_deck_anew(addon):
    addon.new_game(rules="standard", red="EASY", blue="MEDIUM", hall="lobby")
    while not table().is_over or table().look:
        play_on(addon)
    cards = table().state.deck.cards
    addon.play_again()
    assert table().state.deck.cards != cards and sorted(table().state.deck.cards) == sorted(cards)
