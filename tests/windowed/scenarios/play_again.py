"""The dialog's players come back with Play Now, and a game's ending leads on to the next."""

import bpy


def table(window):
    with window.in_view():
        return window.module("ui.modes.game.snapshot").GameSnapshot.now(bpy.context)


def scenario(window):
    window.module("ui.preferences").change(motion=False)
    with window.in_view():
        bpy.ops.pvpp.new_game("INVOKE_DEFAULT", red="CHILD", blue="NOBODY", green="PERSON")
    yield from window.move((600, 500))
    yield from window.press("RET")
    yield from window.leave_play_view()
    family = table(window).state.players
    with window.in_view():
        bpy.ops.pvpp.build_hall()
    yield from window.click("Play Now")
    yield from window.wait_for_play_view()
    assert table(window).state.players == family and family[0].lenient
    yield from window.screenshot("1-turn")

    with window.in_view():
        bpy.ops.pvpp.new_game(red="RANDOM", blue="RANDOM", seed=2)
        while not table(window).is_over or table(window).look:
            (bpy.ops.pvpp.continue_game if table(window).look else bpy.ops.pvpp.play_bot)()
    ended = table(window).state
    yield from window.click_tile("show_move", number=10)
    assert table(window).look.door.side == "W"
    yield from window.click_tile("continue_game")
    yield from window.screenshot("2-ending")
    yield from window.click_tile("play_again")
    assert table(window).state.players == ended.players[::-1]
    yield from window.wait_until(lambda: window.tile("Games won: 1"))
