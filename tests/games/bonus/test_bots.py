from dataclasses import replace

import pytest

from pvpp_addon.bots.quick_sight import QuickSight
from pvpp_addon.games.bonus.bots import BOTS
from pvpp_addon.games.bonus.moves import Phase, Roll
from pvpp_addon.games.common.look import look
from pvpp_addon.games.match import match_game, play_out, think
from pvpp_addon.games.replay import new_game, state_of
from pvpp_addon.model.hall import Door, Side
from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.sight.sight import sight_of
from tests.games.bonus.games import BLUE, RED, TWO, after, begin, hide, idle_until, rolled
from tests.rules.halls import block, hall
from tests.sight.crowded import crowded_hall

WALL = block(2.4, 0.2, 1.5)


def with_bot(name):
    return (TWO[0], replace(TWO[1], bot=name))


def doors_that_catch(state, ghost):
    return sum(ghost in look(state, Door(state.side, number)).caught for number in range(1, 7))


def second_round(name, red, blue):
    """Blue, a bot, is to move the one wall. The keyhole is in the west."""
    state = idle_until(
        begin(hall(wall=(WALL, (4, 3, 0), (0, 0, 90))), with_bot(name)), Phase.GHOSTS
    )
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
    state = state.after(finish(think(state)))
    assert doors_that_catch(state, "blue-large-1") == 0
    assert doors_that_catch(replace(state, side=Side.WEST), "blue-large-1") <= 1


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
