"""Blenders and machines as people have them: other preferences, colours, folders and full disks."""

import ctypes
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
import pytest

from pvpp_addon import api
from pvpp_addon.blender.appearance.materials import paint_material
from pvpp_addon.blender.exports import second_blender
from pvpp_addon.blender.exports.export import export
from pvpp_addon.blender.render import pixels, rendering, settings
from pvpp_addon.blender.render.areas import Area
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.shots.annotation import plain_shot
from pvpp_addon.blender.render.studio.studio import picture_studio
from pvpp_addon.blender.render.views import KeyholeView
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.progress import finish
from pvpp_addon.model.text.message import PvppError
from tests.blender.exports.test_exports import exported, opened
from tests.blender.samples import HALL, S3, strip, users_file
from tests.blender.scenes import empty_scene
from tests.sight.scenes import KEYHOLE

ROOT = Path(__file__).parents[3]
ONE_SPACE = """ocio_profile_version: 2
roles: {default: light, scene_linear: light, data: numbers, color_picking: light}
displays:
  Wall: [!<View> {name: Flat, colorspace: light}]
colorspaces:
  - !<ColorSpace> {name: light}
  - !<ColorSpace> {name: numbers, isdata: true}
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals or limits")


@pytest.fixture
def hall(tmp_path):
    empty_scene()
    write(HALL, tmp_path / "hall.pvpp")
    return tmp_path / "hall.pvpp"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def python(code, *arguments, **options):
    """A Blender of its own, for what can't be undone in this one."""
    start = "import os, sys, bpy\nfrom pvpp_addon import api\n"
    command = [sys.executable, "-c", f"{start}{code}\nos._exit(0)", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, **options)


def small_shot(**options):
    return finish(plain_shot(Photographer(size=32, **options), HALL.layout, S3))


@pytest.mark.quick
def test_the_second_blender_leaves_the_users_folders_alone(tmp_path, temporary, monkeypatch):
    home = tmp_path / "home"
    script = f"open({str(home / 'ran')!r}, 'w')\ndef register(): pass"
    python_version = "python{}.{}".format(*sys.version_info)
    for name, text in {
        f"extensions/.local/lib/{python_version}/site-packages/neighbour/__init__.py": "",
        f"extensions/.local/lib/{python_version}/site-packages/neighbour-1.dist-info/RECORD": (
            "neighbour/__init__.py,,"
        ),
        "scripts/startup/mine.py": script,
    }.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(text)
    empty_scene()
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMP", "BLENDER_USER_RESOURCES"):
        monkeypatch.setenv(name, str(home))
    for name in ("USER_SCRIPTS", "SYSTEM_SCRIPTS", "USER_EXTENSIONS"):
        monkeypatch.setenv(f"BLENDER_{name}", str(home / name.partition("_")[2].lower()))
    monkeypatch.chdir(home)
    before = sorted(home.rglob("*"))
    exported(HALL, tmp_path / "hall.blend")
    assert sorted(home.rglob("*")) == before and list(temporary.iterdir()) == []


def test_the_second_blender_ends_when_the_first_is_killed():
    sleeper = "import time; print(flush=True); time.sleep(600)"
    first = python(
        "from pvpp_addon.blender.exports.lifeline import tied_process\n"
        "with tied_process([sys.executable, '-c', sys.argv[1]], stdout=sys.stderr) as second:\n"
        "    second.wait()",
        sleeper,
        stderr=subprocess.PIPE,
    )
    while first.stderr.readline().strip():
        pass
    assert first.poll() is None
    first.kill()
    first.communicate(timeout=60)  # The pipe stays open for as long as the second one lives.


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["no-such-blender"], "second Blender, but “no-such-blender” could not be started"),
        ([sys.executable, "-c", "import no_bpy"], "reports: ModuleNotFoundError: No module named"),
        ([sys.executable, "-c", "print('Success'); exit(9)"], "ended early, with status 9"),
        pytest.param(
            [sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"],
            r"the system ended the second Blender \(Killed",
            marks=posix,
        ),
    ],
)
def test_a_second_blender_that_fails_is_named_as_the_cause(tmp_path, monkeypatch, command, cause):
    empty_scene()
    monkeypatch.setattr(second_blender, "_command", lambda _: command)
    with pytest.raises(PvppError, match=cause):
        exported(HALL, tmp_path / "hall.glb")


