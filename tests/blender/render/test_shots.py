"""Shots: what they show, what an artist adds to them, and what they leave behind."""

from dataclasses import replace

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import paint_material, socket
from pvpp_addon.blender.render import aside, pixels
from pvpp_addon.blender.render import photographer as photographer_module
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.shots.album import door_shots, look_shots, render_album
from pvpp_addon.blender.render.shots.annotation import annotated_shot, plain_shot
from pvpp_addon.blender.render.shots.glimpses import glimpses
from pvpp_addon.blender.render.views import FromAbove, KeyholeView
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.model.hall import DOORS, Side
from pvpp_addon.model.pieces import Size
from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.sight.sight import sight_of
from tests.blender.samples import (
    HALL,
    PUZZLE,
    S3,
    TWIN,
    W2,
    changed_pixels,
    game,
    plain_render,
    strip,
    users_file,
)
from tests.blender.scenes import add_cube, empty_scene, piece, start_up_scene
from tests.sight.scenes import KEYHOLE, ghost_at, hall_of, pierced_screen, screen

WHOLE = KeyholeView.whole(KEYHOLE, S3)


@pytest.fixture(scope="module")
def stock():
    empty_scene()
    return strip(HALL.layout)


@pytest.fixture
def scene():
    """Blender's start-up file, with a hall beside the cube."""
    scene = start_up_scene()
    build_hall(scene, HALL)
    return scene


def root_of(scene):
    return piece("piano", scene).parent


@pytest.mark.quick
def test_an_album_has_its_files_and_leaves_the_users_file_as_it_was(scene, tmp_path):
    scene.frame_current, scene.render.filepath = 7, "//mine"
    before, folder = users_file(), tmp_path / "été 1" / "shots"
    subjects = door_shots(HALL, Side.SOUTH.doors[1:3])
    options = {"annotate": True, "sheet": True, "plan": True, "title": "語 " * 90}
    album = finish(render_album(subjects, folder, Photographer(size=48, style=scene), **options))
    assert users_file() == before
    assert sorted(album.files) == sorted(folder.iterdir())
    sizes = {path.name: pixels.load(path).shape[1::-1] for path in album.files}
    assert sizes == {
        "S2.png": (48, 48),
        "S3.png": (48, 48),
        "contact-sheet.png": (102, 62),
        "plan.png": (72, 79),
    }


def test_stopping_or_failing_keeps_earlier_files_and_the_users_file(scene, tmp_path, monkeypatch):
    (tmp_path / "S2.png").write_text("earlier")
    before, photographer = users_file(), Photographer(size=32, style=scene)
    work = render_album(door_shots(HALL), tmp_path, photographer)
    while not (tmp_path / "S1.png").exists():
        next(work)
        assert users_file() == before, "Between two steps, the user may save or undo"
    work.close()
    monkeypatch.setattr(KeyholeView, "set_up", lambda *_: None)  # So there is no camera.
    with pytest.raises(PvppError, match="could not render"):
        finish(render_album(door_shots(HALL, DOORS[1:]), tmp_path, photographer))
    assert users_file() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["S1.png", "S2.png"]
    assert (tmp_path / "S2.png").read_text() == "earlier"


def test_a_scene_that_is_deleted_meanwhile_stops_the_work():
    scene = bpy.data.scenes.new("Doomed")
    work = plain_shot(Photographer(style=scene), HALL.layout, S3)
    next(work)
    bpy.data.scenes.remove(scene)
    with pytest.raises(PvppError, match="scene was deleted"):
        next(work)


def test_areas_join_without_a_seam(stock, scene, monkeypatch):
    monkeypatch.setattr(photographer_module, "_SAMPLES_AT_ONCE", 8_000)
    banded = strip(HALL.layout, style=scene)
    assert banded.shape == stock.shape
    assert np.abs(banded - stock).mean() < 0.03 < np.abs(banded[1:] - stock[:-1]).mean()


