"""The first puzzle in the play view: a wrong answer through its keyhole, then the right one."""

from tests.windowed import internals
from tests.windowed.patches import checked_patches


def scenario(window):
    window.module("ui.preferences").change(motion=False)
    yield from window.click("Solve a Puzzle")
    yield from window.wait_for_play_view()
    stored = window.reading().stored
    (key,) = stored.puzzle.free

    yield from answer(window, key, (3.5, 2.5, 0))
    yield from window.wait_until(lambda: window.screen().view)
    assert window.screen().view.door in stored.puzzle.doors
    yield from window.screenshot("1-caught")
    yield from window.click_tile("Back to the Board")

    yield from answer(window, key, stored.layout.piece(key).pose.location)
    yield from window.wait_until(lambda: window.tile("Solved alone"))
    yield from window.screenshot("2-solved")
    yield from window.click_tile("Next Puzzle")
    yield from window.wait_until(lambda: window.reading().stored != stored)
    yield from window.click_tile("Puzzles")
    yield from window.click_tile("23")
    yield from window.wait_until(lambda: window.tile("Look through door E3"))
    yield from window.move_to((3, 6.5, 0))
    yield from window.screenshot("3-board")

    with checked_patches():
        yield from window.click_tile("place_piece")
        for point in ((2.5, 2.5, 0), (4.5, 3.5, 0), (0.5, 0.5, 0)):
            yield from window.move_to(point)
            yield from window.settle()


def answer(window, key, point):
    yield from window.click_tile("place_piece", piece=key)
    yield from window.click_at(point)
    assert internals.held() is None and window.reading().layout.piece(key).pose.location == point
    yield from window.click_tile("Am I Hidden?")
