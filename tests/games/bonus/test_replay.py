from dataclasses import replace

import pytest

from pvpp_addon.games.bonus.moves import Pass, Phase, Roll
from pvpp_addon.games.bonus.rules import BonusRule
from pvpp_addon.games.common.turn import move_from_layout, strays
from pvpp_addon.games.replay import history, position, position_problems, state_of, taken_back
from pvpp_addon.model.document import Document
from pvpp_addon.model.game import Game, Placement
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.rules.problem import Rule
from tests.games.bonus.games import (
    BLUE,
    LOBBY,
    RED,
    TWO,
    after,
    begin,
    hide,
    idle_until,
    move,
    refused,
    rolled,
)
from tests.rules.halls import ghost, hall

AGAINST_BOT = (TWO[0], replace(TWO[1], bot="easy"))
FIRST_ROUND = (
    Pass(RED),
    Pass(BLUE),
    hide(RED, small_1=(3, 3, 0.8), small_2=(3, 3, 0)),
    hide(BLUE, large_1=(5, 5, 0)),
)


def game(*moves, players=TWO):
    return Document(LOBBY, title="Evening", game=Game("bonus", players, moves))


def settling(piece, *pose):
    return (Placement(piece, Pose(*pose)),)


def test_the_history_has_a_state_before_and_after_each_move():
    states = history(game(*FIRST_ROUND))
    assert [len(state.hidden) for state in states] == [0, 0, 0, 2, 3]
    assert position(game(*FIRST_ROUND)) == states[-1].layout


def test_an_illegal_move_is_named_with_its_rule():
    with refused(BonusRule.ONCE_A_ROUND, "move 2 .*once-a-round"):
        state_of(game(move(RED, "stool", (1, 2, 0)), move(BLUE, "stool", (1, 1, 0))))


def test_recorded_consequences_are_applied_as_recorded():
    state = state_of(
        game(*FIRST_ROUND, Roll(RED, 3, ("red-small-2",), settling("stool", (5, 1, 0))))
    )
    assert state.boxed == ("red-small-2",)
    assert state.layout.piece("stool").pose == Pose((5, 1, 0))


@pytest.mark.parametrize(
    ("caught", "settled"),
    [
        (("red-large-1",), ()),
        (("stool",), ()),
        (("red-small-1", "red-small-1"), ()),
        (("red-small-1",), settling("red-small-1", (3, 3, 0))),
        ((), settling("sofa", (1, 1, 0))),
        ((), settling("stool", (9, 1, 0))),
        ((), settling("red-small-1", (1, 3, 0))),
        ((), settling("red-small-2", (3, 3, 0.8))),
    ],
)
def test_recorded_consequences_must_make_sense(caught, settled):
    with refused(Rule.RECORD, "move 5"):
        state_of(game(*FIRST_ROUND, Roll(RED, 3, caught, settled)))


def test_a_moved_piece_cannot_be_recorded_as_settling_elsewhere():
    with refused(Rule.RECORD):
        begin().after(replace(move(RED, "stool", (1, 2, 0)), settled=settling("stool", (3, 3, 2))))


def test_a_ghost_that_dropped_into_another_is_a_breach_only_outside_a_game():
    document = game(*FIRST_ROUND, Roll(RED, 3, ()), move(BLUE, "bench", (3, 1, 0)))
    assert position_problems(document) == ()
    assert [p.rule for p in position_problems(Document(position(document)))] == [Rule.GHOSTS_APART]


def test_what_is_no_bonus_game_is_refused():
    with pytest.raises(PvppError, match="no game"):
        state_of(Document(LOBBY))
    with refused(Rule.SET_UP, "“midnight” are unknown"):
        state_of(Document(LOBBY, game=Game("midnight", TWO)))
    with refused(Rule.SET_UP, "its own ghosts"):
        state_of(Document(hall(ghost("g", 1, 1)), game=Game("bonus", TWO)))


def test_take_back_skips_the_bots_moves_and_the_games_own_die():
    moves = (*FIRST_ROUND, Roll(RED, rolled(begin()), ()), Pass(BLUE))
    assert taken_back(game(*moves, players=AGAINST_BOT)) == game(*moves[:2], players=AGAINST_BOT)


def test_take_back_undoes_a_real_dies_number():
    assert taken_back(game(*FIRST_ROUND, Roll(RED, rolled(begin()) % 6 + 1, ()))) == game(
        *FIRST_ROUND
    )


def test_there_is_nothing_to_take_back_before_a_person_has_played():
    assert taken_back(game(Pass(BLUE), players=AGAINST_BOT[::-1])) is None


def test_a_turn_is_read_off_the_table():
    state = begin()
    assert move_from_layout(state, state.layout) == Pass(RED)
    table = state.layout.with_poses({"stool": Pose((1, 2, 0)), "red-small-1": Pose((-3, 1, 0))})
    assert move_from_layout(state, table) == move(RED, "stool", (1, 2, 0))
    state = idle_until(state, Phase.GHOSTS)
    table = state.layout.with_poses({"red-large-1": Pose((1, 2, 0))})
    assert move_from_layout(state, table) == hide(RED, large_1=(1, 2, 0))


def test_a_table_with_the_wrong_piece_moved_or_deleted_says_which():
    state = after(begin(), move(RED, "stool", (1, 2, 0)))
    deleted = replace(state.layout, furniture=state.layout.furniture[1:])
    early = state.layout.with_poses({"blue-small-1": Pose((1, 1, 0))})
    again = state.layout.with_poses({"stool": Pose((1, 1, 0))})
    for table, rule, name in [
        (deleted, Rule.OWN_PIECES, "bench"),
        (early, Rule.OWN_PIECES, "blue-small-1"),
        (again, BonusRule.ONCE_A_ROUND, "stool"),
    ]:
        assert strays(state, table) == (name,)
        with refused(rule, name):
            move_from_layout(state, table)


def test_a_table_with_two_pieces_moved_is_refused():
    table = begin().layout.with_poses({"stool": Pose((1, 2, 0)), "bench": Pose((3, 4, 0))})
    with refused(BonusRule.ONE_PIECE, "bench, stool"):
        move_from_layout(begin(), table)
