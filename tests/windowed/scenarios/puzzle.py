"""A designer's first puzzle, with a screen made of Blender's cube; then one from the browser."""

import bpy

from tests.windowed import internals


def centre(window, cell):
    return window.module("model.hall").Cell.named(cell).centre


def held(window):
    return internals.held()


def shows(window, text):
    """Live sight and the safe map may take a redraw or two."""
    yield from window.wait_until(lambda: text in window.overlay_texts())


def put_down(window, pose):
    for _ in range(round(pose.rotation[2] - held(window).grip.rotation[2]) // 90 % 4):
        yield from window.press("LEFT_ARROW")
    yield from window.click_at((*pose.location[:2], 0))
    assert held(window) is None


def scenario(window):
    yield from make_a_screen(window)
    yield from design(window)
    yield from check(window)
    yield from save_open_and_solve(window)
    yield from take_a_hint(window)
    yield from generate_and_add_a_mirror(window)
    yield from check_and_add_a_pack(window)


def make_a_screen(window):
    yield from window.press("SPACE", ctrl=True)  # The viewport fills the window.
    for axis, factor in (("X", "0.45"), ("Y", "0.1"), ("Z", "0.7")):
        yield from window.type(f"s{axis}{factor}")
        yield from window.press("RET")
    bpy.data.objects["Cube"].name = "Screen"
    yield from window.screenshot("1-start")


def design(window):
    yield from window.click("New Puzzle")
    yield from window.click("Use as Furniture")
    yield from window.click_at(centre(window, "f5"))
    for door in ("S3", "W4"):
        yield from window.click("pvpp.toggle_door", door=door)
    for size, cell in (("Medium", "c3"), ("Large", "e3")):
        yield from window.click(size)
        yield from window.click_at(centre(window, cell))
    yield from shows(window, "Seen: S3, W4")
    yield from window.screenshot("2-draft")

    yield from window.click("Armchair")
    yield from window.move_to(centre(window, "c2"))
    yield from shows(window, "Seen: W4")
    yield from window.picture("3-live-sight")
    yield from window.press("LEFTMOUSE")
    yield from window.undo()
    assert window.reading().layout.piece("armchair").pose is None
    yield from window.undo(redo=True)
    assert window.reading().layout.piece("armchair").pose.location == centre(window, "c2")
    yield from window.click_late(centre(window, "c2"), moved_on=centre(window, "e5"))
    assert held(window).piece.id == "armchair"
    yield from window.press("ESC")


def check(window):
    yield from window.click("Check Puzzle")
    yield from window.wait_for_work()
    yield from window.click("Show Solution")
    said = yield from window.panel_text()
    assert "has 2 solutions They differ only by a turn of Screen Turned: 1 of 2" in said
    yield from window.picture("4-two-solutions")
    yield from window.click("Make This Change")
    yield from window.click("Check Puzzle")
    yield from window.wait_for_work()
    assert "exactly one solution It is fair" in (yield from window.panel_text())
    yield from window.screenshot("5-fair")

    draft = window.reading().layout
    yield from window.click("Test-Play")
    assert window.reading().layout != draft
    yield from window.wait_for_play_view()
    yield from window.click_tile("Back to the Draft")
    yield from window.wait_until(lambda: not window.is_in_play_view())
    assert window.reading().layout == draft

    yield from window.unfold("Safe Map")
    _, y = yield from window.find("map_size")
    for _ in range(2):  # The first move only leaves the button that the mouse was on.
        yield from window.move((window.region("UI").x + window.region("UI").width * 0.55, y))
    yield from window.press("LEFTMOUSE")
    yield from shows(window, "Safe")
    yield from window.wait_until(lambda: _is_finer_than_cells(window.sketch().patches[-1]))
    yield from window.picture("6-safe-map")
    bpy.context.scene.pvpp_design.map_size = "off"


def save_open_and_solve(window):
    path = window.folder / "My Pack" / "screened.pvpp"
    path.parent.mkdir()
    yield from window.click("pvpp_title")
    yield from window.type("Screened")
    yield from window.press("RET")
    saved = window.reading().document
    yield from window.click("Save…")
    yield from window.choose_file(path)
    bpy.data.objects.remove(bpy.data.objects["Screen"])  # It must come back from the file.
    yield from window.click("Show Them")
    yield from window.click("Open…")
    yield from window.choose_file(path)
    yield from window.press("RET")
    yield from window.leave_play_view()
    assert window.reading().stored == saved and saved.layout.shapes

    for key in saved.puzzle.free:
        assert window.reading().layout.piece(key).pose is None
        yield from window.click("pvpp.place_piece", piece=key)
        yield from put_down(window, saved.layout.piece(key).pose)
    yield from window.click("Am I Hidden?")
    assert "Solved! No ghost can be seen" in window.overlay_texts()
    yield from window.screenshot("7-solved")
    (record,) = window.folder.rglob("solved.json")
    assert record.parent.parts[-3:] == (".user", "user_default", "pvpp")


def take_a_hint(window):
    entries = window.module("ui.modes.solve.library").library().packs[0].entries
    read = window.module("formats.pvpp.reader").read
    entry = next(e for e in entries if e.level == 1 and _has_free_furniture(read(e.path)))
    yield from window.click("pvpp.start_puzzle", filepath=str(entry.path))
    yield from window.leave_play_view()
    assert window.reading().stored.title == entry.title
    yield from window.screenshot("8-preset")
    yield from window.click("Hint")
    yield from window.wait_for_work()
    step = window.module("ui.modes.solve.attempt").hint(window.reading())
    pages = window.module("ui.modes.solve.hints.pages").pages_of(window.reading().layout, step)
    for page in pages[:-2]:
        yield from window.click(str(page.onward))
    yield from window.screenshot("9-hint")
    yield from window.click("Show the Move")

    spot = window.module("blender.pieces.parking").parking_poses(window.reading().layout)[
        step.piece
    ]
    yield from window.click_at(spot.shifted(z=0.4).location)
    assert held(window).piece.id == step.piece
    yield from put_down(window, step.pose)
    assert window.reading().layout.piece(step.piece).pose == step.pose
    assert str(step.message) not in window.overlay_texts()


def generate_and_add_a_mirror(window):
    yield from window.click("Stop Solving")
    yield from window.unfold("Generator")
    yield from window.click("Generate and Edit")
    yield from window.wait_for_work()
    assert internals.mode() == "design" and window.reading().stored.puzzle.level == 1
    with window.in_view():
        corner = (window.reading().to_world @ (5.5, 5.9, 1, 1))[:3].tolist()
        bpy.ops.mesh.primitive_plane_add(size=1, location=corner, rotation=(1.5708, 0, 0))
    yield from window.click("Use as Furniture")
    yield from window.move_to((3, 3, 0))
    yield from window.press("TAB")
    yield from window.click("Mark as Mirror")
    yield from shows(window, "Reflects this way")
    yield from window.screenshot("10-mirror")
    yield from window.click("Done")
    assert any(shape.mesh.mirror_faces for shape in window.reading().layout.shapes.values())


def check_and_add_a_pack(window):
    folder = window.folder / "My Pack"
    yield from window.unfold("Packs")
    yield from window.click("Check Pack…")
    yield from window.choose_file(folder)
    yield from window.wait_for_work()
    assert "My Pack 1. Screened" in (yield from window.panel_text())
    yield from window.screenshot("11-pack")

    draft = window.reading().document
    yield from window.click("Stop Designing")
    assert window.reading().document == draft, "Unsaved work was replaced unasked"
    yield from window.press("RET")
    yield from window.click("pvpp.add_pack")
    yield from window.choose_file(folder)
    assert "Solved: 1 of 1" in (yield from window.panel_text())
    yield from window.click("pvpp.start_puzzle")
    yield from window.wait_for_play_view()
    assert window.reading().stored.title == "Screened"


def _is_finer_than_cells(patch):
    return abs(patch.triangles[0, 0] - patch.triangles[0, 1]).max() < 0.5


def _has_free_furniture(document):
    return any(piece.id in document.puzzle.free for piece in document.layout.furniture)
