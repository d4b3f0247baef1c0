"""Long work that is interrupted, a file that is reopened, and an add-on that is disabled."""

import bpy

from tests.windowed.internals import EXTENSION


def endless_work(window, closed):
    progress, message = window.module("model.progress"), window.module("model.text.message")

    def look_from(_layout, _doors):
        try:
            while True:
                yield progress.Progress(message.Message("Looking for ever"), 0.4)
        finally:
            closed.append(True)

    return look_from


def scenario(window):
    work, operators = window.module("ui.core.work"), window.module("ui.sight.operators")
    yield from window.click("pvpp.build_hall")

    def start():
        with window.in_view():
            assert bpy.ops.pvpp.look("INVOKE_DEFAULT") == {"RUNNING_MODAL"}
        yield from window.settle()

    def move_the_piano():
        bpy.data.objects["piano"].location.x += 0.1
        yield from window.wait_for_work()

    def disable():
        with window.in_view():
            bpy.ops.preferences.addon_disable(module=EXTENSION)
        yield from window.move((300, 300))  # Blender lists a freed operator until the next event.
        yield from window.settle()
        assert not dir(bpy.ops.pvpp) and not window.window.modal_operators
        with window.in_view():
            bpy.ops.preferences.addon_enable(module=EXTENSION)
        yield from window.open_sidebar()

    closed, real_work = [], operators._look_from
    operators._look_from = endless_work(window, closed)
    yield from window.click("pvpp.choose_door", door="W2")
    yield from start()
    yield from window.screenshot("working")
    assert "Looking for ever" in (yield from window.panel_text())
    yield from window.press("ESC")
    assert (work.progress(), len(closed)) == (None, 1)
    interrupts = (
        lambda: window.click("pvpp.stop"),
        window.undo,
        move_the_piano,
        window.reopen,
        disable,
    )
    for count, interrupt in enumerate(interrupts, 2):
        yield from start()
        yield from interrupt()
        assert (work.progress(), len(closed)) == (None, count), interrupt

    operators._look_from = real_work
    bpy.data.objects["blue-large-1"].location = (3.4, 2.5, 0)
    bpy.data.objects["blue-large-1"].scale.z = 1.2
    bpy.data.objects["table"].location.z = 0.5
    yield from window.settle()
    yield from window.screenshot("needs-attention")
    yield from window.click("Restore")
    yield from window.click("Set Down")
    yield from window.click("Look From All Doors")
    yield from window.wait_for_work()
    assert "Seen from any door: 1 of 1" in window.overlay_texts()
    assert "Breaks a rule" not in window.overlay_texts() and not window.reading().notices
    yield from window.screenshot("after")
