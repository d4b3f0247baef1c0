from dataclasses import replace
from random import Random

import pytest

from pvpp_addon.bots.quick_sight import QuickSight
from pvpp_addon.games.bonus.bots import BOTS
from pvpp_addon.games.bonus.moves import MoveFurniture, Pass, Phase, Roll
from pvpp_addon.games.common.look import look
from pvpp_addon.games.match import match_game, play_out, think
from pvpp_addon.games.replay import new_game, state_of
from pvpp_addon.model.hall import Door, Side
from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.rules.placement import upright
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.sight.sight import sight_of
from tests.games.bonus.games import BLUE, RED, TWO, after, begin, hide, idle_until, rolled
from tests.rules.halls import block, hall
from tests.sight.crowded import crowded_hall

WALL = block(2.4, 0.2, 1.5)
ONE_WALL = hall(wall=(WALL, (4, 3, 0), (0, 0, 90)))
RED_THREE = {"red-large-1", "red-small-1", "red-small-2"}


def with_bot(name):
    return (TWO[0], replace(TWO[1], bot=name))


def doors_that_catch(state, ghost):
    return sum(ghost in look(state, Door(state.side, number)).caught for number in range(1, 7))


def move_of(name, state, seed=0):
    return finish(BOTS[name](state, Random(seed)))


def second_round(name, red, blue, layout=ONE_WALL):
    """Blue, a bot, is to move furniture. The keyhole is in the west."""
    state = idle_until(begin(layout, with_bot(name)), Phase.GHOSTS)
    return after(state, hide(RED, large_1=red), hide(BLUE, large_1=blue), Roll(RED, 1, ()))


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("furnished", [True, False])
def test_a_bot_plays_a_legal_game_to_its_end(name, furnished):
    document = match_game([name, "easy"], 1, 0)
    end = finish(play_out(document if furnished else new_game(hall(), document.game.players)))
    assert end.phase is Phase.OVER
    assert len(end.boxed) + sum(end.scores.values()) == 14


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_makes_the_same_move_in_the_same_state_and_reports_progress(name):
    state, steps = second_round(name, (1, 1, 0), (2, 4, 0)), []
    assert finish(think(state), steps.append) == finish(think(state))
    fractions = [step.fraction for step in steps]
    assert fractions == sorted(fractions)
    assert all(0 <= fraction <= 1 for fraction in fractions)


def test_a_bot_rolls_the_games_die():
    state = idle_until(begin(players=with_bot("strong")), Phase.LOOK, round=2)
    assert finish(think(state)) == Roll(BLUE, rolled(state))


def test_strong_shelters_its_own_ghost():
    state = second_round("strong", (1, 1, 0), (3, 4, 0))
    moved = state.after(finish(think(state)))
    assert doors_that_catch(moved, "blue-large-1") <= 1 < doors_that_catch(state, "blue-large-1")


@pytest.mark.parametrize(("name", "bared"), [("strong", True), ("easy", False)])
def test_only_strong_takes_a_rivals_cover_away(name, bared):
    state = second_round(name, (4.5, 3, 0), (2, 5, 0))
    moved = state.after(finish(think(state)))
    assert doors_that_catch(state, "red-large-1") == 0
    assert (doors_that_catch(moved, "red-large-1") > 0) == bared


def test_strong_hides_from_this_side_and_the_next():
    walls = hall(south=(WALL, (3, 2, 0)), west=(WALL, (1.7, 3.3, 0), (0, 0, 90)))
    state = idle_until(begin(walls, with_bot("strong")), Phase.GHOSTS)
    state = state.after(hide(RED, large_1=(5.5, 5.5, 0)))
    move = finish(think(state))
    state = state.after(move)
    for ghost in (placement.piece for placement in move.placements):
        assert doors_that_catch(state, ghost) == 0
        assert doors_that_catch(replace(state, side=Side.WEST), ghost) <= 1


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("phase", [Phase.FURNITURE, Phase.GHOSTS])
def test_a_bot_does_not_see_the_die_ahead(name, phase):
    state = idle_until(second_round(name, (1, 1, 0), (2, 4, 0)), phase, round=2)
    others = (replace(state, game=replace(state.game, seed=seed)) for seed in range(1, 50))
    other = next(each for each in others if abs(rolled(each) - rolled(state)) > 2)
    assert move_of(name, state) == move_of(name, other)


