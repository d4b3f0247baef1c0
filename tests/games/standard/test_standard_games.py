"""Whole games: what holds in every one, and what the bots may know."""

import json
import os
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings, strategies

from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.common.look import catching_doors
from pvpp_addon.games.common.walking import Card
from pvpp_addon.games.match import match_game, play_out
from pvpp_addon.games.replay import history, looks, played, position_problems, state_of
from pvpp_addon.games.standard.bots import BOTS
from pvpp_addon.games.standard.moves import Phase, Walk
from pvpp_addon.model import Layout, finish
from pvpp_addon.rules.shuffling import shuffled
from tests.formats.pvpp.test_schema import VALIDATOR
from tests.games.bonus.games import RED, TWO
from tests.games.standard.races import begin, idle_until, next_walk, walk

POINTS = {"small": 1, "medium": 3, "large": 5}


@pytest.mark.parametrize("count", [2, 3, 4])
@settings(max_examples=int(os.environ.get("PVPP_GAMES", 2)))
@given(seed=strategies.integers(0, 10**6))
def test_a_random_game_ends_keeps_every_ghost_and_replays_the_same(count, seed):
    opening = match_game(["random"] * count, seed, 0, "standard")
    end = finish(play_out(opening))
    document = end.saved_in(opening)
    sides = [look.door.side for _, look in looks(document)]
    assert len(sides) == 5 and all(map(str.__ne__, sides, sides[1:])) and end.winners
    for colour, score in end.scores.items():
        assert score == sum(POINTS[key.split("-")[1]] for key in end.escaped if colour in key)

    for state in history(document):
        assert len(state.layout.ghosts) == 7 * count
        assert not {ghost.id for ghost in state.hidden} & set(state.escaped)
        assert position_problems(state.saved_in(opening)) == ()
    for state, move in played(document):
        assert str(state.describe(move)) and str(state.describe(move, fully=True))
        if isinstance(move, Walk):
            assert sum(route.steps for route in move.routes) <= state.cards[move.player].steps

    VALIDATOR.validate(json.loads(dumps(document)))
    assert state_of(parse(dumps(document))) == end
    bare = tuple(move.without_consequences() for move in document.game.moves)
    assert state_of(replace(document, game=replace(document.game, moves=bare))) == end


@pytest.fixture(scope="module")
def decisions():
    """A state in each phase in which a bot decides, with ghosts in the hall."""
    card = Card(5, ("piano", "table"))
    state = walk(
        walk(begin(Card(5), Card(5), card, layout=shuffled(1)), large_1="c1 c2"), small_1="c6"
    )
    return [idle_until(state, phase, 2) for phase in (Phase.FURNITURE, Phase.GHOSTS, Phase.LOOK)]


@pytest.mark.parametrize("name", BOTS)
def test_no_bot_sees_the_die_or_the_deck_ahead(name, decisions):
    for state in decisions:
        deck = replace(state.deck, cards=(*state.drawn, *[Card(1)] * 6))
        other = replace(state, game=replace(state.game, seed=99, options=deck))
        move = finish(BOTS[name](state, Random(1)))
        assert move == finish(BOTS[name](other, Random(1)))
        assert len(state.after(move).game.moves) == len(state.game.moves) + 1


@pytest.mark.parametrize("name", ["easy", "medium", "strong"])
def test_a_bot_walks_its_large_ghost_out_when_it_can(name):
    state = next_walk(walk(begin(layout=Layout()), large_1="c1 c2 c3 c4"), RED)
    assert state.after(finish(BOTS[name](state, Random(0)))).scores[RED] == 5


@pytest.mark.parametrize(("lenient", "bared"), [(0.0, True), (0.5, False)])
def test_easy_may_bare_a_ghost_in_passing_but_never_a_childs(lenient, bared):
    layout, players = shuffled(2), (replace(TWO[0], lenient=lenient), TWO[1])
    card = Card(5, tuple(piece.id for piece in layout.furniture))
    state = idle_until(begin(*[card] * 4, players=players, layout=layout), Phase.GHOSTS)
    for _ in players:
        state = state.after(finish(BOTS["medium"](state, Random(0))))
    state = idle_until(state, Phase.FURNITURE, 2)
    ends = [state.after(finish(BOTS["easy"](state, Random(seed)))) for seed in range(6)]
    red = [ghost for ghost in state.hidden if ghost.colour == RED]
    before, *after = (catching_doors(each, red) for each in (state, *ends))
    assert any({*doors[key]} - {*before[key]} for doors in after for key in before) == bared
    assert any(end.layout != state.layout for end in ends)


def test_strong_varies_its_opening():
    state = begin(Card(5), layout=shuffled(1))
    assert len({finish(BOTS["strong"](state, Random(seed))) for seed in range(3)}) == 3
