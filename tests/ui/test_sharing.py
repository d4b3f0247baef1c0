"""The operators of the Share panel."""

from dataclasses import replace

import bpy
import pytest

from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.studio.contents import hall_objects
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code.share_code import encode
from pvpp_addon.ui.core.mode import mode_of
from tests.blender.samples import HALL, PUZZLE, TWIN, game, users_file
from tests.blender.scenes import add_cube, select


@pytest.fixture
def shoot(addon, tmp_path):
    """Gives the names of the files that were written."""

    def shot(**options):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        addon.render_shots(directory=str(folder), size=32, **options)
        return {path.stem: pixels.load(path).tolist() for path in folder.iterdir()}

    return shot


def build(document, **options):
    return build_hall(bpy.context.scene, document, **options)


def test_shots_of_the_chosen_door_or_of_a_side(addon, shoot):
    build(HALL)
    addon.choose_door(door="W2")
    before = users_file()
    assert set(shoot(plan=True)) == {"W2", "plan"}
    assert set(shoot(doors="SIDE", door="N4")) == {*(f"N{n}" for n in "123456"), "contact-sheet"}
    assert users_file() == before
    with pytest.raises(RuntimeError, match="No door is watching"):
        shoot(doors="WATCHING")
    with pytest.raises(RuntimeError, match="not saved yet"):
        addon.render_shots(directory="//shots")


def test_each_framing_has_its_shape(shoot):
    build(HALL)
    shots = [shoot(framing=framing)["S3"] for framing in ("CLOSE", "OVERVIEW")]
    assert [(len(rows[0]), len(rows)) for rows in shots] == [(72, 32), (48, 32)]


def test_a_designers_shot_hides_the_solution_unless_it_is_asked_for(shoot):
    build(PUZZLE)
    first = shoot(doors="WATCHING")
    build(TWIN)
    assert first == shoot(doors="WATCHING") != shoot(doors="WATCHING", solution=True)


def test_shots_are_no_sight_tool_for_a_player(addon, shoot):
    build(PUZZLE, solving=True)
    assert not addon.render_shots.poll()
    build(game())
    with pytest.raises(RuntimeError, match="judge by eye"):
        shoot()
    assert set(shoot(doors="LOOKS")) == {"round-1-S3"}
    build(replace(game(), game=replace(game().game, coach=True)))
    assert set(shoot(door="E1")) == {"E1"}


def test_export_goes_by_the_name_or_the_format_and_spares_the_open_file(addon, tmp_path):
    build(game())
    addon.export(filepath=str(tmp_path / "a.pvpp"))
    assert read(tmp_path / "a.pvpp") == game()
    addon.export(filepath=str(tmp_path / "Game 1.5"), format="HTML", size=32)
    assert "Round 1" in (tmp_path / "Game 1.5.html").read_text(encoding="UTF-8")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "mine.blend"))
    with pytest.raises(RuntimeError, match="the file that is open"):
        addon.export(filepath="//mine.blend")


def test_a_booklet_needs_no_hall(addon, tmp_path):
    pack = write_pack(tmp_path / "pack", [replace(PUZZLE, puzzle=replace(PUZZLE.puzzle, free=()))])
    before = users_file()
    addon.export_booklet(filepath=str(tmp_path / "book"), pack=str(pack.folder), size=32)
    assert PUZZLE.title in (tmp_path / "book.html").read_text(encoding="UTF-8")
    assert users_file() == before


def test_attached_decor_stays_put_and_joins_the_hall(addon):
    root = build(HALL)
    root.location.x, root.scale = 5, (2, 2, 2)
    select(root.children[-1])
    assert not addon.attach_to_hall.poll()
    vase = add_cube("Vase", (1, 2, 3))
    assert vase not in hall_objects(bpy.context.scene, HALL)
    addon.attach_to_hall()
    assert vase in hall_objects(bpy.context.scene, HALL)
    assert vase.matrix_world.translation[:] == pytest.approx((1, 2, 3))


def test_a_pasted_code_starts_its_puzzle_and_a_mistyped_one_changes_nothing(addon):
    build(HALL)
    assert not addon.copy_code.poll()
    with pytest.raises(RuntimeError, match="mistyped"):
        addon.paste_code(code=encode(PUZZLE)[:-1])
    assert read_hall(bpy.context.scene).document == HALL
    addon.paste_code(code=f"Try this: {encode(PUZZLE)} !")
    reading = read_hall(bpy.context.scene)
    assert (mode_of(reading).name, reading.document) == ("solve", PUZZLE)
    assert reading.layout.piece("piano").pose is None and addon.copy_code.poll()
