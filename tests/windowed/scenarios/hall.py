"""A newcomer's first minutes, in Blender's start-up file."""

from pathlib import Path

import bpy

GHOST = "red-medium-1"
IN_THE_OPEN = (3.4, 2.5, 0)


def place_of(window, piece_id):
    return window.reading().layout.piece(piece_id).pose.location


def view_of(window):
    space = window.area.spaces.active
    matrix = [round(value, 4) for row in space.region_3d.view_matrix for value in row]
    return matrix, space.camera, space.use_local_camera, space.overlay.show_extras


def look(window):
    yield from window.click("Look")
    yield from window.wait_for_work()


def scenario(window):
    yield from window.screenshot("1-start")
    yield from window.click("Build Hall")
    yield from window.screenshot("2-built")
    assert "Cube" in bpy.context.scene.objects
    yield from hide_a_ghost(window)
    yield from visit_the_keyhole(window)
    yield from save_and_open(window)
    yield from open_the_demo(window)


def hide_a_ghost(window):
    x, y, _ = bpy.data.objects[GHOST].location
    yield from window.click_at((x, y, 0.5))
    yield from window.grab((x, y, 0), IN_THE_OPEN)
    in_the_open = place_of(window, GHOST)
    yield from look(window)
    assert window.overlay_texts() == ["Seen from S3: 1 of 1", "Door S3", "Seen"]
    assert "Medium red ghost Seen" in (yield from window.panel_text())
    yield from window.screenshot("3-seen")

    piano_x, piano_y, _ = place_of(window, "piano")
    yield from window.grab(in_the_open, (piano_x - 0.5, piano_y + 0.8, 0))
    assert window.overlay_texts() == ["Door S3"], "The outdated look is still on show"
    yield from look(window)
    assert window.overlay_texts() == ["Nobody is seen from S3", "Door S3", "Hidden"]
    yield from window.screenshot("4-hidden")

    yield from window.undo()
    assert place_of(window, GHOST) == in_the_open
    assert window.overlay_texts() == ["Door S3"]
    yield from look(window)
    assert "Seen" in window.overlay_texts()


def visit_the_keyhole(window):
    before = view_of(window)
    yield from window.click("View Through Keyhole")
    yield from window.click("pvpp.choose_door", door="S4")
    assert window.overlay_texts() == ["Seen from S4: 1 of 1", "Seen"]
    yield from window.screenshot("5-keyhole")
    yield from window.click("Back to the Hall")
    assert view_of(window) == before
    assert bpy.context.scene.camera.name == "Camera"

    yield from window.undo()  # To a step that was taken at the keyhole.
    assert window.overlay_texts() == ["Door S3"]
    assert bpy.data.objects["Upper Storey"].hide_viewport


def save_and_open(window):
    path, saved = window.folder / "my hall.pvpp", window.reading().document
    yield from window.click("Save…")
    yield from window.choose_file(path)
    yield from window.click("pvpp_title")
    yield from window.type("Été")
    yield from window.press("RET")
    yield from window.click("Open…")
    yield from window.choose_file(path)
    yield from window.screenshot("6-asked")
    assert window.reading().stored.title == "Été", "Unsaved work was replaced unasked"
    yield from window.press("RET")
    assert window.reading().document == saved
    yield from window.undo()
    assert window.reading().stored.title == "Été"


def open_the_demo(window):
    with window.in_view():
        bpy.ops.pvpp.open(filepath=str(Path(__file__).parents[3] / "docs" / "demo.pvpp"))
    window.area.spaces.active.region_3d.view_distance *= 0.85
    yield from look(window)
    assert "In the mirror" in window.overlay_texts()
    yield from window.screenshot("7-demo")
