"""What each rule allows, and what it refuses."""

from dataclasses import replace

import pytest

from pvpp_addon.games.common.look import catching_doors
from pvpp_addon.games.common.walking import Card
from pvpp_addon.games.replay import state_of, taken_back
from pvpp_addon.games.standard.moves import (
    ChooseSide,
    MoveFurniture,
    Pass,
    Phase,
    Roll,
    RollOff,
    Route,
    Walk,
)
from pvpp_addon.games.standard.route_rules import StandardRule
from pvpp_addon.model import Cell, Document, Layout, Placement, Player, Pose, Side
from pvpp_addon.rules.problem import Rule
from tests.games.bonus.games import BLUE, GREEN, LOBBY, RED, TWO, refused
from tests.games.standard.races import begin, idle_until, next_walk, roll, route, walk

THREE = (*TWO, Player(GREEN, Side.WEST))
BOTH = Card(5, ("bench", "stool"))
ACROSS = "a1 a2 a3 a4 a5 a6"


def move(colour, piece, location=(5, 5, 0)):
    return MoveFurniture(colour, Placement(piece, Pose(location)))


def cell(state, ghost):
    pose = state.layout.piece(ghost).pose
    return pose and Cell.under(pose.location).name


def test_cards_are_drawn_clockwise_from_a_lead_that_passes_to_the_left():
    state = begin(*map(Card, range(1, 7)), players=THREE)
    assert state.cards == {RED: Card(1), GREEN: Card(2), BLUE: Card(3)}
    assert walk(state).acting.colour is GREEN
    with refused(Rule.TURN_ORDER):
        state.after(Walk(BLUE))
    state = idle_until(state, Phase.GHOSTS, 2)
    assert state.cards == {GREEN: Card(4), BLUE: Card(5), RED: Card(6)}
    assert state.acting.colour is GREEN


def test_only_a_card_with_furniture_gives_a_furniture_move():
    state = begin(Card(5), BOTH)
    assert (state.phase, state.acting.colour) == (Phase.FURNITURE, BLUE)
    with refused(Rule.PHASE):
        state.after(Walk(BLUE))
    state = state.after(Pass(BLUE))
    assert (state.phase, state.acting.colour) == (Phase.GHOSTS, RED)
    with refused(Rule.PHASE):
        state.after(move(RED, "stool"))


def test_furniture_must_be_on_the_card_and_in_the_hall():
    state = begin(Card(5, ("STOOL", "harp")))
    assert state.playable == ("stool",) and "lacks: harp" in str(state.caveats[-1])
    assert state.after(move(RED, "stool")).layout.piece("stool").pose == Pose((5, 5, 0))
    for piece in ("bench", "harp", "red-small-1"):
        with refused(StandardRule.ON_THE_CARD):
            state.after(move(RED, piece))
    with refused(Rule.INSIDE_HALL):
        state.after(move(RED, "stool", (6, 5, 0)))
    with refused(StandardRule.ONE_PIECE):
        state.move_with([move(RED, piece).placement for piece in BOTH.furniture])


def test_furniture_moves_once_a_round():
    state = begin(BOTH, BOTH, BOTH).after(move(RED, "stool"))
    assert state.playable == ("bench",)
    with refused(StandardRule.ONCE_A_ROUND):
        state.after(move(BLUE, "stool", (1, 5, 0)))
    assert idle_until(state, Phase.FURNITURE, 2).after(move(BLUE, "stool", (1, 5, 0))).moved


def test_steps_are_shared_out_and_need_not_all_be_used():
    state = begin(Card(4))
    assert cell(walk(state, small_1="a1 a2 b2", large_1="f1"), "red-small-1") == "b2"
    assert walk(state, small_1="a1").acting.colour is BLUE
    with refused(StandardRule.STEPS, "taken: 5.*allowed: 4"):
        walk(state, small_1="a1 a2 b2", large_1="f1 f2")


@pytest.mark.parametrize(
    ("side", "own", "other"),
    [("S", "c1", "c2"), ("W", "a3", "c1"), ("N", "c6", "c1"), ("E", "f3", "a3")],
)
def test_a_ghost_enters_on_its_own_side(side, own, other):
    state = begin(players=(Player(RED, Side(side)), Player(BLUE, Side(side).clockwise())))
    assert cell(walk(state, small_1=own), "red-small-1") == own
    with refused(StandardRule.ENTERING):
        walk(state, small_1=other)


