"""The printed rules and the rulings: what each allows, and what it refuses."""

from dataclasses import replace

import pytest

from pvpp_addon.games.bonus.moves import Hide, Pass, Phase, Roll
from pvpp_addon.games.bonus.rules import BonusRule
from pvpp_addon.model.game import Placement, Player
from pvpp_addon.model.hall import Side
from pvpp_addon.model.pose import Pose
from pvpp_addon.rules.dropping import drop_furniture
from pvpp_addon.rules.problem import Rule
from tests.games.bonus.games import (
    BLUE,
    GREEN,
    LOBBY,
    RED,
    TWO,
    after,
    begin,
    hide,
    idle_move,
    idle_until,
    move,
    refused,
)
from tests.rules.halls import BENCH, DICE, PLANK, bounds, breaches, hall

THREE = (Player(RED, Side.WEST), Player(BLUE, Side.SOUTH), Player(GREEN, Side.NORTH))


def hiding():
    return idle_until(begin(), Phase.GHOSTS)


def test_the_first_player_leads_with_the_keyhole_on_their_side_and_seven_ghosts_each():
    state = begin(players=THREE)
    assert (state.round, state.phase, state.side) == (1, Phase.FURNITURE, Side.WEST)
    assert state.lead == state.to_play == THREE[0]
    assert [ghost.size for ghost in state.reserve(BLUE)] == [
        "large",
        *["medium"] * 2,
        *["small"] * 4,
    ]


@pytest.mark.parametrize(
    "players",
    [
        TWO[:1],
        (*TWO, *THREE),
        (TWO[0], Player(RED, Side.EAST)),
        (TWO[0], Player(BLUE, Side.SOUTH)),
        (TWO[0], replace(TWO[1], lenient=1.5)),
    ],
)
def test_a_table_has_two_to_four_players_with_their_own_colours_and_sides(players):
    with refused(Rule.SET_UP):
        begin(players=players)


def test_a_new_game_needs_a_legal_opening():
    with refused(Rule.RESTING, "stool"):
        begin(LOBBY.with_poses({"stool": Pose((1, 1, 1))}))


def test_turns_go_clockwise_while_the_lead_and_the_keyhole_move_on():
    state, rounds = begin(players=THREE), {}
    while state.to_play:
        rounds.setdefault(state.side, []).append(state.to_play.colour[0])
        state = state.after(idle_move(state))
    order = [(side, "".join(turns)) for side, turns in rounds.items()]
    assert order == [("W", "rgbrgbr"), ("N", "gbrgbrg"), ("E", "brgbrgb"), ("S", "rgbrgbr")]


def test_nobody_plays_out_of_turn():
    with refused(Rule.TURN_ORDER, "Red may move"):
        begin().after(Pass(BLUE))
    with refused(Rule.TURN_ORDER):
        idle_until(begin(), Phase.LOOK).after(Roll(BLUE, 1))


def test_each_move_has_its_phase_and_hiding_cannot_be_passed():
    for state, wrong in [(begin(), Roll(RED, 1)), (begin(), hide(RED)), (hiding(), Pass(RED))]:
        with refused(Rule.PHASE):
            state.after(wrong)


def test_a_piece_is_moved_once_a_round():
    state = begin().after(move(RED, "stool", (1.3, 2.7, 0), (0, 0, 17)))
    assert state.layout.piece("stool").pose == Pose((1.3, 2.7, 0), (0, 0, 17))
    assert (state.moved, state.movable) == (("stool",), ("bench",))
    with refused(BonusRule.ONCE_A_ROUND):
        state.after(move(BLUE, "stool", (1, 1, 0)))
    next_round = idle_until(state, Phase.FURNITURE, round=2)
    assert next_round.after(move(BLUE, "stool", (1, 1, 0))).moved == ("stool",)


@pytest.mark.parametrize("piece", ["sofa", "red-small-1", "stool"])
def test_only_furniture_in_the_hall_is_moved(piece):
    with refused(BonusRule.ONE_PIECE):
        begin(LOBBY.with_poses({"stool": None})).after(move(RED, piece, (1, 1, 0)))


@pytest.mark.parametrize(
    ("place", "rule"),
    [((1, 1, 0.3), Rule.RESTING), ((0, 1, 0), Rule.INSIDE_HALL), ((2.25, 3, 0), Rule.NOT_SUNK)],
)
def test_a_pose_is_final_and_must_be_legal(place, rule):
    with refused(rule):
        begin().after(move(RED, "stool", place))


def test_a_piece_cannot_be_put_on_what_it_carried():
    with refused(Rule.RESTING):
        begin(hall(a=(DICE, (3, 3, 0)), b=(DICE, (3, 3, 0.4)))).after(move(RED, "a", (3, 3, 0.8)))


def test_settling_is_not_a_move():
    stacked = begin(hall(bench=(BENCH, (3, 3, 0)), stool=(DICE, (3, 3, 0.8))))
    state = stacked.after(move(RED, "bench", (3, 5, 0)))
    assert state.game.moves[-1].settled == (Placement("stool", Pose((3, 3, 0))),)
    assert state.after(move(BLUE, "stool", (1, 1, 0))).moved == ("bench", "stool")


