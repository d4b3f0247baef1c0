"""File browsers, dialogs and menus, and what a click does when it is cancelled or fails."""

from pathlib import Path

import bpy

from tests.windowed import internals

_BROWSING = {"open", "save", "export", "export_booklet", "save_kit", "add_kit", "add_pack"}
_BROWSING |= {"make_pack", "check_pack"}
_ASKING = {"new_game", "new_puzzle", "leave_mode", "daily_puzzle", "generate_puzzle"}


def scenario(window):
    with window.in_view():
        bpy.ops.pvpp.start_puzzle(filepath=str(internals.puzzle_files()[0]))
        bpy.ops.pvpp.design_from_hall()
        bpy.ops.mesh.primitive_cube_add(size=1, location=(20, 0, 0))
        bpy.ops.pvpp.use_as_furniture()  # A kit to save, and work to lose.
    before = window.reading().stored
    for name in sorted(_BROWSING | _ASKING):
        middle = window.pixel((3, 3, 0))
        yield from window.move(middle)
        with window.in_view():
            assert getattr(bpy.ops.pvpp, name)("INVOKE_DEFAULT") == {"RUNNING_MODAL"}, name
        yield from window.settle()
        if name in _BROWSING:
            yield from window.wait_until(window.file_browser)
        yield from window.move(middle)
        yield from window.press("ESC")
        yield from window.wait_until(lambda: not window.file_browser())
        assert window.reading().stored == before and not internals.is_working(), name
    yield from the_last_folder_is_kept(window)
    yield from menus_open(window)
    yield from clicked_work_fails(window)


def the_last_folder_is_kept(window):
    (folder := window.folder / "puzzles").mkdir()
    for name in ("save", "export", "add_kit", "open"):
        with window.in_view():
            getattr(bpy.ops.pvpp, name)("INVOKE_DEFAULT")
        yield from window.wait_until(window.file_browser)
        if name == "save":
            yield from window.choose_file(folder / "mine.pvpp")
            continue
        assert Path(window.file_browser().spaces.active.params.directory.decode()) == folder, name
        yield from window.press("ESC")
        yield from window.wait_until(lambda: not window.file_browser())


def menus_open(window):
    """An error in drawing one is printed, which fails the test."""
    ours = [name for name in dir(bpy.types) if name.startswith("PVPP_MT_")]
    assert ours
    for name in (*ours, "TOPBAR_MT_file_import", "TOPBAR_MT_file_export"):
        with window.in_view():
            assert bpy.ops.wm.call_menu(name=name) == {"INTERFACE"}
        yield from window.settle()
        yield from window.press("ESC")


def clicked_work_fails(window):
    (broken := window.folder / "broken.pvpp").write_text("{")
    before = window.reading().stored
    for name in ("open", "add_kit"):
        with window.in_view():
            assert "broken.pvpp" in refusal(getattr(bpy.ops.pvpp, name), filepath=str(broken))
    with window.in_view():
        for piece in window.reading().layout.pieces:
            bpy.ops.pvpp.toggle_piece_pin(piece=piece.id)
        bpy.ops.pvpp.add_furniture(shape="desk")
        bpy.ops.pvpp.toggle_piece_pin(piece="desk")
        assert "are pinned" in refusal(bpy.ops.pvpp.finish_puzzle, level=1)
    assert "are pinned" in (yield from window.panel_text())
    assert window.reading().stored.title == before.title and not internals.is_working()


def refusal(operator, **properties):
    try:
        operator("INVOKE_DEFAULT", **properties)
    except RuntimeError as error:
        return str(error)
    raise AssertionError("It was not refused")
