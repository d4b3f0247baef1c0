"""Shots, an export, a share code and an import, in a Blender that may have no denoiser."""

from pathlib import Path
from unittest.mock import patch

import bpy

from tests.windowed import internals


def shown_pictures():
    areas = [a for w in bpy.context.window_manager.windows for a in w.screen.areas]
    return [a.spaces.active.image for a in areas if a.type == "IMAGE_EDITOR"]


def scenario(window):
    preset = window.module("formats.packs.presets").puzzles().puzzles[0]
    with window.in_view():
        bpy.ops.pvpp.open(filepath=str(preset), show_solution=True)
    puzzle = window.reading().document
    yield from window.click("Show Them")
    yield from stop_shots(window)
    yield from export(window)
    yield from window.click("Copy Code")
    code = bpy.context.window_manager.clipboard
    assert window.module("formats.share_code.share_code").decode(code) == puzzle
    yield from render_shot(window)
    yield from paste(window, code, puzzle)
    yield from drop(window)
    yield from open_the_export(window)


def stop_shots(window):
    choices, folder = bpy.context.scene.pvpp_shots, window.folder / "shots"
    choices.doors, choices.size, choices.directory = "ALL", 128, str(folder)
    yield from window.click("pvpp.render_shots", doors="ALL")
    yield from window.wait_until((folder / "S1.png").exists)
    window.capture("1-progress")
    yield from window.press("ESC")
    assert window.module("ui.core.work").progress() is None
    assert not (folder / "E6.png").exists() and not shown_pictures()
    assert (len(bpy.data.scenes), bpy.context.scene.camera.name) == (1, "Camera")

    with window.in_view():
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo_push()
    yield from window.click("pvpp.render_shots", doors="ALL")
    with patch.object(window.module("ui.core.command").Command, "warn") as warn:
        yield from window.undo()
        yield from window.move((300, 300))
        yield from window.wait_until(lambda: warn.called, seconds=30)
    assert str(warn.call_args.args[0]) == "Stopped, because of an undo"


def export(window):
    with window.in_view():
        bpy.ops.wm.call_menu(name="PVPP_MT_export")
    yield from window.screenshot("2-menu")
    yield from window.press("B")
    yield from window.choose_file(window.folder / "for a friend")
    yield from window.wait_for_work()
    with bpy.data.libraries.load(str(window.folder / "for a friend.blend")) as (held, _):
        assert "Keyhole" in held.objects and "Cube" not in held.objects


def render_shot(window):
    choices = bpy.context.scene.pvpp_shots
    choices.doors, choices.size, choices.directory, choices.annotate = "DOOR", 320, "", True
    yield from window.unfold("Shot Options")
    yield from window.screenshot("3-options")
    yield from window.click("pvpp.render_shots")
    yield from window.wait_for_work()
    yield from window.screenshot("4-shot")
    (picture,) = shown_pictures()
    door = window.reading().stored.puzzle.doors[0]
    assert (picture.name, picture.size[:]) == (f"{door.name}.png", (320, 320))
    path, picture.name = Path(picture.filepath), "My cover"
    for _ in range(2):
        window.module("ui.share.viewer").show_pictures(bpy.context, [path], path)
    shots = {image.name for image in bpy.data.images if image.filepath == str(path)}
    assert shots == {"My cover", path.name}, "Only a shot that the user has left alone goes"
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[-1]):
        bpy.ops.wm.window_close()
    yield from window.settle()


def paste(window, code, puzzle):
    bpy.context.scene.pvpp_title = "Unsaved"
    button = yield from window.find("Paste Code")  # Finding a button uses the clipboard.
    bpy.context.window_manager.clipboard = f"Try this one: {code.lower()}"
    yield from window.move(button)
    yield from window.move(button)
    yield from window.press("LEFTMOUSE")
    assert window.reading().stored.title == "Unsaved", "Unsaved work was replaced unasked"
    yield from window.press("RET")
    yield from window.leave_play_view()
    assert (internals.mode(), window.reading().document) == ("solve", puzzle)
    assert "Render Shot" not in (yield from window.panel_text())


def drop(window):
    """What Blender itself calls when a file is dropped."""
    hall = window.module("formats.packs.presets").halls()["lobby"]
    with window.in_view():
        bpy.ops.wm.drop_import_file(
            "INVOKE_DEFAULT", directory=str(hall.parent), files=[{"name": hall.name}]
        )
    yield from window.settle()
    assert window.reading().stored.title == "The lobby"


def open_the_export(window):
    bpy.ops.wm.open_mainfile(filepath=str(window.folder / "for a friend.blend"))
    yield from window.settle()
    yield from window.open_sidebar()
    yield from window.screenshot("5-exported")
    assert internals.mode() == "solve" and not window.reading().notices
