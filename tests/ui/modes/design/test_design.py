"""Designing: doors, pieces, live sight, the safe map, test-play and free-hand solutions."""

from dataclasses import replace

import bpy
import pytest

from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.hall import CELLS, Side
from pvpp_addon.model.pieces import Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import PuzzleKind
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.modes.design.settings import settings
from pvpp_addon.ui.overlay.layers import sketch_of
from tests.blender.scenes import piece as object_of
from tests.blender.scenes import reopened
from tests.puzzle.drafts import ghost, on, piece
from tests.ui.puzzles import (
    FREE_HAND,
    ONE,
    designing,
    document,
    pose_of,
    put,
    reading,
    refused,
    sidebar,
    solving,
)
from tests.ui.screen import overlay_texts, panels, undo_step


def ids():
    return [each.id for each in reading().layout.pieces]


def test_the_panel_leads_from_an_empty_hall_to_a_check(addon):
    addon.new_puzzle()
    assert panels()[:3] == ["Your Puzzle", "Watching Doors", "Pieces"]
    for lack, step in (
        ("Choose the doors", lambda: addon.toggle_door(door="S3")),
        ("Put a ghost", lambda: (addon.add_ghost(size="small"), put("red-small-1", "c3"))),
        ("Add furniture", lambda: addon.add_furniture(shape="table")),
    ):
        assert lack in sidebar() and lack in overlay_texts()[0]
        for tool in (addon.check_puzzle, addon.test_play):
            with refused(lack):
                tool()
        step()
    assert "Count its solutions" in sidebar() and reading().unsaved


def test_doors_and_pieces_are_edited_undone_and_reopened(addon, tmp_path):
    addon.new_puzzle()
    for door in ("W2", "N1", "S3", "N1"):
        addon.toggle_door(door=door)
    for _ in range(3):
        addon.add_furniture(shape="table")
    for _ in range(2):
        addon.add_ghost(size="large")
    addon.set_free(piece="table-2", free=False)
    addon.set_free(piece="red-large-1")
    assert overlay_texts().count("Locked, but not in the hall") == 2
    undo_step()
    before = reading().document
    addon.remove_piece(piece="table")
    addon.add_furniture(shape="piano")
    assert len({object_of(key).location[:] for key in ids()}) == len(ids()) == 5
    undo_step()
    bpy.ops.ed.undo()
    reopened(tmp_path / "draft.blend")
    assert reading().document == before
    assert ids() == ["table", "table-2", "table-3", "red-large-1", "orange-large-1"]
    assert [door.name for door in before.puzzle.doors] == ["S3", "W2"]
    assert before.puzzle.free == ("table", "table-3", "red-large-1")


def test_unknown_names_are_refused_and_a_deleted_piece_leaves_nothing(addon):
    designing(ONE)
    with refused("no shape “sofa”"):
        addon.add_furniture(shape="sofa")
    for tool in (addon.remove_piece, addon.set_free):
        with refused("no piece “sofa”"):
            tool(piece="sofa")
    assert reading().document == ONE
    addon.add_furniture(shape="crate")
    bpy.data.objects.remove(object_of("crate"))
    assert reading().document.puzzle.free == ("crate-2",)
    addon.remove_piece(piece="crate-2")
    assert not reading().document.layout.shapes


def test_a_locked_piece_may_stand_before_a_door_and_off_the_grid(addon):
    designing(ONE)
    with refused("before a watching door"):
        put("crate", "c1")
    addon.set_free(piece="crate", free=False)
    put("crate", "c1", turn=20)
    assert pose_of("crate") == on("c1")
    settings(bpy.context).snap = False
    put("crate", "e4", turn=20)
    assert pose_of("crate") == on("e4", 20)


def test_a_design_can_start_from_a_hall_or_from_a_puzzle_being_solved(addon):
    addon.build_hall()
    put("blue-small-2", "a1")
    furniture = reading().layout.furniture
    addon.design_from_hall()
    assert (mode_of(reading()).name, reading().layout.furniture) == ("design", furniture)
    assert [each.id for each in reading().layout.ghosts] == ["blue-small-2"]
    solving(FREE_HAND)
    with refused("not being test-played"):
        addon.end_test_play()
    addon.design_from_hall()
    assert (mode_of(reading()).name, reading().layout) == ("design", FREE_HAND.layout)