def test_a_step_goes_to_a_cell_that_shares_an_edge_and_through_furniture():
    assert cell(walk(begin(), small_1="c1 c2 c3 c4 d4 d3 e3"), "red-small-1") == "e3"
    for path in ("c1 d2", "c1 c3", "c1 c1"):
        with refused(StandardRule.NEXT_CELL):
            walk(begin(), small_1=path)


def test_a_ghost_leaves_by_the_far_side_with_one_more_step():
    state = next_walk(walk(begin(Card(6), Card(1), Card(1), Card(2)), small_1=ACROSS), RED)
    assert walk(state, small_1="b6 out").escaped == {"red-small-1": 1}
    with refused(StandardRule.LEAVING):
        walk(state, small_1="a5 out")
    with refused(StandardRule.STEPS):
        walk(state, small_1="b6 c6 out")
    with refused(StandardRule.OWN_GHOSTS):
        walk(next_walk(walk(state, small_1="out"), RED), small_1="a1")


def test_no_ghost_enters_and_leaves_in_one_round():
    with refused(StandardRule.IN_AND_OUT):
        walk(begin(), small_1=f"{ACROSS} out")
    entered = begin().after(Walk(RED, (route("red-small-1", ACROSS),), more=True))
    with refused(StandardRule.OWN_GHOSTS):
        walk(entered, small_1="out")
    assert walk(entered, small_2="b1 b2 b3").acting.colour is BLUE
    with refused(StandardRule.STEPS):
        walk(entered, small_2="b1 b2 b3 b4")


def test_a_player_walks_their_own_ghosts_each_once():
    for ghosts in (["blue-small-1"], ["stool"], ["red-small-1", "red-small-1"]):
        with refused(StandardRule.OWN_GHOSTS):
            begin().after(Walk(RED, tuple(route(ghost, "a1") for ghost in ghosts)))


def test_a_ghost_stands_anywhere_in_its_last_cell_by_the_rules_of_placement():
    def both(first, second):
        routes = route("red-small-1", "e1", first), route("red-small-2", "e1", second)
        return begin().after(Walk(RED, routes))

    assert len(both((4.2, 0.2, 0), (4.9, 0.9, 0)).hidden) == 2
    for rule, second in (
        (StandardRule.LAST_CELL, (5.1, 0.9, 0)),
        (Rule.GHOSTS_APART, (4.3, 0.3, 0)),
        (Rule.GHOST_STANDING, (4.9, 0.9, 1)),
        (Rule.INSIDE_HALL, (4.9, 0.05, 0)),
    ):
        with refused(rule):
            both((4.2, 0.2, 0), second)


def test_a_ghost_that_takes_no_step_stays_and_one_may_take_anothers_place():
    state = next_walk(walk(begin(), small_1="e1", small_2="e1 e2"), RED)
    assert walk(state).layout == state.layout
    with refused(StandardRule.LAST_CELL):
        state.after(Walk(RED, (Route("red-small-1", (), Pose((4.2, 0.2, 0))),)))
    assert cell(walk(state, small_1="e2", small_2="e3"), "red-small-1") == "e2"


def test_the_highest_die_looks_and_those_who_tie_for_it_roll_again():
    state = idle_until(begin(players=THREE), Phase.ROLL_OFF)
    assert roll(state, 2, 2, 5).acting.colour is GREEN
    tied = roll(state, 2, 5, 5, 1)
    assert tied.roll_offs == ({RED: 2, BLUE: 5, GREEN: 5}, {BLUE: 1, GREEN: None})
    assert (roll(tied, 3).phase, roll(tied, 3).acting.colour) == (Phase.LOOK, GREEN)
    with refused(StandardRule.ROLL_OFF, "Blue, Green"):
        roll(state, 2, 5, 5).after(RollOff(RED, 6, (RED, BLUE, GREEN)))
    with refused(Rule.DIE):
        state.after(RollOff(RED, 7, (RED, BLUE, GREEN)))
    with refused(Rule.TURN_ORDER):
        roll(tied, 3).after(ChooseSide(RED, Side.WEST))


