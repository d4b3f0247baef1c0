"""Every version of Blender, Python and numpy gives these same results."""

import hashlib

import pytest

from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.match import match_game, play_out
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.progress import finish
from pvpp_addon.sight.sight import sight_of
from tests.sight.crowded import crowded_hall

pytestmark = pytest.mark.quick


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def test_verdicts():
    verdicts = [
        f"{door.name} {ghost} {how.via}"
        for layout in (crowded_hall(seed, tumbled=seed % 2) for seed in range(8))
        for door, seen in sight_of(layout).looks(DOORS, layout.ghosts).items()
        for ghost, how in seen.items()
    ]
    assert (len(verdicts), digest("\n".join(verdicts))) == (3253, "351bd7ac22da")


def test_a_game_between_bots_with_all_that_settles_and_is_caught():
    document = match_game(("random", "strong", "easy", "random"), 1, 0)
    assert digest(dumps(finish(play_out(document)).saved_in(document))) == "12c08fe7a670"