def test_a_player_hides_the_large_ghost_or_two_others():
    large, pair = hide(RED, large_1=(1, 3, 0)), hide(BLUE, small_3=(5, 5, 0), medium_2=(3, 3, 0))
    state = after(hiding(), large, pair)
    assert (state.phase, state.scores) == (Phase.LOOK, {RED: 1, BLUE: 2})


@pytest.mark.parametrize(
    "names", [[], ["small_1"], ["large_1", "small_1"], ["small_1", "small_2", "small_3"]]
)
def test_no_other_choice_of_ghosts_will_do(names):
    with refused(BonusRule.LARGE_OR_TWO):
        hiding().after(hide(RED, **{name: (1 + i, 5, 0) for i, name in enumerate(names)}))


def test_only_ghosts_of_ones_own_reserve_are_hidden():
    twice = tuple(Placement("red-small-1", Pose((x, 1, 0))) for x in (2, 4))
    for wrong in (hide(BLUE, large_1=(1, 3, 0)).placements, twice):
        with refused(BonusRule.FROM_RESERVE):
            hiding().after(Hide(RED, wrong))


@pytest.mark.parametrize("caught", [(), ("blue-large-1",)])
def test_a_ghost_in_the_hall_or_the_box_is_never_hidden_again(caught):
    state = idle_until(begin(), Phase.LOOK).after(Roll(RED, 1, caught))
    with refused(BonusRule.FROM_RESERVE):
        idle_until(state, Phase.GHOSTS, round=2).after(hide(BLUE, large_1=(1, 3, 0)))


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        ((5, 5.1, 0), Rule.GHOSTS_APART),
        ((1, 3, 1), Rule.GHOST_STANDING),
        ((7, 1, 0), Rule.INSIDE_HALL),
    ],
)
def test_a_ghost_is_hidden_legally(place, rule):
    with refused(rule):
        hiding().after(hide(RED, small_1=(5, 5, 0), small_2=place))


def test_a_ghost_stays_on_its_cell_when_its_furniture_goes_even_inside_another():
    state = hiding().after(hide(RED, small_1=(3, 3, 0.8), small_2=(3, 3, 0)))
    state = idle_until(state, Phase.FURNITURE, round=2).after(move(BLUE, "bench", (3, 1, 0)))
    assert state.layout.piece("red-small-1").pose == state.layout.piece("red-small-2").pose


def test_furniture_passes_through_a_ghost():
    state = idle_until(hiding().after(hide(RED, large_1=(5, 1, 0))), Phase.FURNITURE, round=2)
    assert breaches(state.after(move(BLUE, "stool", (5, 1, 0))).layout) == set()


def test_a_piece_falls_when_the_ghost_that_it_leans_on_is_boxed():
    state = idle_until(begin(hall(plank=(PLANK, (3, 1, 0)))), Phase.GHOSTS)
    state = state.after(hide(RED, medium_1=(3.6, 3, 0), small_1=(1, 1, 0)))
    state = idle_until(state, Phase.FURNITURE, round=2)
    leaning = drop_furniture(state.layout, "plank", Pose((3, 3, 1.5)), lean=True).pose
    state = after(state, move(BLUE, "plank", leaning.location, leaning.rotation), Pass(RED))
    state = after(state, idle_move(state), hide(RED, large_1=(5, 1, 0)))
    assert bounds(state.layout, "plank")[1, 2] > 0.7
    state = state.after(Roll(BLUE, 1, ("red-medium-1",)))
    assert bounds(state.layout, "plank")[1, 2] == pytest.approx(0.05, abs=0.005)


@pytest.mark.parametrize("number", [0, 7])
def test_a_die_has_six_faces(number):
    with refused(Rule.DIE):
        idle_until(begin(), Phase.LOOK).after(Roll(RED, number))


@pytest.mark.parametrize(
    ("caught", "winners", "said"),
    [((), (RED, BLUE), "The win is shared: Red, Blue"), (("red-large-1",), (BLUE,), "Blue wins")],
)
def test_after_four_sides_each_ghost_is_a_point_and_most_points_win(caught, winners, said):
    state = idle_until(begin(), Phase.LOOK, round=4).after(Roll(BLUE, 2, caught))
    assert (state.phase, state.to_play, state.winners) == (Phase.OVER, None, winners)
    assert state.scores == {RED: 7 - len(caught), BLUE: 7}
    assert str(state.prompt) == said
    with refused(Rule.GAME_OVER):
        state.after(Pass(RED))


def test_the_prompt_offers_only_what_is_left():
    assert str(hiding().prompt) == "Red must hide the large ghost, or two of the others"
    assert str(idle_until(begin(), Phase.GHOSTS, round=2).prompt) == "Blue must hide two ghosts"
    assert "no furniture is left" in str(begin(hall()).prompt)
