"""Going from mode to mode, in an order in which Blender would shuffle the panels."""

import bpy


def scenario(window):
    pvpp = bpy.ops.pvpp
    for start, first_buttons in (
        (pvpp.next_puzzle, ("leave_mode", "enter_play_view", "place_piece")),
        (pvpp.leave_mode, ("choose_door",)),
        (lambda: pvpp.new_game(coach=True), ("leave_mode", "enter_play_view", "place_piece")),
        (pvpp.new_puzzle, ("leave_mode", "save", "toggle_door")),
    ):
        with window.in_view("UI"):
            bpy.ops.view2d.scroll_down(page=True)
        with window.in_view():
            start()
        for _ in range(3):
            yield from window.settle()
        felt = [what.partition("(")[0] for what, _, _ in (yield from window.feel(2))]
        wanted = [f"bpy.ops.pvpp.{name}" for name in first_buttons]
        assert felt[0] == wanted[0], felt
        assert [what for what in dict.fromkeys(felt) if what in wanted] == wanted, felt
