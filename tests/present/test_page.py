"""What a page says, before any picture is rendered. tests/consumers opens it in a browser."""

import html
import re
from dataclasses import replace

import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import Chapter, write_pack
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code.share_code import decode
from pvpp_addon.model import Document, finish
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import Puzzle
from pvpp_addon.model.text import language
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.present.page.pages import booklet_of, page_of
from pvpp_addon.present.page.pictures import ShotOf
from pvpp_addon.present.solution import unsolved
from pvpp_addon.puzzle.deducer.explain import explain
from tests.blender.samples import HALL, PUZZLE, S3, TWIN, W2, game
from tests.blender.scenes import PUZZLE as HOME_MADE
from tests.puzzle.drafts import draft, ghost, on, piece


def source(page):
    """Each picture stands for itself by what it was to show."""
    return page.text({picture: repr(picture).encode() for picture in page.pictures})


def page(document, doors=()):
    return page_of(document, doors, "en")


def words(page):
    main = source(page).partition("<main>")[2]
    return " ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", main)).split())


def shots(page):
    return [picture for picture in page.pictures if isinstance(picture, ShotOf)]


def test_a_hall_tells_who_is_seen_from_where():
    said = words(page(HALL, [S3, W2]))
    assert "ghost Seen from S3, W2" in said and "ghost Seen from W2 In the mirror: S3" in said
    assert "ghost Hidden" in words(page(HALL, [S3]))
    assert "S3 sees ghost 1, ghost 2" in said
    assert not any(key in said for key in ("open", "reflected", "waiting"))
    assert [shot.door for shot in shots(page(HALL))] == list(DOORS)


def test_outside_its_answer_a_card_is_the_same_whatever_the_solution():
    first, second = (source(page(document)) for document in (PUZZLE, TWIN))
    assert first != second
    challenges = {re.sub("<details.*</details>", "", text) for text in (first, second)}
    assert challenges == {source(page(unsolved(PUZZLE)))}
    assert decode(words(page(PUZZLE))) == unsolved(PUZZLE)


@pytest.mark.parametrize(
    ("pose", "place"),
    [
        (Pose((3, 1.5, 0)), "On c2, d2, facing south"),
        (Pose((3.5, 2, 0), (0, 0, 90)), "On d2, d3, facing east"),
        (Pose((3.5, 2, 0), (0, 0, -90)), "On d2, d3, facing west"),
        (Pose((3, 1.5, 0), (0, 0, 1)), "On c2, d2, as the plan shows"),
    ],
)
def test_the_answer_names_cells_and_facing(pose, place):
    said = words(page(replace(PUZZLE, layout=PUZZLE.layout.with_poses({"piano": pose}))))
    assert f"Piano {place} 3 Small ghost On c3" in said


def test_a_card_gives_measures_on_its_front_and_reasons_in_its_answer():
    duet = read(presets.puzzles().puzzles[8])
    front, _, answer = words(page(duet)).partition("Solution")
    assert re.search(r"Piano \d\.\d\d high Inside: up to medium. Behind: any size", front)
    assert re.search(r"Medium ghost 0\.\d\d high", front)
    steps = finish(explain(duet.layout, duet.puzzle)).steps
    assert steps and all(str(step.message) in answer for step in steps)


def test_a_diagram_has_a_wall_on_each_closed_side_and_an_arrow_on_each_open_one():
    made = draft("S3", piece("trolley"), ghost("boo", pose=on("c3")))
    drawn = source(page(Document(made.layout, puzzle=made.puzzle)))
    (diagram,) = re.findall('<svg class="diagram".*?</svg>', drawn)
    arrows = re.findall('class="arrow" points="\\S+ (\\S+)', diagram)
    tips = {tuple(map(float, tip.split(","))) for tip in arrows}
    assert diagram.count("<polyline") == 2 and tips == {(0, 6), (6, 0)}  # South and east.


def test_drafts_and_home_made_puzzles_have_cards_too():
    assert "no watching door yet" in words(page(replace(HALL, puzzle=Puzzle())))
    said = words(page(HOME_MADE))
    assert "Pieces to place screen" in said and "PVPP" not in said


def test_a_story_tells_each_move_and_shows_only_looks_that_were_taken():
    story = page(game())
    for line in (
        "Round 1 Red leaves the furniture as it is",
        "Blue hides: Small ghost on c3, Small ghost on d3",
        "Red rolls 3, and looks through door S3",
        "Caught Red's large ghost",
        "0 Red 2 Blue",
        "As the game stands",
    ):
        assert line in words(story)
    assert [(shot.door, bool(shot.layout.piece("red-large-1").pose)) for shot in shots(story)] == [
        (S3, True)
    ]


def test_a_booklet_has_each_card_and_refuses_what_is_no_puzzle(tmp_path):
    pack = write_pack(tmp_path, [PUZZLE, replace(TWIN, title="Twin")], title="Two", licence="CC0")
    booklet = finish(booklet_of(pack, "en", with_solutions=True))
    assert "Two Licence: CC0" in words(booklet) and "Twin Puzzle 2" in words(booklet)
    assert source(booklet).count("<details") == 2 and len(shots(booklet)) == 1
    assert "<details" not in source(finish(booklet_of(pack, "en", with_solutions=False)))
    with pytest.raises(PvppError, match=r"piano.pvpp: A booklet holds only puzzles"):
        finish(booklet_of(write_pack(tmp_path, [HALL]), "en", with_solutions=True))


def test_a_booklet_has_a_chapters_title_in_its_contents_and_on_its_first_card(tmp_path):
    chapters = [Chapter("<Dawn>", 0), Chapter("Dusk", 2)]
    pack = write_pack(tmp_path, [PUZZLE, PUZZLE, replace(TWIN, title="Twin")], chapters=chapters)
    said = words(finish(booklet_of(pack, "en", with_solutions=False)))
    assert (said.count("<Dawn>"), said.count("Dusk")) == (2, 2)
    assert (
        said.index("<Dawn>") < said.index("Dusk Twin") < said.rindex("Dusk") < said.rindex("Twin")
    )


def test_a_page_speaks_its_language_if_there_is_a_translation(tmp_path, monkeypatch):
    (tmp_path / "eo.po").write_text('msgid "Mirror"\nmsgstr "Spegulo"\n')
    monkeypatch.setattr(language, "LOCALE_FOLDER", tmp_path)
    text = source(page_of(HALL, [S3], "eo_XX"))
    assert '<html lang="eo-XX">' in text and ">Spegulo</text>" in text
    assert '<html lang="en">' in source(page_of(HALL, [S3], "tlh"))
