"""Short ways to set up and advance a game."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from pvpp_addon.games.bonus.moves import Hide, MoveFurniture, Pass, Phase, Roll
from pvpp_addon.games.replay import new_game, state_of
from pvpp_addon.model.game import Placement, Player
from pvpp_addon.model.hall import Side
from pvpp_addon.model.pieces import Colour
from pvpp_addon.model.pose import Pose
from pvpp_addon.rules.problem import RuleError
from tests.rules.halls import BENCH, DICE, hall

RED, ORANGE, BLUE, GREEN = Colour
TWO = (Player(RED, Side.SOUTH), Player(BLUE, Side.NORTH))
LOBBY = hall(bench=(BENCH, (3, 3, 0)), stool=(DICE, (1, 1, 0)))


def begin(layout=LOBBY, players=TWO, seed=0):
    return state_of(new_game(layout, players, seed))


def move(colour, piece, *pose):
    return MoveFurniture(colour, Placement(piece, Pose(*pose)))


def hide(colour, **places):
    """For example `hide(RED, small_1=(1, 2, 0))`."""
    names = {f"{colour}-{name.replace('_', '-')}": place for name, place in places.items()}
    return Hide(colour, tuple(Placement(name, Pose(place)) for name, place in names.items()))


def after(state, *moves):
    for each in moves:
        state = state.after(each)
    return state


def rolled(state):
    """What the game's own die shows in this round."""
    return replace(state, phase=Phase.LOOK).chance.seeded.number


def idle_move(state):
    """Pass, hide the largest ghosts along the north wall, or record a look that caught nobody."""
    colour = state.to_play.colour
    if state.phase is Phase.FURNITURE:
        return Pass(colour)
    if state.phase is Phase.LOOK:
        return Roll(colour, 1, caught=())
    ghosts = state.reserve(colour)[: 1 if state.round == 1 else 2]
    slots = (divmod(len(state.hidden) + len(state.boxed) + index, 7) for index in range(2))
    poses = (Pose((0.6 + 0.8 * column, 5.6 - 0.8 * row, 0)) for row, column in slots)
    return Hide(colour, tuple(Placement(each.id, next(poses)) for each in ghosts))


def idle_until(state, phase, round=1):
    while (state.round, state.phase) != (round, phase):
        state = state.after(idle_move(state))
    return state


@contextmanager
def refused(rule, match=None):
    with pytest.raises(RuleError, match=match) as caught:
        yield
    assert caught.value.problem.rule is rule
