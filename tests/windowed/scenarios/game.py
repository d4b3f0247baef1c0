"""Red plays a whole game against the easy bot, by mouse and keys."""

import bpy

from tests.windowed import internals

SEED = 11


def table(window):
    with window.in_view():
        return window.module("ui.modes.game.snapshot").GameSnapshot.now(bpy.context)


def held(window):
    return internals.held()


def wait_for_the_bot(window):
    yield from window.wait_until(lambda: not table(window).is_bots_turn)


def click_control(window, name):
    """One of the buttons at the foot of the viewport."""
    toolbar, control = window.module("ui.placing.toolbar"), window.module("ui.placing.controls")
    with window.in_view():
        boxes = toolbar.buttons(window.area, held(window).controls)
    box, region = boxes[control.Control[name]], window.region()
    yield from window.move((region.x + box.x, region.y + box.y + box.height / 2))
    yield from window.press("LEFTMOUSE")


def take_from_the_tray(window, ghost):
    x, y, _ = bpy.data.objects[ghost].location
    yield from window.click_at((x, y, 0.25))
    assert held(window).piece.id == ghost


def scenario(window):
    window.module("ui.modes.game.new_game").secrets.randbelow = lambda _: SEED
    yield from window.click("New Game…")
    yield from window.screenshot("1-new")
    yield from window.press("RET")
    yield from window.leave_play_view()
    yield from move_furniture(window)
    yield from hide_the_first_ghosts(window)
    yield from look(window)
    yield from undo_take_back_and_reopen(window)
    yield from play_to_the_end(window)
    yield from step_through(window)


def move_furniture(window):
    yield from window.screenshot("2-turn")
    x, y, _ = table(window).layout.piece("armchair").pose.location
    yield from window.click_at((x, y, 0.4))
    yield from window.move_to((3, 3, 0))
    yield from window.press("ESC")
    assert held(window) is None and not table(window).changed

    yield from window.click("Table")
    yield from window.move_to((1.2, 1.2, 0))
    yield from window.press("LEFT_ARROW")
    yield from click_control(window, "TIP_BACK")
    yield from window.move_to((1.2, 1.2, 0))
    yield from window.screenshot("3-placing")
    yield from window.press("LEFTMOUSE")
    assert list(table(window).placed) == ["table"]
    yield from window.click("End Turn")
    yield from wait_for_the_bot(window)
    assert abs(table(window).state.layout.piece("table").pose.matrix[2, 2]) < 0.5


def hide_the_first_ghosts(window):
    yield from take_from_the_tray(window, "red-small-1")
    yield from click_control(window, "VIEW_RIGHT")
    yield from window.press("C")
    x, y, _ = table(window).layout.piece("piano").pose.location
    yield from window.move_to((x - 0.5, y, 0))
    yield from window.screenshot("4-ghost")
    yield from window.press("LEFTMOUSE")

    yield from window.click("End Turn")
    yield from window.screenshot("5-refused")
    assert table(window).state.to_play.colour == "red", "One small ghost is not a turn"
    yield from window.press("ESC")

    yield from take_from_the_tray(window, "red-medium-1")
    yield from window.click_at((3, 3, 0))
    x, y, _ = table(window).layout.piece("trolley").pose.location
    yield from window.grab((3, 3, 0), (x + 0.1, y + 0.75, 0))
    yield from window.click("End Turn")
    yield from wait_for_the_bot(window)


def look(window):
    yield from window.screenshot("6-die")
    yield from window.click("pvpp.roll_die", number=5)
    yield from window.screenshot("7-look")
    assert "red-medium-1" in table(window).look.caught and not table(window).state.boxed
    assert any(inset.point is not None for inset in window.sketch().insets), "No close-up"
    yield from window.click("Continue")
    yield from wait_for_the_bot(window)
    yield from window.screenshot("8-boxed")
    assert "red-medium-1" in table(window).state.boxed


def undo_take_back_and_reopen(window):
    played, bots = table(window).moves, window.module("ui.modes.game.bots")
    yield from window.undo()
    yield from window.screenshot("9-bot-waits")
    assert table(window).is_bots_turn and table(window).moves == played[:-1]
    yield from window.reopen()
    yield from window.click("Take Back")
    assert table(window).state.phase == "look"
    yield from window.click("Roll the Die")
    yield from window.undo()
    assert window.area.spaces.active.region_3d.view_perspective != "CAMERA"
    yield from window.click("pvpp.roll_die", number=5)
    bots._TIME_TO_WATCH = 600  # However slow the machine, the bot is still at it.
    yield from window.click("Continue")
    yield from window.wait_until(window.module("ui.core.work").progress)
    yield from window.press("ESC")
    assert table(window).is_bots_turn, "Esc did not stop the bot"
    yield from window.click("Let the Bot Play")
    assert window.module("ui.core.work").progress()
    yield from window.reopen()
    assert table(window).is_bots_turn and not window.module("ui.core.work").progress()
    bots._TIME_TO_WATCH = 0
    yield from window.click("Let the Bot Play")
    yield from wait_for_the_bot(window)
    assert table(window).moves == played
    assert not window.window.modal_operators, "That would block Blender's autosave"


def play_to_the_end(window):
    places = iter([(0.4, 0.4), (0.4, 5.6), (5.6, 5.6), (3.4, 5.6), (5.6, 0.4), (3, 3), (2, 3.5)])
    while not table(window).is_over or table(window).look:
        state = table(window).state
        if table(window).look:
            yield from window.click("Continue")
        elif state.phase == "look":
            yield from window.click("Roll the Die")
        elif state.phase == "furniture":
            yield from window.click("Pass")
        else:
            reserve = state.reserve(state.to_play.colour)
            for ghost in reserve[: 1 if reserve[0].size == "large" else 2]:
                yield from take_from_the_tray(window, ghost.id)
                while held(window):
                    yield from window.click_at((*next(places), held(window).handle[2]))
            yield from window.click("End Turn")
        yield from wait_for_the_bot(window)
    yield from window.screenshot("10-over")
    assert len(table(window).moves) == 20 and "win" in window.overlay_texts()[0]


def step_through(window):
    yield from window.click("pvpp.show_move", number=10)
    yield from window.screenshot("11-second-look")
    assert table(window).look.door.side == "W"
    yield from window.click("Back")
    assert table(window).number == 9 and not table(window).changed
