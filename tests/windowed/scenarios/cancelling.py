"""Esc closes every file browser and dialog, and leaves all as it was."""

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
