"""The playable page's hints, and the moves that a newcomer makes round them."""

import pytest

from pvpp_addon.formats.packs.pack import write_pack
from tests.present.playable import samples
from tests.puzzle.drafts import draft, ghost, on, piece

LARGE = ghost("g", "large", on("c4"))
PUZZLES = {
    "panel": draft("S3", piece("panel"), LARGE, room="c2 c3 e5"),
    "twins": draft("S3 W3", piece("a", "panel"), piece("b", "panel"), LARGE, room="c3 b4 e5"),
    "ghost": draft("S3 S4", piece("crate", pose=on("c3")), ghost("a")),
    "piano": draft("S3", piece("piano"), LARGE),
}
TRAY = ".tray button"


@pytest.fixture(scope="module")
def page(exported, tmp_path_factory):
    documents = [*samples.released(33), *(samples.document(*each) for each in PUZZLES.items())]
    return exported(
        write_pack(tmp_path_factory.mktemp("pack"), documents).folder, "p.html", "--play"
    )


def placing(visitor, puzzle, *cells):
    visitor.look()
    visitor.open(1 + list(PUZZLES).index(puzzle))
    visitor.tap(TRAY)
    return visitor.tap(*(f"[name={cell}]" for cell in cells))


def test_reasons_come_one_at_a_time_and_cover_nothing(visit, page):
    visitor = visit(page)
    assert visitor.page.wait_for_selector(".caption").text_content(), "Never an empty message"
    visitor.look()
    assert visitor.page.locator(".board .facing").count() == 1
    visitor.press("hint")
    first = visitor.press("hint")
    assert first["caption"].startswith("Reason 1 of 3") and first["button"] == "Next Reason"
    assert first["rays"] == 2 and first["places"] >= 8
    second = visitor.press("hint")
    assert "The desk is needed to hide the small ghost on d2" in second["caption"]
    assert second["rays"] == 1
    assert visitor.page.evaluate("""() => {
        const [caption, tray] = [".caption", ".tray"].map(it => document.querySelector(it));
        return caption.scrollHeight <= caption.clientHeight + 1
            && caption.getBoundingClientRect().bottom <= tray.getBoundingClientRect().top
            && document.documentElement.scrollHeight <= innerHeight;
    }""")
    assert visitor.tap("[name=a4]") == second, "An empty cell takes no piece that wasn't chosen"
    assert visitor.tap(".message [name=close]")["kind"] == "task"
    assert visitor.tap("[name=a4]")["caption"] == "Choose a piece first, and then its cell."


@pytest.mark.parametrize("cell", ["c2", "c3"])
def test_a_piece_on_a_cell_of_any_solution_is_told_to_turn(visit, page, cell):
    visitor = visit(page)
    placing(visitor, "panel", cell)
    visitor.press("turn")
    *_, reason, move = visitor.hint()
    assert "the large ghost on c4 from door S3" in reason["caption"]
    assert move["caption"] == "The place is right, but “panel” must turn."
    assert visitor.press("hint")["kind"] == "solved"


def test_a_wrong_twin_and_a_ghost_in_sight_get_their_reasons(visit, page):
    visitor = visit(page)
    placing(visitor, "twins", "e5")
    *_, reason, move = visitor.hint()
    assert "the large ghost on c4 from door" in reason["caption"]
    assert move["caption"] == "Take back “a”: it belongs somewhere else."
    placing(visitor, "ghost", "e5")
    assert visitor.hint()[1]["caption"].endswith("ghost on e5 from doors S3 and S4.")


def test_a_long_piece_swings_round_one_cell_and_comes_back(visit, page):
    visitor = visit(page)
    (start,) = placing(visitor, "piano", "e3", "f3")["tray"]
    assert start == "Piano: e3-f3 (facing south)"
    assert [visitor.press("turn")["tray"][0].partition(": ")[2] for _ in range(4)] == [
        "e3-e4 (facing east)",
        "d3-e3 (facing north)",
        "e2-e3 (facing west)",
        "e3-f3 (facing south)",
    ]
    assert [visitor.tap("[name=e3]") for _ in range(4)][-1]["tray"] == [start]
