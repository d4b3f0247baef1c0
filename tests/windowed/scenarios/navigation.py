"""Taking a piece, and moving the view while it is in the hand, in each of Blender's keymaps."""

import bpy
import numpy as np

from tests.windowed import internals

ALT = {"alt": True}
_SET_UPS = (  # A keymap, its options, and its drags that move the view.
    ("Blender", {}, [("MIDDLEMOUSE", {}), ("MIDDLEMOUSE", {"shift": True})]),
    ("Blender", {"emulate_middle_button": True, "right_click_select": True}, [("LEFTMOUSE", ALT)]),
    ("Industry_Compatible", {}, [("LEFTMOUSE", ALT), ("MIDDLEMOUSE", ALT), ("RIGHTMOUSE", ALT)]),
)


def scenario(window):
    for name, options, drags in _SET_UPS:
        yield from window.start_afresh()
        yield from window.use_keymap(name, **options)
        window.run("new_game", seed=1)
        yield from click_beside_the_piano(window)
        for button, modifiers in drags:
            yield from drag_the_view(window, window.pixel((3, 3, 0)), button, **modifiers)
    region, sidebar = window.region(), window.region("UI")
    top = window.region("TOOL_HEADER").y
    for across, down in ((50, 50), (22, 105), (22, 135)):  # The axes, zoom and pan.
        yield from drag_the_view(window, (sidebar.x - across, top - down), "LEFTMOUSE")
    yield from window.screenshot("in-hand")

    yield from window.move((region.x + 200, region.y + 300))
    yield from window.press("S")  # In this keymap it would give the piece a keyframe.
    assert internals.held() and not bpy.data.actions
    yield from window.press("W")  # Its Move tool.
    assert internals.held() is None and not internals.pieces_out_of_place()


def click_beside_the_piano(window):
    """Eight pixels above its topmost point on screen."""
    yield from window.settle()
    piano = internals.piece_objects()["piano"]
    corners = [window.pixel(piano.matrix_local @ vertex.co) for vertex in piano.data.vertices]
    x, y = max(corners, key=lambda pixel: pixel[1])
    yield from window.click_on((x, y + 30))
    assert internals.held() is None
    yield from window.click_on((x, y + 8))
    assert internals.held().piece.id == "piano"


def drag_the_view(window, start, button, **modifiers):
    before, held = window.region().data.view_matrix.copy(), internals.held()
    for pixel in (np.add(start, 1), start):
        yield from window.move(pixel)
        yield from window.settle()
    yield from window.down(button, **modifiers)
    for step in (8, 16):
        yield from window.move(np.add(start, step))
    yield from window.up(button, **modifiers)
    assert window.region().data.view_matrix != before, (start, button, modifiers)
    assert internals.held() is held, (start, button, modifiers)
