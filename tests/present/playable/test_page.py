"""The playable page as a file. `tests/consumers/playable` plays it."""

import re
from dataclasses import replace

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.formats.packs.pack import Chapter, write_pack
from pvpp_addon.model import Document, PuzzleKind, PvppError, finish
from pvpp_addon.present.playable import answer
from pvpp_addon.present.playable.bundle import SCRIPT_FOLDER, bundled
from pvpp_addon.present.playable.page import puzzle_page
from pvpp_addon.present.playable.words import WORDS
from pvpp_addon.ui.play import palette
from tests.present.playable.samples import TWINS, cargo_of, document, released
from tests.puzzle.drafts import draft, ghost, on, piece

FREE_HAND = replace(TWINS, title="Askew", puzzle=replace(TWINS.puzzle, kind=PuzzleKind.FREE_HAND))


def test_a_pack_stores_a_shape_once_and_names_what_it_leaves_out(tmp_path):
    chapters = [Chapter(title, start) for start, title in enumerate("ABC")]
    puzzles = [TWINS, FREE_HAND, replace(TWINS, title="Again")]
    pack = write_pack(tmp_path, puzzles, chapters=chapters)
    with pytest.warns(UserWarning, match="(?i)02-askew.pvpp: .*free-hand") as warnings:
        api.export(pack.folder, tmp_path / "pack.html", play=True)
    cargo = cargo_of((tmp_path / "pack.html").read_text("utf-8"))
    assert len(warnings) == 1
    assert [puzzle["title"][0] for puzzle in cargo["puzzles"]] == ["Twins", "Again"]
    assert [(it["title"][0], it["puzzles"]) for it in cargo["chapters"]] == [("A", [0]), ("C", [1])]
    assert (len(cargo["models"]), len(cargo["lobbies"])) == (3, 1)  # Crate, coasters and ghost.


def test_the_source_tells_nothing_of_the_solution():
    (solved,) = released(1)
    moved = replace(solved, layout=solved.layout.with_poses({solved.puzzle.free[0]: on("f6")}))
    text = finish(puzzle_page(solved, "en"))
    assert text == finish(puzzle_page(moved, "en"))
    (step,) = cargo_of(text)["puzzles"][0]["steps"]
    assert len(set(step["conclusion"])) == 2, "English and French"
    assert not any(words in text for words in step["conclusion"])
    assert "unsafe" not in re.search(r'Policy" content="([^"]*)"', text)[1]


@pytest.mark.parametrize(
    ("unfit", "reason"),
    [
        (Document(), "not a puzzle"),
        (FREE_HAND, "free-hand"),
        (document("", draft("S3", ghost("a", pose=on("c5")))), "no piece to place"),
        (document("", draft("S3", piece("panel"), ghost("a", pose=on("c1")))), "no solution"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(unfit, reason):
    with pytest.raises(PvppError, match=reason):
        finish(puzzle_page(unfit, "en"))


def test_where_reasoning_must_guess_a_wrong_spot_still_has_its_reason():
    pieces = piece("crate"), piece("panel"), ghost("g", "large", on("c4"))
    found = finish(answer.answer_to(document("", draft("S3 W3", *pieces, room="c2 c3 b4 e5"))))
    refuted = {(each.piece, each.pose): str(each.reasons[-1].why) for each in found.refutations}
    assert refuted["panel", on("b4")] == "Nothing can hide the large ghost on c4 from door W3"
    assert not any(pair in refuted for poses in found.solutions for pair in poses.items())


def test_a_list_of_solutions_is_whole_or_refused(monkeypatch):
    several = document("", draft("S3", piece("wall", pose=on("c3").shifted(0.5)), ghost("a")))
    monkeypatch.setattr(answer, "MOST_SOLUTIONS", 5)
    with pytest.raises(PvppError, match="holds at most 5"):
        finish(answer.answer_to(several))
    monkeypatch.setattr(answer, "BRIEF_STEPS", 1)
    with pytest.raises(PvppError, match="too large to search"):
        finish(answer.answer_to(TWINS))


@pytest.mark.parametrize(
    ("puzzle", "flags", "reason"),
    [
        (FREE_HAND, ["out.html"], "none of this pack's puzzles"),
        (TWINS, ["out.glb"], "ends in .html"),
        (TWINS, ["out.html", "--no-solution"], "can't do without the solution"),
    ],
)
def test_the_command_refuses_and_writes_nothing(tmp_path, capfd, puzzle, flags, reason):
    pack, out = write_pack(tmp_path, [puzzle]), tmp_path / flags[0]
    assert run(["export", str(pack.folder), str(out), "--play", *flags[1:]]) == 2
    assert reason in capfd.readouterr().err
    assert not out.exists()


def test_the_script_has_every_module_and_just_the_words_that_it_uses():
    script = bundled()
    files = {path.relative_to(SCRIPT_FOLDER).as_posix() for path in SCRIPT_FOLDER.rglob("*.js")}
    assert set(re.findall(r'(?m)^modules\["(.*?)"\] =', script)) == files
    assert set(re.findall(r'\bword\("(\w+)"', script)) | {"language"} == set(WORDS)


@pytest.mark.parametrize(
    "source", ["export default 1;", 'import * as a from "./a.js";', "</Script>"]
)
def test_the_bundle_refuses_what_it_would_get_wrong(tmp_path, source):
    (tmp_path / "main.js").write_text(source)
    with pytest.raises(ValueError, match=r"main\.js can't go into a page"):
        bundled(folder=tmp_path)


def test_it_has_the_play_views_colours():
    style = SCRIPT_FOLDER.with_name("style.css").read_text("utf-8")
    for name in ("night", "slate", "teal", "mist", "ivory", "brass", "glow", "leaf", "rose"):
        ours = bytes.fromhex(re.search(rf"--{name}: #(\w+);", style)[1])
        assert [each / 255 for each in ours] == pytest.approx(
            getattr(palette, name.upper())[:3], abs=0.004
        )
