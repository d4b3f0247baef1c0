"""The pages in Chromium: on a phone, on a desk and on paper."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.shots import canvas
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.model.document import Document
from pvpp_addon.model.pieces import Furniture
from pvpp_addon.model.progress import finish
from pvpp_addon.model.shape import Shape
from pvpp_addon.present.page.pages import booklet_of, page_of
from tests.blender.render.test_labels import cluttered_hall
from tests.blender.samples import HALL, HOSTILE, PUZZLE, S3, TWIN, game, ghost
from tests.blender.scenes import SCREEN

SMALL = ("--size", "48")
A4, LETTER = (8.27, 11.69), (8.5, 11)
PICTURE_WIDTHS = """Promise.all([...document.querySelectorAll("img, image")].map(async element => {
    const picture = new Image();
    picture.src = element.getAttribute("src") || element.getAttribute("href");
    await picture.decode();
    return picture.naturalWidth;
}))"""


def hostile_puzzle():
    furniture = (*PUZZLE.layout.furniture, Furniture(HOSTILE, HOSTILE, HALL.layout.ghosts[0].pose))
    layout = replace(PUZZLE.layout, furniture=furniture, shapes={HOSTILE: Shape(SCREEN)})
    puzzle = replace(PUZZLE.puzzle, free=(HOSTILE,), note=HOSTILE + "w" * 300)
    return replace(PUZZLE, layout=layout, puzzle=puzzle, title=HOSTILE, author=HOSTILE)


@pytest.fixture(scope="module")
def pages(exported, tmp_path_factory):
    pack = write_pack(tmp_path_factory.mktemp("pack"), [PUZZLE, TWIN], title=HOSTILE)
    hall = replace(HALL.layout, ghosts=(ghost(HOSTILE, 4.6, 1.2),))
    return {
        "hall": exported(replace(HALL, layout=hall), "hall.html", "--door", "S3,W2", *SMALL),
        "puzzle": exported(PUZZLE, "puzzle.html", *SMALL),
        "hostile": exported(hostile_puzzle(), "hostile.html", *SMALL),
        "game": exported(game(), "game.html", *SMALL),
        "pack": exported(pack.folder, "pack.html", *SMALL),
    }


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def tells_a_place(text):
    return re.search(r"On [^\n]+, facing south", text) is not None


def visible_text(chromium):
    return chromium.value("document.body.innerText")


@pytest.mark.parametrize("width", [320, 1200])
@pytest.mark.parametrize("kind", ["hall", "puzzle", "hostile", "game", "pack"])
def test_a_page_is_whole_in_itself_and_fits_the_screen(chromium, pages, kind, width):
    chromium.open(pages[kind], width)
    chromium.value("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    widths = chromium.value(PICTURE_WIDTHS)
    assert len(widths) >= 3 and min(widths) >= 32
    assert chromium.value("document.documentElement.scrollWidth") <= width
    assert chromium.value("document.querySelector('.plan').getBoundingClientRect().width") > 270
    requests = [each["request"]["url"] for each in chromium.heard("Network.requestWillBeSent")]
    assert [url for url in requests if not url.startswith("data:")] == [pages[kind].as_uri()]
    assert chromium.heard("Log.entryAdded") == []


@pytest.mark.parametrize("kind", ["hall", "hostile", "pack"])
def test_users_text_stays_text(chromium, pages, kind):
    chromium.open(pages[kind])
    assert (HOSTILE in visible_text(chromium)) is (kind != "hall")  # There it is only an id.
    assert chromium.value("document.querySelectorAll('script, [onerror]').length") == 0
    assert chromium.value("document.title") in (HOSTILE, HALL.title)


def test_the_names_on_a_crowded_plan_keep_apart_in_the_browsers_font(chromium, tmp_path):
    page = page_of(Document(cluttered_hall(2, 12)), [S3], "fr")
    square = pixels.encoded(canvas.blank(8, 8, 0), "PNG")
    text = page.text(dict.fromkeys(page.pictures, square))
    (tmp_path / "hall.html").write_text(text, encoding="UTF-8")
    chromium.open(tmp_path / "hall.html", 1200)
    boxes = chromium.value(
        "[...document.querySelectorAll('.plan text[stroke]')].map(it => it.getBBox())"
        ".map(box => [box.x, box.y, box.x + box.width, box.y + box.height])"
    )
    assert len(boxes) == 18
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_the_solution_is_folded_away_until_a_click(chromium, pages):
    chromium.open(pages["puzzle"])
    front = visible_text(chromium)
    assert "Pieces to place" in front and not tells_a_place(front)
    chromium.click("summary")
    assert tells_a_place(visible_text(chromium))


def test_printed_a_card_takes_one_page_and_its_answer_the_next(chromium, pages):
    chromium.open(pages["puzzle"], 1200)
    assert page_count(chromium.pdf(*A4)) == 2
    chromium.ask("Emulation.setEmulatedMedia", media="print")
    on_paper = visible_text(chromium)
    chromium.ask("Emulation.setEmulatedMedia", media="")
    assert tells_a_place(on_paper)


@pytest.mark.parametrize("pack", presets.packs(), ids=lambda pack: pack.folder.name)
def test_so_does_every_preset_on_the_shorter_letter_paper(chromium, tmp_path, pack):
    """In French, which is longer. One square stands in for the pictures, to spare rendering."""
    square = pixels.encoded(canvas.blank(8, 8, 0), "PNG")
    booklet = finish(booklet_of(pack, "fr", with_solutions=True))
    text = booklet.text(dict.fromkeys(booklet.pictures, square))
    (tmp_path / "booklet.html").write_text(text, encoding="UTF-8")
    chromium.open(tmp_path / "booklet.html", 1200)
    assert page_count(chromium.pdf(*LETTER)) == 1 + 2 * len(pack.puzzles)
