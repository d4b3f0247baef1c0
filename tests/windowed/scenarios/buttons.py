"""Clicks on the sidebar with a piece in the hand, and while something else is going on."""

from types import SimpleNamespace
from unittest.mock import patch

from tests.windowed import internals

# The placing tool's. It moves only in `pause_at`, or a slow frame would count as a pause.
clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)


def scenario(window):
    patch.object(internals.module("ui.placing.carrying"), "time", clock).start()
    parts = (am_i_hidden, a_pressed_button_is_disabled, end_turn, an_illegal_spot, double_click)
    for part in (*parts, slow_entry):
        yield from window.start_afresh()
        yield from part(window)
        assert (yield from window.answers()), f"Locked up in {part.__name__}"


def pause_at(window, point):
    yield from window.move_to(point)
    yield from window.settle()
    clock.now += 0.4


def pose(piece):
    return internals.reading().layout.piece(piece).pose


def am_i_hidden(window):
    window.run("start_puzzle", filepath=str(internals.puzzle_files()[2]))
    solution = internals.reading().stored.layout.piece("trolley").pose
    button = yield from window.find("Am I Hidden?")

    yield from window.click("Trolley")
    yield from window.click_on(button)  # The trolley has not been moved, and so goes back.
    assert (yield from window.answers()), "Locked up"
    assert pose("trolley") is None

    yield from window.click("Trolley")
    yield from pause_at(window, solution.location)
    for _ in range(round(solution.rotation[2]) // 90 % 4):
        yield from window.press("LEFT_ARROW")
    yield from window.move_to((7.2, 3, 0))  # The way to the sidebar leads over the tray.
    yield from window.click_on(button)
    assert pose("trolley") == solution and internals.is_solved()


def a_pressed_button_is_disabled(window):
    """As by a bot, by work that ends or by a script: the press itself has no part in it."""
    window.run("new_game", seed=1)
    yield from window.click("Pass")
    yield from window.wait_until(lambda: not internals.is_bots_turn())
    take_back = yield from window.find("Take Back")
    yield from window.move(take_back)
    yield from window.move((take_back[0] + 1, take_back[1]))
    yield from window.down("LEFTMOUSE")
    yield from window.press("A")  # So the press is not the window's last event.
    window.run("take_back")
    for _ in range(10):
        yield
    yield from window.up("LEFTMOUSE")
    assert (yield from window.answers()), "Locked up"
    yield from window.move_to((3, 3, 0))
    yield from window.screenshot("take-back-greyed")


def end_turn(window):
    window.run("new_game", seed=1, blue="PERSON")
    opening = internals.reading().layout
    button = yield from window.find("Pass")
    armchair = yield from window.find("Armchair")

    yield from window.click("Piano")
    yield from pause_at(window, (3, 1, 0))
    yield from window.click_on(armchair)  # A change of mind.
    assert internals.held().piece.id == "armchair"
    assert pose("piano") == opening.piece("piano").pose

    yield from pause_at(window, (1, 1, 0))
    meant = pose("armchair")
    yield from window.click_on(button)
    (move,) = internals.replayed_moves()
    assert move.placement.pose == meant != opening.piece("armchair").pose
    yield from window.undo()
    assert not internals.replayed_moves() and pose("armchair") == meant
    yield from window.undo()
    assert internals.reading().layout == opening


def an_illegal_spot(window):
    window.run("new_game", seed=1, blue="PERSON")
    window.run("end_turn")
    window.run("end_turn")
    window.run("place_piece", piece="red-small-1", location=(1, 1))
    button = yield from window.find("End Turn")
    yield from window.click("pvpp.place_piece", piece="red-small-2")
    yield from pause_at(window, (1.05, 1, 0))
    yield from window.click_on(button)
    yield from window.screenshot("illegal-spot")
    assert internals.held() and len(internals.replayed_moves()) == 2
    assert any("can't be put into another" in text for text in window.overlay_texts())

    header = window.region("HEADER")
    yield from window.click_on((header.x + 200, header.y + header.height / 2))
    assert internals.held() is None and pose("red-small-2") is None
    yield from window.press("ESC")

    yield from window.click("pvpp.place_piece", piece="red-small-2")
    yield from pause_at(window, (5, 1, 0))
    yield from window.click_on(button)
    assert len(internals.replayed_moves()) == 3


def double_click(window):
    """The first move shifts the buttons, and the second leaves Pass under the mouse."""
    window.run("new_game", seed=1, orange="PERSON", blue="PERSON", green="PERSON")
    for moves in (1, 2):
        yield from window.double_click_on((yield from window.find("Pass")))
        assert internals.held() is None, "A double click took a piece for the next player"
        assert len(internals.replayed_moves()) == moves, "A double click ended two turns"
    yield from window.double_click_on((yield from window.find("Piano")))
    assert internals.held().piece.id == "piano"
    yield from window.press("ESC")

    window.run("new_puzzle")
    yield from window.double_click_on((yield from window.find("pvpp.add_ghost", size="large")))
    (ghost,) = internals.reading().layout.ghosts
    assert internals.held().piece.id == ghost.id
    yield from window.double_click_on(window.pixel((2.5, 2.5, 0)))
    assert pose(ghost.id) and internals.held() is None, "A double click took the ghost again"


def slow_entry(window):
    """From a maximised view, with the play view's timer due before the click has ended."""
    patch.object(internals.module("ui.play.window.workspace"), "SOON", 0).start()
    window.run("new_game", seed=1, blue="PERSON")
    yield from window.click("Play View")
    yield from window.wait_for_play_view()