@pytest.mark.parametrize("configuration", ["ocio://studio-config-latest", "own.ocio"])
def test_pictures_have_the_same_colours_under_any_configuration(hall, tmp_path, configuration):
    (tmp_path / "own.ocio").write_text(ONE_SPACE)
    where = (
        configuration if "://" in configuration else os.path.relpath(tmp_path / "own.ocio", ROOT)
    )
    code = """
from pathlib import Path
from pvpp_addon.blender.render import pixels
assert bpy.context.scene.display_settings.display_device != "sRGB"
(shot,) = api.shots(sys.argv[1], sys.argv[2], "S3", size=32)
shot.with_suffix(".jpg").write_bytes(pixels.encoded(pixels.load(shot), "JPEG"))
api.export(sys.argv[1], shot.with_suffix(".blend"))
"""
    assert python(code, hall, tmp_path, env=os.environ | {"OCIO": where}).wait() == 0
    usual = small_shot()
    assert np.abs(pixels.load(tmp_path / "S3.png") - usual).mean() < 0.005
    assert np.abs((pixels.load(tmp_path / "S3.jpg") - usual).mean(axis=(0, 1))).max() < 0.01
    assert opened(tmp_path / "S3.blend").view_settings.view_transform == "Standard"


def test_our_colours_are_those_of_the_standard_view():
    empty_scene()
    with picture_studio(HALL, None) as scene:
        settings.use_our_settings(scene, settings.Quality.DRAFT)
        settings.set_size(scene, 32, 32)
        KeyholeView.whole(KEYHOLE, S3).set_up(scene)
        settings.prepare_for_areas(scene)
        light = rendering.render_area(scene, Area(0, 0, 32, 32)).combined
        settings.write_png(scene)
        standard = rendering.render_whole(scene)
    assert np.abs(pixels.from_light(np.moveaxis(light, 0, 2)) - 255 * standard).max() < 1.5


@pytest.mark.quick
def test_all_works_with_cycles_switched_off_and_it_stays_off(tmp_path):
    empty_scene()
    usual, scene, preferences = small_shot(), empty_scene(), bpy.context.preferences
    cycles = sys.modules["cycles"]
    cycles.unregister()
    preferences.addons.remove(preferences.addons["cycles"])
    try:
        preferences.is_dirty = False
        build_hall(scene, HALL)
        assert np.abs(small_shot(style=scene) - usual).mean() < 0.005
        scene.render.resolution_x = scene.render.resolution_y = 4
        assert small_shot(style=scene, use_render_settings=True).shape == (4, 4, 4)
        exported(HALL, tmp_path / "hall.blend", scene)
        assert not (hasattr(scene, "cycles") or "cycles" in preferences.addons)
        assert not preferences.is_dirty
    finally:
        preferences.addons.new().module = "cycles"
        cycles.register()
    assert paint_material("mahogany").cycles.emission_sampling == "NONE"
    scene = opened(tmp_path / "hall.blend")
    assert (scene.render.engine, scene.cycles.diffuse_bounces) == ("CYCLES", 0)


def test_the_users_render_handlers_are_not_called_and_stay():
    empty_scene()
    calls, handlers = [], bpy.app.handlers
    lists = (handlers.render_pre, handlers.render_complete, handlers.frame_change_post)
    for functions in lists:
        functions.append(lambda *_: calls.append(1))
    before = [list(functions) for functions in lists]
    try:
        small_shot()
        assert (calls, [list(functions) for functions in lists]) == ([], before)
    finally:
        for functions in lists:
            functions.pop()


