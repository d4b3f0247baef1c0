from types import SimpleNamespace

from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import Document
from pvpp_addon.ui.modes.game.choices import last_choices, remember
from tests.blender.scenes import reopened
from tests.games.bonus.games import LOBBY
from tests.games.bonus.test_tie_break import RED_LATER, ended
from tests.ui.games import table
from tests.ui.play_view import screen, texts
from tests.ui.puzzles import sidebar


def house_rules():
    return table().state.game.house_rules


def test_new_game_takes_one_and_play_now_remembers_it(addon, tmp_path):
    addon.new_game(tie_break=True)
    reopened(tmp_path / "game.blend")
    assert house_rules() == {"tie_break"} and "Our own rule" in sidebar(None)
    remember(SimpleNamespace(**vars(last_choices()) | {"tie_break": True}))
    addon.new_game()
    assert not house_rules()
    addon.play_now()
    assert house_rules() == {"tie_break"}
    remember(SimpleNamespace(**vars(last_choices()) | {"rules": "standard"}))
    addon.play_now()
    assert not house_rules()


def test_the_ending_says_that_it_decided_and_play_again_keeps_it(addon, tmp_path):
    write(ended(RED_LATER).saved_in(Document(LOBBY)), tmp_path / "game.pvpp")
    addon.open(filepath=str(tmp_path / "game.pvpp"))
    assert "Red wins. Tie-break, by looks survived: Red 14, Blue 12" in texts(screen())
    addon.play_again()
    assert house_rules() == {"tie_break"} and not table().moves
