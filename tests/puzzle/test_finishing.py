"""Finish My Puzzle. `bench_finishing` tries it on many random drafts."""

from dataclasses import replace

import pytest

from pvpp_addon.model import Door, PvppError, Size, Traits, finish
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.finishing.changes import changes_between, with_changes
from pvpp_addon.puzzle.finishing.offers import Offer, trimmed
from pvpp_addon.puzzle.finishing.pins import Pins
from pvpp_addon.puzzle.finishing.search import finish_draft
from pvpp_addon.puzzle.grid.attempt import judge
from tests.puzzle.drafts import draft, ghost, on, piece, solved
from tests.sight.scenes import box

S3, W4 = Door.named("S3"), Door.named("W4")
NONE = draft("S3 W4", piece("crate"), ghost("a", pose=on("c3")), ghost("b", pose=on("d4")))
MANY = draft("S3", piece("crate"), ghost("a", pose=on("c4")))
ONE = NONE.without_piece("b")


def first_offer(puzzle, pins, level):
    """As if Esc were pressed at once."""
    told = []
    for _ in finish_draft(puzzle, pins, level, on_offers=told.append):
        if told:
            break
    return told[0][0]


@pytest.mark.parametrize(("puzzle", "count"), [(NONE, 0), (MANY, 3)])
def test_an_offer_is_fair_deducible_and_keeps_the_pins(puzzle, count):
    assert solved(puzzle).count == count
    offer = first_offer(puzzle, Pins(frozenset({"crate", "a"}), frozenset({S3})), 1)
    done = with_changes(puzzle, offer.changes, offer.draft)
    assert done == offer.draft and judge(done.layout, done.puzzle).solved
    found = finish(review(done.layout, done.puzzle))
    assert found.fairness.fair and found.explanation.deducible and found.level == 1
    assert S3 in done.puzzle.doors and "crate" in done.puzzle.free
    assert done.layout.piece("a") == puzzle.layout.piece("a") and "a" not in done.puzzle.free


def test_one_change_is_found_where_one_is_enough_and_none_where_none_is_needed():
    offers = finish(finish_draft(NONE, Pins(), None))
    assert len(offers[0].changes) == 1 and len({offer.idea for offer in offers}) == len(offers)
    (offer,) = finish(finish_draft(ONE, Pins(), 1))
    assert offer.changes == () and offer.draft.layout.piece("crate").pose == on("c3")


def test_an_offer_loses_the_doors_and_pieces_that_it_adds_in_vain():
    needed = MANY.with_piece(ghost("a", pose=on("c3")), free=False).with_door(W4)
    padded = needed.with_door(Door.named("S4")).with_piece(
        piece("armchair", pose=on("f6")), free=False
    )
    offer = Offer(padded, changes_between(MANY, padded))
    (lean,) = finish(trimmed(MANY, (offer,), None))
    assert (len(offer.changes), len(lean.changes)) == (4, 2)
    assert lean.draft.puzzle.doors == (S3, W4) and solved(lean.draft).count == 1


def test_pins_that_leave_no_way_are_named():
    def refusal(puzzle, level, *pinned, doors=()):
        pins = Pins(frozenset(pinned), frozenset(doors))
        with pytest.raises(PvppError) as error:
            finish(finish_draft(puzzle, pins, level, steps=150))
        return str(error.value)

    three = draft("S3", piece("crate"), piece("cube"), ghost("a"))
    assert "at most 2 free pieces, and 3 are pinned" in refusal(three, 1, "crate", "cube", "a")
    huge = draft("S3", piece("huge"), ghost("a"), shapes={"huge": box((0, 0, 0), (7, 1, 1))})
    assert "too large for the hall" in refusal(huge, 2, "huge")
    at_door = draft("S3", piece("coaster"), ghost("a", "large", on("c1")), shapes=_COASTER)
    assert "hides the large ghost on c1 from S3" in refusal(at_door, 4, "a", doors=[S3])
    buried = draft("S3", piece("crate", pose=on("c3")), piece("table"), ghost("a", pose=on("c3")))
    solid = {"crate": replace(buried.layout.shapes["crate"], traits=Traits(solid=True))}
    buried = replace(buried, layout=replace(buried.layout, shapes=solid))
    assert "is solid" in refusal(buried, 2, "crate", "a")


_COASTER = {"coaster": box((0, 0, 0), (0.5, 0.5, 0.1))}


def test_each_change_is_put_into_words():
    before = draft(
        "S3 W4", piece("piano"), piece("table", pose=on("b2")), *NONE.layout.ghosts, ghost("c")
    )
    after = (
        before.without_door(W4)
        .with_door(Door.named("N1"))
        .without_piece("piano")
        .with_piece(piece("table", pose=on("b2")), free=True)
        .with_piece(ghost("a", Size.LARGE, on("a1")), free=False)
        .with_locked({"c": on("e5")})
        .with_piece(ghost("d", "medium", on("f6")), free=False)
    )
    assert [str(change.message) for change in changes_between(before, after)] == [
        "let N1 watch instead of W4",
        "remove the piano",
        "free the table: the player must find its place",
        "move the small ghost on c3 to a1 and make it large",
        "lock the small red ghost on e5",
        "add a medium ghost, locked on f6",
    ]