def test_ctrl_c_in_a_render_keeps_finished_shots_and_writes_no_other(hall, tmp_path, monkeypatch):
    engine = sys.modules["cycles.engine"]
    render, before = engine.render, users_file()

    def interrupted(*arguments):
        render(*arguments)
        if (tmp_path / "shots" / "S1.png").exists():
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(engine, "render", interrupted)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            api.shots(hall, tmp_path / "shots", ["S1", "S2", "S3"], size=32)
    finally:
        assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler
    assert [path.name for path in (tmp_path / "shots").iterdir()] == ["S1.png"]
    assert users_file() == before


@contextmanager
def files_of_at_most(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix
def test_a_full_disk_is_named_at_each_write_of_a_picture(tmp_path, temporary):
    scene, earlier = empty_scene(), tmp_path / "earlier.png"
    scene.render.resolution_x = scene.render.resolution_y = 32
    scene.cycles.samples, scene.cycles.use_denoising = 1, False
    earlier.write_text("earlier")
    noise = np.random.default_rng(1).random((32, 32, 4), dtype=np.float32)
    for size, write_it in [
        (100, small_shot),
        (32 * 32 * 8, small_shot),
        (300, lambda: small_shot(style=scene, use_render_settings=True)),
        (700, lambda: pixels.encoded(noise, "JPEG")),
        (3000, lambda: pixels.save(noise, earlier)),
    ]:
        with pytest.raises(PvppError, match="File too large"), files_of_at_most(size):
            write_it()
    assert earlier.read_text() == "earlier" and list(temporary.iterdir()) == []


@posix
@pytest.mark.parametrize("name", ["hall.blend", "hall.glb"])
def test_a_full_disk_is_named_at_each_write_of_an_export(tmp_path, temporary, monkeypatch, name):
    empty_scene()
    path, start = tmp_path / name, subprocess.Popen
    cause = f"{re.escape(str(temporary))}: The temporary folder .* File too large"
    path.write_text("earlier")
    with pytest.raises(PvppError, match=cause), files_of_at_most(50_000):
        exported(HALL, path)
    work = export(HALL, path, Photographer())

    def limited(*arguments, **options):
        with files_of_at_most(50_000):
            return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", limited)
    next(work)
    with pytest.raises(PvppError, match=cause), files_of_at_most(50_000):
        finish(work)
    assert path.read_text() == "earlier" and list(temporary.iterdir()) == []


@pytest.mark.quick
def test_a_folder_may_have_any_name(hall, tmp_path, monkeypatch):
    odd = "## {blend_name} {x 'é語' %s $HOME" + ('"\udcff .' if sys.platform == "linux" else "")
    (folder := tmp_path / odd).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", f"/{folder}" if os.name == "posix" else str(folder))
    assert api.shots(hall, folder, "S3", size=32) == [folder / "S3.png"]
    assert pixels.encoded(pixels.load(folder / "S3.png"), "JPEG").startswith(b"\xff\xd8")
    for name in ("#.blend", "#.glb"):
        api.export(hall, folder / name)
    assert sorted(path.name for path in folder.iterdir()) == ["#.blend", "#.glb", "S3.png"]


@posix
def test_a_backslash_in_the_temporary_folder_is_no_separator(tmp_path, monkeypatch):
    empty_scene()
    (folder := tmp_path / "a\\b").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert small_shot().shape == (32, 32, 4) and list(tmp_path.iterdir()) == [folder]


def test_a_temporary_folder_that_has_gone_is_named(hall, tmp_path, temporary):
    temporary.rmdir()
    with pytest.raises(PvppError, match=r"temporary: The temporary folder .* no such file"):
        api.export(hall, tmp_path / "hall.glb")


@pytest.mark.quick
def test_a_shot_leaves_no_depsgraph_that_points_to_its_removed_scene(capfd):
    """Any later edit would reach into freed memory, which crashes only now and then."""

    def names_a_renders_depsgraph():
        ctypes.CDLL(None).fflush(None)
        return "[RENDER]" in capfd.readouterr().out

    scene, bpy.app.debug_depsgraph_tag = empty_scene(), True
    try:
        strip(HALL.layout)
        assert names_a_renders_depsgraph()
        scene.world = bpy.data.worlds.new("Sky")
        assert not names_a_renders_depsgraph()
    finally:
        bpy.app.debug_depsgraph_tag = False
