"""Build Hall, Open, Save and Restore."""

import bpy
import pytest

from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.games.replay import position
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.core.command import has_unsaved_work
from pvpp_addon.ui.core.mode import mode_of
from tests.blender.scenes import GAME, PUZZLE, SMALL_HALL, piece, select
from tests.ui.screen import overlay_texts, panels


def current():
    return watch.current(bpy.context)


def opened(addon, folder, document, **options):
    write(document, folder / "given.pvpp")
    addon.open(filepath=str(folder / "given.pvpp"), **options)
    return current()


def test_each_preset_is_built_with_all_28_ghosts_and_nothing_to_mend(addon):
    assert panels()[0] == "Pas vu pas pris"
    for name, path in presets.halls().items():
        addon.build_hall(preset=name)
        assert current().layout.furniture == read(path).layout.furniture
        assert set(read(path).layout.ghosts) <= set(current().layout.ghosts)
        assert len(current().layout.ghosts) == 28
        assert panels()[:2] == ["Hide a Ghost", "Keyhole"]
        assert not has_unsaved_work(bpy.context)


def test_save_writes_the_hall_as_it_stands(addon, tmp_path):
    opened(addon, tmp_path, SMALL_HALL)
    piece("screen").location.x = 1.25
    bpy.context.scene.pvpp_title = "Été {1.5}"
    assert has_unsaved_work(bpy.context)
    addon.save(filepath=str(tmp_path / "été 1.5"))
    saved = read(tmp_path / "été 1.5.pvpp")
    assert (saved.title, saved.layout.piece("screen").pose.location) == ("Été {1.5}", (1.25, 2, 0))
    assert not has_unsaved_work(bpy.context)


def test_a_game_and_a_puzzle_open_to_be_played_and_are_saved_whole(addon, tmp_path):
    assert opened(addon, tmp_path, GAME).layout == position(GAME)
    assert mode_of(opened(addon, tmp_path, PUZZLE, show_solution=True)).name == "design"
    assert opened(addon, tmp_path, PUZZLE).layout.piece("screen").pose is None
    addon.save(filepath=str(tmp_path / "again.pvpp"))
    assert read(tmp_path / "again.pvpp") == PUZZLE


def test_a_bad_file_is_named_and_changes_nothing(addon, tmp_path):
    opened(addon, tmp_path, SMALL_HALL)
    (tmp_path / "cut.pvpp").write_text('{"format": "pvpp", "vers')
    for name in ("cut.pvpp", "absent.pvpp"):
        with pytest.raises(RuntimeError, match=name) as refusal:
            addon.open(filepath=str(tmp_path / name))
        assert "Traceback" not in str(refusal.value)
    assert current().document == SMALL_HALL


def test_a_relative_path_needs_a_saved_blend(addon, tmp_path):
    opened(addon, tmp_path, SMALL_HALL)
    for operator in (addon.save, addon.open):
        with pytest.raises(RuntimeError, match="not saved yet"):
            operator(filepath="//hall.pvpp")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hall.blend"))
    addon.save(filepath="//hall.pvpp")
    assert read(tmp_path / "hall.pvpp") == SMALL_HALL


def test_a_disabled_button_says_why(addon, tmp_path):
    with pytest.raises(RuntimeError, match="click Build Hall first"):
        addon.save()
    opened(addon, tmp_path, SMALL_HALL)
    with pytest.raises(RuntimeError, match="No piece needs it"):
        addon.restore_pieces()
    select(piece("screen"))
    bpy.ops.object.mode_set(mode="EDIT")
    with pytest.raises(RuntimeError, match="Object Mode"):
        addon.build_hall()
    assert addon.look() == {"FINISHED"}


def test_a_damaged_hall_says_so_and_is_not_replaced_unasked(addon):
    addon.build_hall()
    root = hall_root(bpy.context.scene)
    del root["pvpp_document"]
    root.update_tag()
    with pytest.raises(RuntimeError, match="damaged"):
        addon.look()
    assert has_unsaved_work(bpy.context)


def test_problems_and_notices_come_first_until_they_are_mended(addon):
    addon.build_hall()
    piece("red-small-1").location = (0.5, 0.5, 0)
    piece("red-small-1").scale *= 2
    assert panels()[0] == "Needs Attention"
    addon.restore_pieces()
    assert panels()[0] == "Keyhole"
    piece("piano").location.z = 1.5
    assert panels()[0] == "Needs Attention"
    piece("red-small-1").location.z = -0.2
    assert overlay_texts().count("Breaks a rule") == 2
    addon.set_down()
    assert panels()[0] == "Keyhole"
    assert piece("piano").location.z == piece("red-small-1").location.z == 0


def test_set_down_moves_the_piece_that_was_pushed_into_another(addon):
    addon.build_hall()
    before = current().layout
    select(piece("trolley"))
    piece("trolley").location = piece("piano").location
    addon.set_down()
    assert "Breaks a rule" not in overlay_texts()
    assert current().layout.with_poses({"trolley": None}) == before.with_poses({"trolley": None})


def test_select_hall_gives_the_root_to_blenders_own_tools(addon):
    addon.build_hall()
    addon.select_hall()
    assert bpy.context.selected_objects == [hall_root(bpy.context.scene)]


def test_a_piece_that_was_copied_during_play_is_work_to_lose(addon):
    addon.new_game()
    assert not has_unsaved_work(bpy.context)
    bpy.context.scene.collection.objects.link(piece("piano").copy())
    assert has_unsaved_work(bpy.context)