@pytest.mark.parametrize(("lenient", "bared"), [(0.0, True), (0.5, False)])
def test_easy_takes_away_a_piece_crammed_with_ghosts_but_never_a_childs(lenient, bared):
    players = (replace(TWO[0], lenient=lenient), replace(TWO[1], bot="easy"))
    state = begin(hall(chest=(block(2.4, 1.0, 1.5), (3, 3, 0))), players)
    state = after(
        idle_until(state, Phase.GHOSTS),
        *(hide(RED, large_1=(3, 3, 0)), hide(BLUE, large_1=(5, 5, 0)), Roll(RED, 1, ())),
    )
    state = after(
        idle_until(state, Phase.GHOSTS, round=2),
        hide(BLUE, small_1=(1, 5, 0), small_2=(2, 5, 0)),
        hide(RED, small_1=(2.2, 3, 0), small_2=(3.8, 3, 0)),
        *(Roll(BLUE, 1, ()), Pass(RED)),
    )
    moved = state.after(move_of("easy", state))
    assert bool(look(moved, Door(moved.side, 3)).sightings.keys() & RED_THREE) == bared


def test_easy_joins_in_from_the_first_turn():
    state = state_of(match_game(["easy", "easy"], 1, 0))
    assert all(isinstance(move_of("easy", state, seed), MoveFurniture) for seed in range(5))


def test_strong_lays_a_low_piece_on_end_to_cover_a_tall_ghost():
    plank = hall(plank=(block(1.6, 1.6, 0.3), (5, 1, 0)))
    state = second_round("strong", (1, 1, 0), (3, 4, 0), plank)
    move = move_of("strong", state)
    assert not upright(move.placement.pose)
    assert doors_that_catch(state.after(move), "blue-large-1") <= 1


def test_strong_stacks_when_no_piece_is_tall_enough_alone():
    cube = block(0.9, 0.9, 0.9)
    cubes = hall(near=(cube, (3, 4, 0)), far=(cube, (5, 1, 0)))
    state = second_round("strong", (1, 1, 0), (3, 4, 0), cubes)
    move = move_of("strong", state)
    assert move.placement.piece == "far" and doors_that_catch(state, "blue-large-1") == 6
    assert doors_that_catch(state.after(move), "blue-large-1") == 0


def test_strong_varies_its_openings():
    state = idle_until(begin(hall()), Phase.GHOSTS)
    assert {len(move_of("strong", state, seed).placements) for seed in range(4)} == {1, 2}


def test_a_glance_mostly_agrees_with_sight():
    layout, doors = replace(crowded_hall(0), covered_mirror=True), Side.SOUTH.doors
    furniture = [body_of(layout, piece) for piece in layout.furniture]
    guess = QuickSight(layout, doors, layout.ghosts).hidden(furniture)
    seen = [sight_of(layout).look(door, layout.ghosts) for door in doors]
    truth = [[ghost.id not in each for ghost in layout.ghosts] for each in seen]
    assert not (truth & ~guess).any()
    assert (guess == truth).mean() > 0.85


def test_seats_rotate_and_each_bot_keeps_its_colour():
    names = ["random", "easy", "strong"]
    tables = [match_game(names, 0, number).game.players for number in range(3)]
    assert [players[0].bot for players in tables] == names
    assert len({(player.bot, player.colour) for players in tables for player in players}) == 3


def test_nobody_thinks_for_a_person_or_an_unknown_bot():
    with pytest.raises(PvppError, match="not a bot's turn"):
        finish(think(begin()))
    with pytest.raises(PvppError, match="no bot “genius”"):
        finish(think(state_of(match_game(["genius", "easy"], 0, 0))))
