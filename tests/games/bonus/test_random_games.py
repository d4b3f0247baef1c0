import os
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies

from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.match import match_game, play_out
from pvpp_addon.games.replay import history, position_problems, state_of
from pvpp_addon.model.pieces import ghosts_of
from pvpp_addon.model.progress import finish


@pytest.mark.parametrize("count", [2, 3, 4])
@settings(max_examples=int(os.environ.get("PVPP_GAMES", 8)))
@given(seed=strategies.integers(0, 10**6))
def test_a_random_game_ends_keeps_every_ghost_and_replays_the_same(count, seed):
    opening = match_game(["random"] * count, seed, 0)
    end = finish(play_out(opening))
    document = end.saved_in(opening)
    assert len(document.game.moves) == 4 * (2 * count + 1)
    assert end.winners
    assert not any(end.reserve(player.colour) for player in end.players)

    every_ghost = sorted(ghost.id for player in end.players for ghost in ghosts_of(player.colour))
    for state in history(document):
        waiting = [ghost for player in state.players for ghost in state.reserve(player.colour)]
        assert sorted([*state.boxed, *(g.id for g in (*waiting, *state.hidden))]) == every_ghost
        assert position_problems(state.saved_in(opening)) == ()

    assert state_of(parse(dumps(document))) == end
    bare = replace(
        document.game, moves=tuple(move.without_consequences() for move in document.game.moves)
    )
    assert state_of(replace(document, game=bare)) == end