@pytest.mark.quick
def test_a_draft_is_as_true_as_a_plain_render_of_twice_the_samples():
    empty_scene()
    view, size = KeyholeView(S3, (0.3, -0.4), 0.2), (48, 36)  # At a draft's scale.
    truth, plain = (plain_render(HALL.layout, view, size, samples) for samples in (64, 12))
    draft = finish(Photographer().take(HALL.layout, view, size))
    assert np.abs(draft - truth).mean() < np.abs(plain - truth).mean()


@pytest.mark.parametrize("metal", [0, 1])
def test_the_plate_is_rendered_once_unless_it_shows_the_room(scene, monkeypatch, metal):
    for paint in ("plate brass", "plate wood"):
        surface = next(n for n in paint_material(paint).node_tree.nodes if "BSDF" in n.type)
        socket(surface.inputs, "Metallic").default_value = metal
    areas, render = [], photographer_module.render_area
    photographer = Photographer(size=160, style=scene, samples=1)
    fresh = finish(plain_shot(photographer, HALL.layout, W2))
    photographer = Photographer(size=160, style=scene, samples=1)
    finish(plain_shot(photographer, HALL.layout, S3))
    monkeypatch.setattr(
        photographer_module, "render_area", lambda s, area: areas.append(area) or render(s, area)
    )
    assert np.abs(finish(plain_shot(photographer, HALL.layout, W2)) - fresh).max() < 0.05
    assert any(area.top == 0 for area in areas) == bool(metal)


def test_a_plan_keeps_no_trace_of_the_one_before(scene):
    vase = add_cube("Vase", (1.5, 0, 0), size=0.5)
    vase.parent = piece("piano")
    moved = HALL.layout.with_poses({"piano": TWIN.layout.furniture[0].pose})
    photographer = Photographer(style=scene)
    _, second = (
        finish(photographer.take(it, FromAbove(), (64, 64))) for it in (HALL.layout, moved)
    )
    fresh = finish(Photographer(style=scene).take(moved, FromAbove(), (64, 64)))
    assert changed_pixels(second, fresh) == 0


def test_a_hall_looks_the_same_however_its_root_stands(stock, scene):
    root = root_of(scene)
    root.location, root.rotation_euler, root.scale = (90, 9, 3), (0.3, 0, 1), (0.1, 0.2, 0.1)
    piece("open").hide_viewport = True
    assert changed_pixels(strip(HALL.layout, style=scene), stock) == 0


def test_an_artists_paint_lights_and_decor_go_into_shots(stock, scene):
    pictures, origin = [stock], root_of(scene).location

    def shows():
        pictures.append(strip(HALL.layout, style=scene))
        return changed_pixels(*pictures[-2:]) > 20

    assert not shows(), "The start-up file's cube and light stand outside the lobby"
    surface = next(n for n in paint_material("mahogany").node_tree.nodes if "BSDF" in n.type)
    socket(surface.inputs, "Base Color").default_value = (0, 1, 0, 1)
    assert shows()
    add_cube("Vase", (origin.x + 1, 0.8, 0.25), size=0.5)
    assert shows()
    bpy.data.objects["Light"].location = (origin.x + 3, 0, 2)
    assert shows()


def test_use_my_render_settings_takes_the_size_and_colours_and_needs_no_display(scene):
    assert "EEVEE" in scene.render.engine
    scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 128, 72, 1
    scene.render.resolution_percentage, scene.view_settings.exposure = 50, -20
    scene.cycles.use_denoising, scene.render.image_settings.file_format = False, "JPEG"
    before = users_file()
    shot = finish(plain_shot(Photographer(style=scene, use_render_settings=True), HALL.layout, S3))
    assert shot.shape == (36, 64, 4) and shot[..., :3].max() < 0.05
    assert users_file() == before


