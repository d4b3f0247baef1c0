"""Solving a puzzle: placing, asking, hints, and a puzzle that was tampered with."""

from dataclasses import replace

import bpy
import pytest

from pvpp_addon.formats.packs.solved import RECORD_NAME, read_record
from pvpp_addon.ui.overlay.layers import sketch_of
from pvpp_addon.ui.overlay.sketch import BAD
from tests.blender.scenes import piece as object_of
from tests.blender.scenes import reopened, select
from tests.puzzle.drafts import ghost, on, piece
from tests.ui import play_view
from tests.ui.puzzles import (
    FREE_HAND,
    ONE,
    document,
    pose_of,
    put,
    reading,
    refused,
    sidebar,
    solving,
)
from tests.ui.screen import overlay_texts, panels, undo_step


def crosses():
    return sum(line.ink == BAD for line in sketch_of(bpy.context).lines) // 2


def test_a_player_tries_fails_and_then_solves_it(addon, home):
    solving(ONE)
    assert panels()[0] == "Puzzle" and "Keyhole" not in panels()
    task = "Place the pieces so that no ghost is seen from S3, W4"
    assert overlay_texts() == [task, "Door S3", "Door W4", "Click to place"]
    assert task in sidebar() and crosses() == 2
    with refused("Put every piece in the hall first"):
        addon.am_i_hidden()

    put("crate", "c2")
    assert not any("Seen" in text for text in overlay_texts())
    addon.am_i_hidden()
    assert {"Not yet: one ghost can still be seen", "Seen: W4"} <= {*overlay_texts()}
    assert not home.exists()

    put("crate", "c3")
    assert "Seen: W4" not in overlay_texts()
    addon.am_i_hidden()
    assert "Solved!" in sidebar() and "Next Puzzle" in sidebar() and "Hidden" in overlay_texts()
    assert read_record(home).is_solved(ONE)
    with refused("solved it already"):
        addon.hint()
    addon.restart_puzzle()
    assert pose_of("crate") is None


def test_pieces_snap_and_a_refusal_names_the_rule(addon):
    locked = piece("table", pose=on("e5")), ghost("hoo", pose=on("a1"))
    solving(document("S3", piece("piano"), ghost("boo"), *locked))
    addon.place_piece(piece="piano", location=(1.4, 3.2), rotation=(40, 0, 80))
    assert pose_of("piano") == replace(on("b3", 90), location=(1.5, 3.0, 0.0))
    addon.place_piece(piece="boo", location=(2.9, 0.1))
    assert pose_of("boo") == on("c1")
    for key, cell, reason in (
        ("piano", "c1", "just before a watching door"),
        ("piano", "e5", "may not share e5 with “table”"),
        ("boo", "a1", "may not share a1 with “hoo”"),
        ("table", "b2", "“table” is locked"),
    ):
        before = reading().layout
        with refused(reason):
            put(key, cell)
        assert reading().layout == before
    addon.place_piece(piece="piano", location=(9.5, 3))
    assert pose_of("piano") is None


def test_cells_are_crossed_only_when_there_is_furniture_to_place(addon):
    solving(document("S3", piece("crate", pose=on("c3")), ghost("boo")))
    assert crosses() == 0 and "crossed" not in sidebar()


def test_a_piece_moved_by_blenders_own_tools_snaps_when_asked(addon):
    solving(ONE)
    object_of("crate").location = (2.3, 0.7, 0.2)
    addon.am_i_hidden()
    assert pose_of("crate") == on("c1")
    assert "just before a watching door" in sidebar() and "Breaks a rule" in overlay_texts()


@pytest.mark.parametrize("hints", [0, 1, 3])
@pytest.mark.parametrize("deleted", ["crate", "boo"])
def test_a_puzzle_is_still_drawn_without_one_of_its_pieces(addon, deleted, hints):
    solving(ONE)
    for _ in range(hints):
        addon.hint(gradual=True)
    bpy.data.objects.remove(object_of(deleted))
    assert "Restore" in sidebar() and overlay_texts() and play_view.screen().tiles


@pytest.mark.parametrize("how", ["move", "delete", "scale", "copy"])
def test_changing_the_puzzle_solves_nothing(addon, how):
    solving(ONE)
    put("crate", "c2")
    before = reading().layout
    if how == "move":
        object_of("boo").location.y = 1.5
    elif how == "delete":
        bpy.data.objects.remove(object_of("boo"))
    elif how == "scale":
        object_of("crate").scale *= 3
    else:
        select(object_of("crate"))
        bpy.ops.object.duplicate()
    for tool in (addon.am_i_hidden, addon.hint):
        with refused("not as the puzzle sets them"):
            tool()
    assert "Restore the Puzzle" in sidebar()
    addon.restore_puzzle()
    assert reading().layout == before and not addon.restore_puzzle.poll()


def test_a_hint_is_one_step_from_where_the_player_is(addon):
    solving(ONE)
    with refused("Ask for a hint first"):
        addon.follow_hint()
    put("crate", "f6")
    addon.hint()
    assert "belongs somewhere else" in sidebar() and "Not here" in overlay_texts()
    addon.follow_hint()
    assert pose_of("crate") is None and "Not here" not in overlay_texts()

    addon.hint()
    put("crate", "f6")
    assert "Put “crate” on c3" in overlay_texts()
    put("crate", "c3", turn=90)  # The same way to stand, for a crate.
    assert "Put “crate” on c3" not in overlay_texts()
    addon.hint()
    assert "click Am I Hidden?" in sidebar()


def test_a_hint_lasts_until_the_piece_is_turned_the_right_way(addon):
    solving(document("S3 W4", piece("trolley"), ghost("boo", "medium", on("c3"))))
    addon.hint()
    assert "Like this" in overlay_texts()
    put("trolley", "c3")  # Open to the south.
    assert "Now turn it" in overlay_texts()
    addon.follow_hint()
    addon.am_i_hidden()
    assert "Solved!" in sidebar()


def test_a_free_hand_puzzle_takes_any_pose_and_hints_the_authors(addon):
    solving(FREE_HAND)
    addon.hint()
    addon.follow_hint()
    assert pose_of("crate") == on("c2", 30)
    addon.place_piece(piece="crate", location=(2.45, 0.8), rotation=(0, 0, 12))
    addon.am_i_hidden()
    assert pose_of("crate").rotation == (0, 0, 12) and "Solved!" in sidebar()


def test_an_attempt_survives_undo_and_reopening(addon, tmp_path):
    solving(ONE)
    for cell in ("c3", "e5"):
        put("crate", cell)
        undo_step()
    bpy.ops.ed.undo()
    reopened(tmp_path / "attempt.blend")
    addon.am_i_hidden()
    assert "Solved!" in sidebar()


def test_a_damaged_record_is_reported_and_kept(addon, home, capfd):
    home.mkdir(parents=True)
    (home / RECORD_NAME).write_text("{oops")
    solving(ONE)
    put("crate", "c3")
    addon.am_i_hidden()
    assert "can't be remembered" in "".join(capfd.readouterr())
    assert "Solved!" in sidebar() and RECORD_NAME in sidebar()
    assert (home / RECORD_NAME).read_text() == "{oops"
