"""A hint's pages, in the play view and in the sidebar."""

import bpy
import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.solved import read_record
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import Cell
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.solve.hints import pages
from pvpp_addon.ui.modes.solve.hints.glimpses import glimpses_of
from pvpp_addon.ui.overlay.layers import sketch_of
from pvpp_addon.ui.overlay.sketch import BAD
from pvpp_addon.ui.overlay.steps import FRONT
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.play.cameras import project
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.stage import Peek
from pvpp_addon.ui.play.tiles import Ring
from tests.puzzle.drafts import ghost, on, piece
from tests.ui.play_view import click, find, screen, texts
from tests.ui.puzzles import ONE, document, pose_of, put, reading, sidebar, solving

TROLLEY = document("S3 W4", piece("trolley"), ghost("boo", "medium", on("c3")))


def peeks():
    return [tile.picture for tile in screen().tiles if isinstance(tile.picture, Peek)]


def has_crosses():
    """Thick ones: those before the doors are thin."""
    return any(line.ink == BAD and line.width > 3 for line in screen().sketch.lines)


def test_reasons_come_one_at_a_time_and_the_last_keeps_the_move_back(addon):
    solving(TROLLEY)
    click("Hint")
    assert "Where to look" in texts(screen()) and len(peeks()) == 2
    click("Why?")
    assert "Reason 1 of 2: where can the trolley go?" in texts(screen())
    first, close_up = peeks()
    assert find(screen(), Ring()) and close_up.camera and not first.camera
    click("Next Reason")
    second, _ = peeks()
    assert first.door != second.door and not has_crosses()
    assert "must also hide" in sidebar() and "goes on" not in sidebar()
    click("Previous Page")
    assert "Reason 1 of 2" in sidebar() and "Next Reason" in sidebar()


def test_a_wrong_piece_is_shown_with_the_ghost_that_it_leaves_in_sight(addon):
    solving(ONE)
    put("crate", "c2")
    addon.hint(gradual=True)
    addon.turn_hint()
    assert "Nothing can hide the small ghost on c3 from door W4" in sidebar()
    peek, _ = peeks()
    assert (peek.door.name, peek.stage.layout) == ("W4", reading().layout)
    (inset,) = sketch_of(bpy.context).insets
    assert str(inset.text) == "Through door W4"


def test_a_move_ends_the_reasons_whether_it_is_right_or_wrong(addon):
    solving(ONE)
    for cell in ("f6", "c3"):
        click("Hint")
        put("crate", cell)
        assert "Why?" not in texts(screen())


def test_a_reason_stays_while_a_piece_is_tried_in_the_hand(addon):
    solving(ONE)
    click("Hint")
    click("place_piece", piece="crate")
    hand.carry_to(bpy.context, session.held, 4.5, 4.5)
    assert session.held.pose and "Look at the small ghost on c3 from door S3." in texts(screen())
    hand.let_go()
    assert find(screen(), "Why?") and not addon.undo_move.poll()


def test_a_script_may_follow_a_hint_from_any_page(addon):
    solving(ONE)
    addon.hint(gradual=True)
    addon.turn_hint(backwards=True)
    addon.follow_hint()
    assert pose_of("crate") == on("c3")


@pytest.mark.parametrize(("is_solved", "taken"), [(False, 1), (True, 0)])
def test_seeing_the_solution_in_the_editor_counts_as_a_hint(addon, home, is_solved, taken):
    solving(ONE)
    if is_solved:
        put("crate", "c3")
        addon.am_i_hidden()
    addon.design_from_hall()
    assert [hints.taken for hints in read_record(home).hints.values()] == [1] * taken


@pytest.mark.parametrize("number", [20, 44])
def test_each_sight_line_of_a_preset_has_its_keyhole_and_no_text_is_on_the_board(addon, number):
    puzzle = read(presets.puzzles().puzzles[number])
    solving(puzzle)
    for _ in puzzle.puzzle.free:
        addon.hint(gradual=True)
        addon.turn_hint()
        while (page := pages.on_show(reading())).onward:
            glimpses = glimpses_of(page, puzzle.puzzle.free)
            for ray, each in zip(page.reason.rays, glimpses, strict=True):
                assert Cell.under(ray.ray[-1]) == Cell.under(each.ghost.pose.location)
                assert each.ghost.id in sight_of(each.layout).look(each.door, each.layout.ghosts)
            shown = screen()
            assert find(shown, str(page.text)).rect.right <= shown.zones.board.left
            addon.turn_hint()
        addon.follow_hint()


def test_the_place_is_told_only_when_it_is_asked_for(addon):
    solving(read(presets.puzzles().puzzles[20]))
    addon.hint(gradual=True)
    told = pages.pages_of(reading().layout, pages.on_show(reading()).hint)
    asks = [str(page.onward) for page in told].index("Show the Place")
    assert not any("goes on" in str(page.text) for page in told[: asks + 1])
    assert "goes on" in str(told[asks + 1].text) and "which way" in str(told[asks + 1].heading)


def test_a_wrong_piece_has_a_front_and_no_tick_and_its_reason_says_what_to_do(addon):
    solving(TROLLEY)
    put("trolley", "e5")
    shown = screen()
    assert any(line.ink == FRONT for line in shown.sketch.lines) and find(shown, Icon.PLAY)
    assert Icon.TICK not in [tile.picture for tile in shown.tiles]
    click("Hint")
    click("Why?")
    assert "Take back the trolley" in sidebar()


def test_pointing_at_a_crossed_cell_explains_it(addon):
    solving(ONE)
    shown = screen()
    for cell, is_told in (("c1", True), ("e4", False)):
        centre = Cell.named(cell).centre
        session.play.mouse = project(shown.board_camera, shown.zones.whole, centre)
        assert ("No furniture on crossed cells" in texts(screen())) == is_told