def test_any_side_is_chosen_at_first_and_then_any_but_the_last():
    state = idle_until(begin(), Phase.LOOK)
    assert [each.side for each in state.turn({}).choices.values()] == list(Side)
    assert not state.is_side_known and state.chance is None
    with refused(Rule.PHASE):
        state.after(Roll(RED, 1))
    state = state.after(ChooseSide(RED, Side.EAST))
    assert state.is_side_known and not state.turn({}).choices
    with refused(Rule.PHASE):
        state.after(ChooseSide(RED, Side.WEST))
    state = idle_until(roll(state, 1), Phase.LOOK)
    assert state.sides == (Side.SOUTH, Side.WEST, Side.NORTH)
    with refused(StandardRule.ANOTHER_SIDE):
        state.after(ChooseSide(RED, Side.EAST))


@pytest.mark.parametrize(("lenient", "left"), [(0, None), (1, "c1")])
def test_a_ghost_that_is_seen_starts_again_unless_it_is_spared(lenient, left):
    state = walk(begin(players=(replace(TWO[0], lenient=lenient), TWO[1])), large_1="c1")
    state = roll(idle_until(state, Phase.LOOK).after(ChooseSide(RED, Side.NORTH)), 4)
    assert cell(state, "red-large-1") == left and state.boxed == ()
    assert cell(walk(walk(state), large_1="d1"), "red-large-1") == "d1"


def test_ghosts_that_get_out_score_by_size_over_five_rounds():
    state = begin(*[Card(20)] * 4)
    state = walk(state, small_1=ACROSS, medium_1="b1 b2 b3 b4 b5 b6", large_1="c1 c2 c3 c4 c5 c6")
    state = walk(
        next_walk(walk(state, large_1="f6"), RED), small_1="out", medium_1="out", large_1="out"
    )
    end = idle_until(state, Phase.OVER, 5)
    assert list(end.escaped.values()) == [1, 3, 5]
    assert (end.scores, end.winners) == ({RED: 9, BLUE: 0}, (RED,))
    with refused(Rule.GAME_OVER):
        end.after(Walk(RED))


def test_ghosts_in_the_hall_break_a_tie_by_their_number_and_then_the_win_is_shared():
    state = walk(begin(), large_1="a1")
    assert idle_until(walk(state, small_1="a6", small_2="b6"), Phase.OVER, 5).winners == (BLUE,)
    assert idle_until(walk(state, small_1="a6"), Phase.OVER, 5).winners == (RED, BLUE)


def test_a_turn_tells_the_steps_left_and_where_each_ghost_can_go():
    state = next_walk(
        walk(begin(Card(6), Card(1), Card(1), Card(5)), large_1="a1 a2 a3 a4 a5"), RED
    )
    placed = {"red-small-1": Pose((3.2, 1.7, 0))}
    turn = state.turn(placed)
    assert turn.steps_left == 3 and [c.name for c in turn.paths["red-small-1"]] == ["d1", "d2"]
    assert [len(turn.reach[f"red-small-{n}"].paths) for n in (1, 2)] == [30, 18]
    large = turn.reach["red-large-1"]
    assert len(large.paths[Cell.named("a5")]) == 2 and large.way_out.steps == 2
    assert list(turn.choices.values()) == [large.way_out.move]
    after = state.after(large.way_out.move)
    assert (after.scores[RED], cell(after, "red-small-1"), after.turn({}).steps_left) == (
        5,
        "d2",
        1,
    )
    spent = state.turn({"red-small-1": Pose((3.2, 4.7, 0))})
    assert not spent.choices and [k for k, no in spent.pieces.items() if not no] == ["red-small-1"]


def test_coach_counts_every_side_that_may_be_chosen():
    state = next_walk(walk(begin(layout=Layout()), large_1="c1 c2 c3"), RED)
    (doors,) = catching_doors(state, state.hidden).values()
    assert {door.side for door in doors} == set(Side) - {Side.SOUTH}


def test_a_real_die_is_taken_back_and_the_games_own_is_not():
    state = idle_until(begin(), Phase.ROLL_OFF)
    other = state.chance.seeded.number % 6 + 1
    assert state_of(taken_back(roll(state, other).saved_in(Document(LOBBY)))) == state
    own = state.after(state.chance.seeded).saved_in(Document(LOBBY))
    assert state_of(taken_back(own)).phase is Phase.GHOSTS
