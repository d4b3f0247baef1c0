"""A puzzle in the play view, frame by frame and click by click."""

from dataclasses import replace
from datetime import date

import bpy
import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.formats.packs.solved import fingerprint, read_record
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import DOORS, Traits
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.solve.library import daily_entry
from pvpp_addon.ui.overlay.layers import sketch_of
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.placing.controls import Control
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.stage import Peek
from pvpp_addon.ui.play.tiles import Portrait, Ring, Style
from pvpp_addon.ui.play.zones import Zones
from tests.blender.scenes import piece as object_of
from tests.puzzle.drafts import ghost, on, piece
from tests.ui.play_view import click, cue, enter, find, screen, texts
from tests.ui.puzzles import (
    FREE_HAND,
    ONE,
    SLIVER,
    designing,
    document,
    pose_of,
    put,
    sidebar,
    solving,
)
from tests.ui.screen import undo_step


def peeks(shown):
    return [tile.picture for tile in shown.tiles if isinstance(tile.picture, Peek)]


def main_text():
    return next(str(tile.text) for tile in screen().tiles if tile.style is Style.MAIN)


def test_the_board_shows_the_puzzle_and_a_keyhole_that_follows_the_hand(addon):
    solving(ONE)
    shown = screen()
    assert "One" in texts(shown) and main_text() == "Am I Hidden?"
    assert [peek.door.name for peek in peeks(shown)] == ["S3", "W4"]
    assert find(shown, Icon.KEYHOLE) and not shown.sketch.pins
    assert find(shown, "place_piece", piece="crate").glows and "boo" not in shown.stage.effects
    assert "Click a piece to pick it up" in texts(shown)
    click("place_piece", piece="crate")
    assert "Click a piece to pick it up" not in texts(screen())
    hand.carry_to(bpy.context, session.held, 4.5, 1.5)
    assert {peek.stage.layout.piece("crate").pose for peek in peeks(screen())} == {on("e2")}
    click("Look through door W4")
    assert session.held and cue() == "Put the piece down first"


def test_a_card_turns_with_the_piece_in_the_hand(addon):
    def arrow():
        (found,) = (tile for tile in screen().tiles if tile.picture is Icon.NEXT)
        return round(found.turn) % 360

    solving(document("S3", piece("armchair"), ghost("boo", pose=on("c3"))))
    assert arrow() == 90  # It points north, into the open front.
    click("place_piece", piece="armchair")
    hand.adjust(bpy.context, session.held, Control.TURN_LEFT)
    assert arrow() == 180


def test_a_keyhole_is_enlarged_unless_they_are_covered(addon):
    solving(ONE)
    click("Look through door W4")
    assert screen().view.door.name == "W4"
    click("Next One")
    assert screen().view.door.name == "S3"
    click("Back to the Board")
    click("Cover the Keyholes")
    click("W4")
    assert not peeks(screen()) and screen().view is None
    put("crate", "c2")
    click("Am I Hidden?")
    click("Back to the Board")
    assert len(peeks(screen())) == 2 and "Leave Them Uncovered" in texts(screen())
    put("crate", "c4")
    assert not peeks(screen()) and "Uncover the Keyholes" in texts(screen())


def test_a_wrong_answer_shows_one_catch_at_a_time(addon):
    solving(ONE)
    put("crate", "f6")
    click("Am I Hidden?")
    for number, door in ((1, "S3"), (2, "W4"), (1, "S3")):
        shown = screen()
        assert shown.view.door.name == door and find(shown, Ring()) and not peeks(shown)
        assert f"{number} of 2" in texts(shown) and f"Door {door} sees" in sidebar()
        rays = [line for line in sketch_of(bpy.context).lines if line.points[0, 2] > 0.5]
        assert len({line.points.tobytes() for line in rays}) == 1
        click("Next One")
    click("Back to the Board")
    assert screen().view is None and main_text() == "Am I Hidden?"
    click("Look through door S3")
    assert "1 of 2" in texts(screen())


def test_a_sliver_gets_a_close_up(addon):
    solving(SLIVER)
    put("crate", "c3")
    click("Am I Hidden?")
    (close_up,) = peeks(screen())
    assert 0.1 < close_up.camera.slope < 0.2 and close_up.stage.effects["boo"].is_traced


def test_a_broken_rule_and_tampering_stay_on_the_board(addon):
    solving(ONE)
    object_of("crate").location = (2.5, 0.5, 0)
    click("Am I Hidden?")
    assert screen().view is None and "just before a watching door" in " ".join(texts(screen()))
    object_of("boo").location.y = 4.5
    click("Restore the Puzzle")
    assert pose_of("boo") == on("c3")


def test_undo_goes_back_move_by_move_and_never_leaves_the_puzzle(addon):
    solving(ONE)
    for cell in ("e5", "f6"):
        screen()
        put("crate", cell)
    click("Start Over")
    for pose in (on("f6"), on("e5"), None, None):
        click("Undo")
        assert pose_of("crate") == pose


@pytest.mark.parametrize("puzzle", [ONE, FREE_HAND], ids=["grid", "free-hand"])
def test_a_hint_is_a_see_through_piece(addon, puzzle):
    solving(puzzle)
    click("Hint")
    for text in ("Why?", *["Next Reason"] * (puzzle is ONE), "Show the Move"):
        assert len(screen().stage.layout.furniture) == 1 and "Do It for Me" not in texts(screen())
        click(text)
    stage = screen().stage
    twin = stage.layout.furniture[-1]
    assert twin.pose and stage.effects[twin.id].opacity < 1
    assert all(len(peek.stage.layout.furniture) == 1 for peek in peeks(screen()))
    click("Do It for Me")
    click("Am I Hidden?")
    assert pose_of("crate") == twin.pose and "Solved with hints" in texts(screen())
    assert "win" in screen().sounds.values() and main_text() == "Next Puzzle"


