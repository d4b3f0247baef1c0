"""One round of the Standard rules: a walk, the roll-off, a click on a side, and the look."""

import bpy


def table(window):
    with window.in_view():
        return window.module("ui.modes.game.snapshot").GameSnapshot.now(bpy.context)


def run(window, name, **properties):
    with window.in_view():
        getattr(bpy.ops.pvpp, name)(**properties)


def scenario(window):
    window.module("ui.preferences").change(motion=False)
    run(window, "new_game", rules="standard", blue="PERSON", hall="lobby", seed=3)
    while table(window).turn.steps_left is None:
        run(window, "end_turn")
    steps = table(window).turn.steps_left
    run(window, "enter_play_view")
    yield from window.wait_for_play_view()
    yield from window.click_tile("place_piece", piece="red-small-1")
    yield from window.move_to((0.3, 1.5, 0))
    yield from window.screenshot("1-reach")
    yield from window.press("LEFTMOUSE")
    yield from window.wait_until(lambda: window.tile(f"Steps left: {steps - 2}"))
    yield from window.click_tile("end_turn")

    run(window, "end_turn")
    run(window, "roll_die", number=6)
    run(window, "roll_die", number=1)
    yield from window.wait_until(lambda: window.tile("choose_move"))
    yield from window.screenshot("2-sides")
    yield from window.click_at((-0.5, 4.5, 0))
    yield from window.click_tile("roll_die")
    assert table(window).look.door.side == "W"
    assert table(window).state.layout.piece("red-small-1").pose
