"""From a draft with no solution to a fair, deducible puzzle, by the editor's help alone."""

import bpy


def scenario(window):
    yield from window.press("SPACE", ctrl=True)  # The viewport fills the window.
    make_a_draft(window)
    draft = window.reading().document
    yield from check(window)
    assert "has no solution No placement hides" in (yield from window.panel_text())
    assert "In conflict" in window.overlay_texts()
    yield from window.screenshot("1-conflict")

    yield from window.click("pvpp.toggle_piece_pin", piece="armchair")
    yield from window.click("Finish My Puzzle")
    session = window.module("ui.core.session").session
    yield from window.wait_until(lambda: session.finishing.offers, 300)
    yield from window.press("ESC")
    yield from window.wait_for_work()
    assert "Fair and deducible at level 2" in (yield from window.panel_text())
    assert window.reading().document == draft
    yield from window.screenshot("2-offer")

    yield from window.click("Take This Offer")
    assert "It has exactly one solution" in (yield from window.panel_text())
    yield from window.undo()
    assert window.reading().document == draft
    yield from window.undo(redo=True)
    yield from check(window)
    said = yield from window.panel_text()
    assert "exactly one solution It is fair Level 2 It can be solved without a guess" in said
    assert "armchair" in window.reading().document.puzzle.free
    yield from window.click("Show Steps")
    assert any(text.startswith("Step 1 of") for text in window.overlay_texts())
    yield from window.screenshot("3-step")


def make_a_draft(window):
    pvpp = bpy.ops.pvpp
    with window.in_view():
        pvpp.new_puzzle()
        for door in ("S3", "W4"):
            pvpp.toggle_door(door=door)
        for size, location in (
            ("large", (3.5, 3.5)),
            ("medium", (2.5, 2.5)),
            ("small", (4.5, 4.5)),
        ):
            pvpp.add_ghost(size=size)
            pvpp.place_piece(piece=window.reading().layout.ghosts[-1].id, location=location)
        for shape in ("armchair", "trolley"):
            pvpp.add_furniture(shape=shape)


def check(window):
    yield from window.click("Check Puzzle")
    yield from window.wait_for_work()
