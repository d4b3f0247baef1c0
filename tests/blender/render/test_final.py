"""Final shots: the denoiser, the slivers that it must keep, and the graphics card."""

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.render import photographer as photographer_module
from pvpp_addon.blender.render import settings
from pvpp_addon.blender.render.areas import Area
from pvpp_addon.blender.render.grain import Passes
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.rendering import RenderError
from pvpp_addon.blender.render.settings import Quality
from pvpp_addon.blender.render.shots.annotation import cropped_shot
from pvpp_addon.blender.render.shots.framing import Crop
from pvpp_addon.blender.render.shots.glimpses import glimpses
from pvpp_addon.blender.render.views import KeyholeView
from pvpp_addon.model import Message, Size, finish
from tests.blender.samples import HALL, S3, plain_render
from tests.blender.scenes import empty_scene
from tests.sight.scenes import KEYHOLE, ghost_at, hall_of, pierced_screen, screen

FINAL = Photographer(Quality.FINAL)
PIXEL = KeyholeView.whole(KEYHOLE, S3).span / Quality.FINAL.size
PINHOLE = 0.001  # In radians: a third of a pixel.


@pytest.fixture(autouse=True)
def stock_paints():
    empty_scene()


def test_the_denoiser_takes_the_grain_away_and_leaves_no_seam(monkeypatch):
    def floor():
        view = KeyholeView(S3, (0.0, -0.68), 40 * PIXEL)  # Within one tile, in the piano's shade.
        return finish(FINAL.take(HALL.layout, view, (40, 40)))

    def grain(picture):
        return np.median(np.abs(np.diff(picture[..., :3], axis=0)).sum(axis=2))

    whole = floor()
    monkeypatch.setattr(photographer_module, "_SAMPLES_AT_ONCE", 30_000)
    assert np.abs(floor() - whole)[18:22, 4:-4].mean() < 0.01
    monkeypatch.setattr(settings, "has_denoiser", lambda: False)
    assert grain(whole) < grain(floor()) / 2


@pytest.mark.parametrize("via", ["direct", "mirror"])
@pytest.mark.parametrize("quality", Quality)
def test_the_thinnest_sliver_keeps_its_colour(via, quality):
    if via == "direct":
        layout = hall_of(
            ghost_at(2.5, 4, size=Size.LARGE), pierced_screen(2, (2.5, 4, 0.3), PINHOLE)
        )
    else:
        hole, glass = pierced_screen(2, (3.7, 7, 0.3), PINHOLE), screen(5, mirror=True)
        layout = hall_of(ghost_at(3.7, 3, size=Size.LARGE), hole, glass)
    (glimpse,) = glimpses(layout, S3)
    assert glimpse.via == via
    centre = glimpse.proof + np.array([3.5, -2.5]) * PIXEL  # The proof is in pixel (12, 13).
    crop = Crop(KeyholeView(S3, tuple(centre), 32 * PIXEL), (32, 32), (0, 0), ())

    def redness(picture):
        red = picture[..., 0] - picture[..., 1]
        return red[13, 12] - np.median(red[10:17, 9:16])

    truth = redness(plain_render(layout, crop.view, crop.size, 512, Area(8, 8, 18, 18)))
    assert truth > 0.015
    assert redness(finish(cropped_shot(Photographer(quality), layout, crop))) > 0.7 * truth


@pytest.fixture
def devices(monkeypatch):
    """Those that are asked to render, one area after another. The graphics card always fails."""
    asked = []

    def render(scene, area):
        asked.append(scene.cycles.device)
        if scene.cycles.device == "GPU":
            raise RenderError(Message("Out of memory"))
        white = np.ones((4, 32, 32), dtype=np.float32)[:, *area.index]
        return Passes(white, *[white[:3]] * 3)

    monkeypatch.setattr(photographer_module, "render_area", render)
    monkeypatch.setattr(photographer_module, "_SAMPLES_AT_ONCE", 4_000)
    return asked


def small_shot(photographer):
    return finish(photographer.take(HALL.layout, KeyholeView(S3, (0, 0), 0.5), (32, 32)))


def test_the_processor_renders_unless_the_preferences_enable_a_card(devices):
    photographer = Photographer(size=32)
    small_shot(photographer)
    assert (devices, photographer.notices) == (["CPU", "CPU"], [])


def test_a_card_that_fails_is_tried_once_and_the_user_is_told(devices, monkeypatch):
    preferences = type(bpy.context.preferences.addons["cycles"].preferences)
    monkeypatch.setattr(preferences, "has_active_device", lambda _: True)
    photographer = Photographer(size=32)
    assert small_shot(photographer).shape == (32, 32, 4)
    assert devices == ["GPU", "CPU", "CPU"]
    (notice,) = map(str, photographer.notices)
    assert notice == "The graphics card failed, so the processor took over. Out of memory"
