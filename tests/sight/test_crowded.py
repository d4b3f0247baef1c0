from collections import Counter

import numpy as np
import pytest

from pvpp_addon.model.hall import DOORS
from pvpp_addon.shapes.catalogue import bodies_of, body_of, shape_set
from pvpp_addon.shapes.cut_outs.plan import FINEST_RESOLUTION
from pvpp_addon.sight.dragging import looks_after
from pvpp_addon.sight.sight import Sight, sight_of
from pvpp_addon.sight.tolerances import CLEARANCE, LINE_SPACING
from tests.sight.crowded import crowded_hall
from tests.sight.reference import MUST_FIND, MUST_PROVE, BruteForce, Reference
from tests.sight.scenes import DOOR, ghost_at, hall_of, pierced_screen
from tests.sight.see_through import see_through_halls


@pytest.mark.parametrize("tumbled", [False, True], ids=["upright", "tumbled"])
def test_no_miss_and_no_false_catch(tumbled):
    verdicts = Counter()
    for seed in range(4):
        layout = crowded_hall(seed, tumbled)
        dense, exact = Reference(layout), Reference(layout, BruteForce)
        for door, seen in sight_of(layout).looks(DOORS, layout.ghosts).items():
            for ghost in layout.ghosts:
                sighting = seen.get(ghost.id)
                via = sighting and sighting.via
                if via != "mirror" and door not in DOORS[seed::8]:
                    continue
                verdicts[via] += 1
                if sighting:
                    assert exact.is_proof(door, ghost.id, sighting.ray), (seed, door, ghost)
                else:
                    assert not dense.must_be_found(door, ghost.id), (seed, door, ghost)
    assert set(verdicts) == {"direct", "mirror", None}


@pytest.mark.parametrize("cut_outs", [False, True], ids=["glass", "cut-outs"])
def test_no_miss_and_no_false_catch_past_clear_faces(cut_outs):
    uncut, layout = see_through_halls(1, cut_outs)
    dense = Reference(uncut, margin=FINEST_RESOLUTION)
    exact = Reference(uncut, BruteForce, margin=-FINEST_RESOLUTION)
    doors, verdicts = DOORS[1::8], Counter()
    if_opaque = sight_of(uncut).looks(doors, layout.ghosts)
    for door, seen in sight_of(layout).looks(doors, layout.ghosts).items():
        for ghost in layout.ghosts:
            verdicts[ghost.id in seen, ghost.id in if_opaque[door]] += 1
            if sighting := seen.get(ghost.id):
                assert exact.is_proof(door, ghost.id, sighting.ray), (door, ghost)
            else:
                assert not dense.must_be_found(door, ghost.id), (door, ghost)
    assert set(verdicts) == {(True, True), (True, False), (False, False)}


def test_the_reference_finds_what_is_in_plain_view():
    layout = crowded_hall(0)
    shares = sight_of(layout).shares(DOORS[2], layout.ghosts)
    showing = [ghost for ghost, share in shares.items() if share > 0.05][:5]
    assert showing
    assert all(Reference(layout).must_be_found(DOORS[2], ghost) for ghost in showing)


@pytest.mark.parametrize(("across", "is_found"), [(1.1, True), (0.9, False)])
def test_the_reference_finds_a_pinhole_only_of_the_promised_size(across, is_found):
    for step in range(6):
        aim = (2.5 + 0.0013 * step, 3, 0.2 + 0.0007 * step)
        layout = hall_of(ghost_at(2.5, 3), pierced_screen(2, aim, across * MUST_FIND))
        assert Reference(layout).must_be_found(DOOR, "ghost") == is_found


def test_a_verdict_does_not_depend_on_who_else_is_asked_about():
    layout = crowded_hall(7)
    bodies = bodies_of(layout)
    afresh = Sight([bodies[piece.id] for piece in layout.furniture], layout.shape_set, False)
    everything = sight_of(layout).looks(DOORS, layout.ghosts * 2)
    for door in DOORS[::6]:
        together = everything[door]
        alone = {
            name: s for ghost in layout.ghosts for name, s in afresh.look(door, [ghost]).items()
        }
        assert together.keys() == alone.keys()
        for name, sighting in alone.items():
            assert np.allclose(sighting.ray, together[name].ray, atol=1e-7, rtol=0)


def test_the_tolerances_keep_the_promises_all_over_the_keyhole():
    stretch = 1 + max(u * u + v * v for u, v in shape_set().keyhole.outline)
    assert stretch * MUST_PROVE / 2 < CLEARANCE
    assert MUST_FIND - 2 * np.sqrt(2) * CLEARANCE > LINE_SPACING


def test_a_ghost_in_full_view_shows_exactly_all_of_itself():
    """A lenient share of 100% compares with this."""
    layout = crowded_hall(0)
    shares = [
        s for door in DOORS[::4] for s in sight_of(layout).shares(door, layout.ghosts).values()
    ]
    assert {share for share in shares if share > 1 - 1e-8} == {1.0}


@pytest.mark.parametrize("seed", range(2))
def test_a_drag_gives_the_verdicts_of_a_fresh_look(seed):
    def ways(looks):
        return {(door, name, how.via) for door, seen in looks.items() for name, how in seen.items()}

    before, doors = crowded_hall(seed, tumbled=bool(seed)), DOORS[seed::3]
    changes = 0
    for piece in before.furniture:
        layout = before.with_poses({piece.id: piece.pose.shifted(0.3, -0.2)})
        dragged = ways(looks_after(before, layout, doors))
        fresh = Sight([body_of(layout, it) for it in layout.furniture], layout.shape_set, False)
        assert dragged == ways(fresh.looks(doors, layout.ghosts))
        changes += len(dragged ^ ways(sight_of(before).looks(doors, before.ghosts)))
    assert changes > 20
