"""How the editor helps: conflicts, steps, turns, pins and offers; and the rule against plugging."""

from dataclasses import replace

import bpy

from pvpp_addon.formats.packs.solved import fingerprint
from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.formats.share_code.share_code import decode, encode
from pvpp_addon.model import Cell, PuzzleKind
from pvpp_addon.puzzle.finishing.changes import changes_between
from pvpp_addon.puzzle.finishing.offers import Offer
from pvpp_addon.puzzle.grid.attempt import puzzle_problems
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.ui.modes.design.advice.layer import show_offer
from pvpp_addon.ui.modes.design.checking import review_of
from pvpp_addon.ui.modes.design.editing import current, pins_of
from pvpp_addon.ui.modes.design.settings import settings
from pvpp_addon.ui.overlay.layers import sketch_of
from pvpp_addon.ui.overlay.sketch import GOOD, Sketch
from tests.puzzle.drafts import ghost, on, piece
from tests.ui.puzzles import (
    FREE_HAND,
    ONE,
    THREE,
    designing,
    document,
    pose_of,
    put,
    reading,
    refused,
    sidebar,
    solving,
)
from tests.ui.screen import overlay_texts, undo_step

NONE = document("S3 W4", piece("crate"), ghost("a", pose=on("c3")), ghost("b", pose=on("d4")))


def test_an_offer_names_the_pieces_that_would_make_no_difference(addon):
    stool = piece("stool", "crate", on("f6"))
    designing(document("S3 W4", piece("crate"), stool, *NONE.layout.ghosts))
    for key in ("a", "b", "stool"):
        addon.toggle_piece_pin(piece=key)
    addon.finish_puzzle(level=1)
    assert "would make no difference: “stool”" in sidebar()


def test_an_offer_shows_the_free_pieces_where_its_solution_has_them():
    before = Draft(NONE.layout, NONE.puzzle)
    after = before.with_piece(ghost("b", pose=on("c5")), free=True)
    after = after.with_piece(piece("crate", pose=on("c3")), free=True)
    show_offer(sketch := Sketch(), before, Offer(after, changes_between(before, after)))
    cells = {str(pin.text): Cell.under(pin.point).name for pin in sketch.pins}
    assert (cells["Freed"], cells["In the solution"]) == ("c5", "c3")


def test_a_conflict_is_shown_and_an_offer_mends_it_in_one_undo_step(addon):
    designing(NONE)
    addon.check_puzzle()
    assert "No placement hides" in sidebar() and overlay_texts().count("In conflict") == 2
    with refused("Click Finish My Puzzle first"):
        addon.take_offer()
    addon.toggle_piece_pin(piece="a")
    undo_step()
    before = reading().document
    addon.finish_puzzle(level=1)
    assert "level 1. Changes: 1" in sidebar() and "A preview" in overlay_texts()[0]
    with refused("no offer 4"):
        addon.show_offer(number=4)
    assert reading().document == before
    addon.take_offer()
    undo_step()
    assert "exactly one solution, and is fair and deducible at level 1" in sidebar()
    addon.check_puzzle()
    assert "It is fair Level 1 It can be solved without a guess" in sidebar()
    assert pose_of("a") == on("c3")
    bpy.ops.ed.undo()
    assert reading().document == before and "Take This Offer" in sidebar()


def test_pins_stay_with_the_draft_and_go_with_what_they_pin(addon):
    designing(ONE)
    addon.toggle_piece_pin(piece="boo")
    addon.toggle_door_pin(door="S3")
    with refused("doesn't watch"):
        addon.toggle_door_pin(door="N1")
    assert "Seen: S3, W4 (Pinned)" in overlay_texts() and not reading().unsaved
    addon.test_play()
    addon.end_test_play()
    assert pins_of(reading()).pieces == {"boo"} and len(pins_of(reading()).doors) == 1
    for _ in range(2):
        addon.toggle_door(door="S3")
    assert not pins_of(reading()).doors


def test_the_steps_lead_to_the_solution_or_to_a_guess(addon):
    designing(ONE)
    addon.check_puzzle()
    put("crate", "e5")
    before = reading().document
    for number, heading in ((1, "Step 1 of 3"), (3, "All are placed"), (0, "Free")):
        addon.show_step(number=number)
        assert heading in overlay_texts() and reading().document == before
    addon.show_step()
    assert "An arrow shows" in sidebar() and "Only cover" not in overlay_texts()
    put("crate", "e4")
    assert "Show Steps" in sidebar()
    with refused("no step 4"):
        addon.show_step(number=4)
    designing(THREE)
    addon.check_puzzle()
    assert "Show the Guess" in sidebar()
    addon.show_step(number=2)
    assert "A guess" in overlay_texts() and "could go on c2, c3 or c4" in sidebar()


def test_the_steps_of_no_solution_keep_to_the_conflict_and_end_in_a_dead_end(addon):
    ghosts = ghost("a", pose=on("c3")), ghost("b", pose=on("e5")), ghost("c", pose=on("b5"))
    designing(document("N2 S3 W4", piece("crate"), *ghosts))
    addon.check_puzzle()
    found = review_of(current(bpy.context))
    reasons = (*found.explanation.steps, found.explanation.dead_end)
    assert len(found.conflict.doors) < 3
    assert {door for each in reasons for door in each.doors} == set(found.conflict.doors)
    assert {key for each in reasons for key in each.ghosts} == set(found.conflict.pieces)
    addon.show_step()
    assert f"Step 1 of {len(reasons)}" in overlay_texts()
    addon.show_step(number=len(reasons))
    assert "A dead end" in overlay_texts() and "So there is no solution" in sidebar()
    assert GOOD not in {line.ink for line in sketch_of(bpy.context).lines}


def test_turns_are_shown_together(addon):
    designing(document("S3", piece("armchair"), ghost("a", pose=on("c5")), room="c3 c4"))
    addon.check_puzzle()
    addon.show_solution()
    assert "Showing 1 of 2 Turned: 1 of" in sidebar() and "Works turned too" in overlay_texts()


def test_a_new_free_hand_puzzle_bars_plugging_and_an_old_one_does_not(addon):
    designing(ONE)
    settings(bpy.context).kind = "free-hand"
    assert reading().document.puzzle.bars_doors
    solving(reading().document)
    with refused("just before a watching door"):
        put("crate", "c1")
    solving(FREE_HAND)
    put("crate", "c1")
    assert not puzzle_problems(reading().layout, FREE_HAND.puzzle)


def test_barring_is_stored_as_version_2():
    pieces = piece("table", pose=on("c2", 30)), ghost("boo", pose=on("c4"))
    old = document("S3", *pieces, free=["table"], kind=PuzzleKind.FREE_HAND)
    new = replace(old, puzzle=replace(old.puzzle, bars_doors=True))
    for version, each in enumerate((old, new), 1):
        assert f'"version": {version}' in dumps(each) and parse(dumps(each)) == each
        assert encode(each).startswith(f"PVPP{version}-") and decode(encode(each)) == each
    assert fingerprint(old) != fingerprint(new)
    plugged = old.layout.with_poses({"table": on("c1")})
    assert puzzle_problems(plugged, new.puzzle) and not puzzle_problems(plugged, old.puzzle)