@pytest.mark.quick
def test_in_a_window_a_second_blender_takes_the_same_picture_with_my_settings(scene, monkeypatch):
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = "CYCLES", 48, 32
    scene.cycles.samples, scene.cycles.use_denoising, scene.view_settings.exposure = 2, False, 1
    scene.world.node_tree.nodes["Background"].inputs[1].default_value = 20
    photographer = Photographer(style=scene, use_render_settings=True)
    here, before = finish(plain_shot(photographer, HALL.layout, S3)), users_file()
    monkeypatch.setattr(aside, "_has_window", lambda: True)
    monkeypatch.setattr(photographer_module, "render_whole", None)
    work = plain_shot(photographer, HALL.layout, S3)
    next(work), next(work)
    assert users_file() == before, "Meanwhile, the user may save or undo"
    assert np.abs(finish(work) - here).mean() < 0.005


def test_a_puzzle_is_shot_unsolved_from_its_watching_doors():
    assert door_shots(PUZZLE) == door_shots(TWIN) != door_shots(TWIN, solution=True)
    assert [subject.door for subject in door_shots(PUZZLE)] == [S3]
    assert [subject.door for subject in door_shots(HALL)] == list(DOORS)


def test_a_games_look_shows_the_ghost_that_it_caught():
    (look,), (now,) = look_shots(game()), door_shots(game(), [S3])
    assert (look.file_name, list(look.seen), now.seen) == ("round-1-S3.png", ["red-large-1"], {})
    with pytest.raises(PvppError, match="Nobody has looked"):
        look_shots(replace(game(), game=replace(game().game, moves=())))


def test_a_ring_goes_round_the_ghosts_pixels_also_in_the_mirror(scene):
    seen = {glimpse.ghost.id: glimpse for glimpse in glimpses(HALL.layout, S3)}
    assert set(seen) == {"open", "reflected"}
    for name, glimpse in seen.items():
        centre, radii = glimpse.ring
        view, photographer = (
            KeyholeView(S3, tuple(centre), 5 * radii.max()),
            Photographer(style=scene),
        )
        shots = [
            finish(photographer.take(layout, view, (40, 40)))
            for layout in (HALL.layout, HALL.layout.with_poses({name: None}))
        ]
        rows, columns = np.nonzero(np.abs(shots[0] - shots[1]).max(axis=2) > 0.2)
        offsets = np.column_stack([columns, rows]) + 0.5 - view.pixels(centre, (40, 40))
        assert len(rows) > 10
        assert (np.linalg.norm(offsets / (radii * 40 / view.span), axis=1) < 1.1).mean() > 0.9


def test_a_sliver_stays_one_though_the_mirror_shows_the_whole_ghost():
    cover = screen(2.6, left=4, right=4.36, top=1.5)
    layout = hall_of(ghost_at(4.42, 3), cover, screen(5, mirror=True))
    (glimpse,) = glimpses(layout, S3)
    assert sight_of(layout).shares(S3, layout.ghosts)["ghost"] > 0.9
    assert glimpse.via == "direct" and glimpse.share < 0.15 and glimpse.is_sliver


def test_a_sliver_that_the_shot_cannot_show_is_plain_in_its_inset(scene):
    ghost = ghost_at(2.5, 4, size=Size.LARGE)
    layout = hall_of(ghost, pierced_screen(2, (2.5, 4, 0.35), across=0.002))
    photographer = Photographer(size=120, style=scene)

    def ghostly(picture):
        red, green, blue = picture[..., :3].transpose(2, 0, 1)
        return (red > 0.6) & (red > green + 0.3) & (blue > green - 0.1)

    (glimpse,) = glimpses(layout, S3)
    shot = finish(annotated_shot(photographer, layout, S3, "en"))
    (x, y), middles_of_insets = (
        WHOLE.pixels(glimpse.proof, (120, 120)).astype(int),
        shot[79, [14, 106]],
    )
    assert glimpse.is_sliver and not ghostly(shot)[y, x]
    assert ghostly(middles_of_insets[None]).sum() == 1