def test_nothing_launders_a_hint_but_solving_it_alone_another_time(addon, home, tmp_path):
    (path,) = write_pack(tmp_path / "pack", [ONE]).puzzles

    def is_solved_alone():
        put("crate", "c3")
        addon.am_i_hidden()
        is_alone = fingerprint(ONE) not in read_record(home).with_hints
        assert is_alone == ("Solved alone" in texts(screen()))
        return is_alone

    addon.start_puzzle(filepath=str(path))
    undo_step()
    addon.hint()
    addon.follow_hint()
    undo_step()
    bpy.ops.ed.undo()
    addon.restart_puzzle()
    addon.start_puzzle(filepath=str(path))
    assert not is_solved_alone() and not is_solved_alone()
    undo_step()
    addon.start_puzzle(filepath=str(path))
    undo_step()
    bpy.ops.ed.undo()
    assert not is_solved_alone()
    addon.start_puzzle(filepath=str(path))
    assert is_solved_alone()


def test_the_list_has_packs_pages_and_marks(addon, tmp_path):
    many = [replace(ONE, title=f"Copy {n}") for n in range(80)]
    addon.add_pack(directory=str(write_pack(tmp_path / "Many", many, title="Many").folder))
    solving(ONE)
    put("crate", "c3")
    addon.am_i_hidden()
    click("Puzzles")
    assert "75" in texts(screen()) and "76" not in texts(screen())
    click("Next Page")
    shown = screen(now=1e9)
    place = find(shown, "76").rect
    assert any(t.picture is Icon.STAR and place.holds(*t.rect.centre) for t in shown.tiles)
    click(presets.puzzles().title)
    click("38")
    assert "On Reflection" in texts(screen())


def test_the_list_shows_every_chapter_at_once_and_the_puzzle_of_the_day(addon):
    pack = presets.packs()[1]
    solving(ONE)
    click("Puzzles")
    click(pack.title)
    shown = texts(screen())
    assert all(chapter.title in shown for chapter in pack.chapters)
    write(replace(ONE, title="Today"), daily_entry(date.today()).path)
    click("Puzzle of the Day")
    assert "Today" in texts(screen())


@pytest.mark.parametrize("size", [(1280, 830), (1366, 720)])
def test_all_24_doors_can_be_looked_through(addon, size):
    every = " ".join(door.name for door in DOORS)
    solving(document(every, piece("crate"), ghost("boo", pose=on("c3"))))
    doors = set()
    for _ in range(2):
        shown = screen(zones=Zones.of(*size))
        rects = [tile.rect for tile in shown.tiles if isinstance(tile.picture, Peek)]
        assert min(min(rect.width, rect.height) for rect in rects) >= 44
        assert all(find(shown, door.name) for door in DOORS)  # On the board, whatever the page.
        doors |= {peek.door for peek in peeks(shown)}
        click("Next Page")
    assert doors == {*DOORS}


def test_an_own_shape_shows_its_name_cells_rules_and_credit(addon):
    traits = Traits(name="Trunk", credit="Ann", solid=True)
    shapes = {"crate": replace(ONE.layout.shapes["crate"], traits=traits)}
    solving(replace(ONE, layout=replace(ONE.layout, shapes=shapes)))
    patches = len(screen().sketch.patches)
    put("crate", "e5")
    assert len(screen().sketch.patches) == patches + 2  # Its cells, and its front.
    tips = [str(tile.tip) for tile in screen().tiles]
    assert any(tip.startswith("Trunk: hides no ghost inside, and any ghost behind") for tip in tips)
    click("Rules")
    assert {"Trunk: Ann", "No ghost shares a cell with: Trunk"} <= {*texts(screen())}


def test_no_button_of_a_preset_lies_under_another(addon):
    for path in presets.puzzles().puzzles[::20]:
        solving(read(path))
        shown = screen()
        for tile in shown.tiles:
            if tile.style in {Style.BUTTON, Style.MAIN}:
                assert shown.tile_at(*tile.rect.centre) is tile


def test_test_play_leads_back_to_the_draft_and_is_not_recorded(addon, home):
    designing(ONE)
    addon.test_play()
    addon.hint()
    click("Do It for Me")
    click("Am I Hidden?")
    assert main_text() == "Back to the Draft" and not home.exists()
    click("end_test_play")
    assert "Test-Play" in sidebar()


def test_leaving_an_attempt_for_another_puzzle_is_told(addon):
    enter()
    solving(ONE)
    click("Skip")
    assert cue() is None
    solving(ONE)
    put("crate", "e2")
    click("Skip")
    assert cue().startswith("You left a puzzle unfinished")


def test_a_piece_in_the_hand_leaves_its_object_alone_until_it_is_put_down(addon):
    solving(ONE)
    click("place_piece", piece="crate")
    hand.carry_to(bpy.context, session.held, 4.5, 1.5)
    assert pose_of("crate") is None and screen().stage.layout.piece("crate").pose == on("e2")
    hand.drop(bpy.context, session.held)
    assert pose_of("crate") == on("e2")


def test_a_tray_too_full_for_names_shows_its_ghosts_to_scale(addon):
    ghosts = [ghost(size, size) for size in ("small", "medium", "large")]
    solving(document("S3", *(piece(f"crate-{n}", "crate") for n in range(6)), *ghosts))
    enter()
    portraits = [tile for tile in screen().tiles if isinstance(tile.picture, Portrait)]
    small, medium, large = (
        tile.rect.height for tile in portraits if not tile.picture.piece.startswith("crate")
    )
    assert small < medium < large
    click("place_piece", piece="medium")
    assert session.held.piece.id == "medium"