def test_live_sight_follows_every_move(addon):
    designing(ONE)
    assert overlay_texts() == ["Door S3", "Door W4", "Free", "Seen: S3, W4"]
    for place, verdict in (((2.5, 1.5, 0), "Seen: W4"), ((2.5, 2.5, 0), "Hidden")):
        object_of("crate").location = place
        assert overlay_texts()[-1] == verdict
    settings(bpy.context).live_sight = False
    assert "Hidden" not in overlay_texts()


@pytest.mark.parametrize("source", ["watching", "N"])
def test_the_safe_map_agrees_with_sight_at_every_cell(addon, source):
    designing(document("S3 W4", piece("piano", pose=Pose((3, 2.5, 0))), ghost("boo")))
    options = settings(bpy.context)
    options.map_size, options.map_doors = "medium", source
    doors = Side.NORTH.doors if source == "N" else reading().stored.puzzle.doors
    labels = {tuple(mark.point): str(mark.text) for mark in sketch_of(bpy.context).pins}
    for cell in CELLS:
        probe = [ghost("probe", Size.MEDIUM, on(cell.name))]
        hidden = sum(not sight_of(reading().layout).look(door, probe) for door in doors)
        assert labels.get(cell.centre, "0") == ("Safe" if hidden == len(doors) else str(hidden))
    assert {"1", "Safe" if source == "watching" else "2"} <= {*labels.values()}


def test_a_safe_map_without_doors_says_so(addon):
    addon.new_puzzle()
    settings(bpy.context).map_size = "small"
    assert overlay_texts() == ["Choose the doors that watch"] and "No door watches yet" in sidebar()


def test_the_details_are_saved_with_the_puzzle(addon, tmp_path):
    options = settings(bpy.context)
    options.author = "Nobody"  # There is no draft to take it.
    designing(ONE)
    assert options.author == ""
    options.author, options.note, options.level = " Zoé ", "Think {inside}", "3"
    addon.save(filepath=str(tmp_path / "one.pvpp"))
    puzzle = replace(ONE.puzzle, note="Think {inside}", level=3)
    assert read(tmp_path / "one.pvpp") == replace(ONE, author="Zoé", puzzle=puzzle)
    addon.test_play()
    assert "Think {inside}" in sidebar() and "Test-play, Level 3, By Zoé" in sidebar()


@pytest.mark.parametrize("kind", PuzzleKind)
def test_test_play_returns_to_the_draft_as_it_was(addon, home, tmp_path, kind):
    designing(ONE)
    settings(bpy.context).kind = kind.value
    object_of("crate").location, object_of("crate").rotation_euler.z = (4.21, 3.3, 0), 0.4
    before = reading()
    addon.test_play()
    assert pose_of("crate") is None and not addon.look.poll() and reading().unsaved
    put("crate", "c3")
    addon.am_i_hidden()
    assert "Solved!" in sidebar() and "Back to the Draft" in sidebar() and not home.exists()
    bpy.data.objects.remove(object_of("boo"))
    reopened(tmp_path / "trial.blend")
    addon.end_test_play()
    now = reading()
    assert (mode_of(now).name, now.layout, now.status) == ("design", before.layout, before.status)
    assert (now.document, now.recorded) == (before.document, {})


def test_a_recorded_solution_is_kept_judged_after_each_edit_and_saved(addon, tmp_path):
    designing(ONE)
    with refused("needs no record"):
        addon.record_solution()
    settings(bpy.context).kind = "free-hand"
    settings(bpy.context).bars_doors = False  # The crate will overhang c1.
    with refused("can't be searched"):
        addon.check_puzzle()
    with refused("No solution is recorded"):
        addon.show_recorded_solution()
    put("crate", "c2", turn=10)
    with refused("no solution. “boo” is seen from W4"):
        addon.record_solution()
    put("crate", "c3", turn=10)
    addon.record_solution()

    put("crate", "f6")
    addon.toggle_door(door="N1")
    assert "The recorded solution works Show Recorded Solution" in sidebar()
    object_of("boo").location.x += 1
    assert "The recorded solution fails. “Small red ghost” is seen" in sidebar()
    object_of("boo").location.x -= 1
    addon.add_ghost(size="small")
    addon.set_free(piece="orange-small-1")
    assert "fails. Still to be placed: Small orange ghost" in sidebar()
    assert "-small-" not in sidebar()
    addon.remove_piece(piece="orange-small-1")
    addon.test_play()
    addon.end_test_play()
    assert pose_of("crate") == on("f6")

    addon.save(filepath=str(tmp_path / "free.pvpp"))
    assert read(tmp_path / "free.pvpp").layout.piece("crate").pose == on("c3", 10)
    addon.show_recorded_solution()
    assert pose_of("crate") == on("c3", 10)
