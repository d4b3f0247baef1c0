from collections import Counter
from dataclasses import replace

import pytest

from pvpp_addon.games.bonus.moves import Phase, Roll
from pvpp_addon.games.common.look import look
from pvpp_addon.games.replay import looks
from pvpp_addon.model.document import Document
from pvpp_addon.model.hall import Door
from pvpp_addon.sight.sighting import Via
from tests.games.bonus.games import BLUE, RED, TWO, after, begin, hide, idle_until, rolled
from tests.rules.halls import block, hall
from tests.sight.scenes import DOOR, screen

WALL = (block(2, 0.2, 1.5), (2.5, 2, 0))
BEHIND, FURTHER_BEHIND, IN_THE_OPEN = (2.5, 2.6, 0), (2.5, 3.4, 0), (2.5, 1.3, 0)


def before_look(red, blue, layout=None, players=TWO):
    state = idle_until(begin(layout or hall(wall=WALL), players), Phase.GHOSTS)
    return after(state, hide(RED, large_1=red), hide(BLUE, large_1=blue))


def test_the_ghosts_seen_from_the_rolled_door_go_to_the_box():
    state = before_look(IN_THE_OPEN, BEHIND)
    assert look(state, Door(state.side, 3)).door == DOOR
    state = state.after(Roll(RED, 3))
    assert state.boxed == state.game.moves[-1].caught == ("red-large-1",)
    assert state.scores == {RED: 0, BLUE: 1}


def test_a_ghost_never_hides_another():
    assert len(look(before_look(BEHIND, FURTHER_BEHIND, hall()), DOOR).caught) == 2


def test_a_ghost_outside_the_keyholes_view_is_not_seen():
    assert look(before_look((5.6, 0.4, 0), BEHIND, hall()), Door.named("S1")).caught == (
        "blue-large-1",
    )


@pytest.mark.parametrize(("lenient", "spared"), [(0, False), (0.3, False), (0.7, True)])
def test_the_lenient_option_spares_its_own_players_half_hidden_ghosts(lenient, spared):
    half_wall = hall(wall=(block(2, 0.2, 1.5), (1.5, 2, 0)))
    players = (replace(TWO[0], lenient=lenient), TWO[1])
    seen = look(before_look(BEHIND, FURTHER_BEHIND, half_wall, players), DOOR)
    assert set(seen.sightings) == {"red-large-1", "blue-large-1"}
    assert seen.spared == (("red-large-1",) if spared else ())
    assert set(seen.caught) == set(seen.sightings) - set(seen.spared)


@pytest.mark.parametrize(("covered", "ways"), [(False, {Via.MIRROR}), (True, set())])
def test_the_mirror_catches_unless_it_is_covered(covered, ways):
    low_wall = (block(1, 0.2, 1.2), (2.5, 2, 0))
    mirror = (screen(0, -1.2, 1.2, top=2, mirror=True), (4.5, 3, 0), (0, 0, -62))
    layout = replace(hall(wall=low_wall, mirror=mirror), covered_mirror=covered)
    seen = look(before_look(BEHIND, FURTHER_BEHIND, layout), DOOR)
    assert {sighting.via for sighting in seen.sightings.values()} == ways


def test_a_look_is_judged_before_anything_settles():
    state = before_look(IN_THE_OPEN, BEHIND)
    floating_wall = state.layout.with_poses({"wall": state.layout.piece("wall").pose.shifted(z=1)})
    state = replace(state, layout=floating_wall).after(Roll(RED, 3))
    assert "blue-large-1" in state.boxed
    assert state.layout.piece("wall").pose.location == WALL[1]


def test_earlier_looks_can_be_shown_again():
    state = before_look(IN_THE_OPEN, BEHIND)
    assert looks(state.after(Roll(RED, 3)).saved_in(Document())) == (
        (state, look(state, Door(state.side, 3))),
    )


def test_the_die_depends_only_on_the_seed_and_the_round():
    assert rolled(begin()) == rolled(before_look(IN_THE_OPEN, BEHIND))
    state = begin()
    rolls = [
        [rolled(replace(state, round=n, game=replace(state.game, seed=seed))) for n in (1, 2)]
        for seed in range(1800)
    ]
    pairs = Counter(map(tuple, rolls))
    assert set(pairs) == {(first, second) for first in range(1, 7) for second in range(1, 7)}
    assert max(pairs.values()) < 80
