"""The playable page by touch, mouse and keys, and where something that it needs is missing."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image as Picture

from pvpp_addon.formats.packs.pack import Chapter, write_pack
from pvpp_addon.model import Appearance, Image, Material, Shape, Traits
from pvpp_addon.model.appearance import png
from tests.blender.samples import HOSTILE
from tests.consumers.playable.visitor import DESK
from tests.present.playable import samples
from tests.puzzle.drafts import SHAPES, draft, ghost, on, piece
from tests.released.conftest import since_format_2

# An armchair on c3 or c4 hides the ghost.
CHAIR = samples.document(
    "Chair",
    draft(
        "S3",
        piece("armchair"),
        piece("piano", pose=on("e5").shifted(0.5)),
        ghost("a", pose=on("c5")),
    ),
)
TRAY = ".tray button"
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Refused", "SecurityError"); }})"""
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? real.call(this, kind, ...rest) : null; }"""
KEEP_CONTEXT = """const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        const context = real.call(this, kind, ...rest);
        if (kind !== "2d") window.losing = context.getExtension("WEBGL_lose_context");
        return context; }"""


@pytest.fixture(scope="module")
def page(exported, tmp_path_factory):
    pack = write_pack(
        tmp_path_factory.mktemp("pack"),
        [CHAIR, *samples.released(1)],
        chapters=[Chapter("First", 0)],
    )
    return exported(pack.folder, "pack.html", "--play")


def fits(visitor):
    return visitor.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_by_touch_on_a_phone_and_after_a_reload(visit, page):
    visitor = visit(page)
    assert visitor.look()["showing"] == {"S3": "2"}
    assert visitor.tap(TRAY)["caption"] == "Choose a cell for the armchair."
    assert "just before a watching door" in visitor.tap("[name=c1]")["caption"]
    assert visitor.tap("[name=e5]")["caption"] == "The armchair may not share e5 with the piano."
    assert visitor.tap("[name=a2]")["tray"] == ["Armchair: a2 (facing south)"]
    assert visitor.tap("[name=a2]")["tray"] == ["Armchair: a2 (facing east)"]
    assert visitor.swipe("[name=a2]", "[name=f2]")["tray"] == ["Armchair: f2 (facing east)"]
    assert visitor.swipe("[name=f2]", "[name=hint]")["tray"] == ["Armchair: still to be placed"]
    assert visitor.tap("[name=undo]")["kind"] == "seen"
    assert visitor.tap("[name=startOver]")["kind"] == "task"
    assert visitor.swipe(TRAY, "[name=c4]")["kind"] == "solved"
    assert fits(visitor)
    sizes = "all => all.map(it => Math.min(it.offsetWidth, it.offsetHeight))"
    assert min(visitor.page.eval_on_selector_all("button:not(.board *):visible", sizes)) >= 44

    visitor.page.reload()
    assert visitor.look()["kind"] == "solved"
    assert visitor.look()["button"] == "Next Puzzle"
    visitor.tap("[name=hint]")
    visitor.page.reload()
    assert visitor.look()["tray"] == ["Medium orange ghost: still to be placed"]
    visitor.hint()
    assert visitor.press("hint")["button"] == "Puzzles", "There is no next one"
    visitor.tap("[name=hint]")
    assert visitor.page.get_by_role("img", name="Solved alone").count() == 1
    assert visitor.page.inner_text("dialog h3") == "First"


def test_by_keys_alone_and_then_by_mouse(visit, page):
    visitor = visit(page, DESK)
    visitor.look()
    visitor.page.focus(".caption")
    visitor.type("ArrowDown", "End")
    assert visitor.page.evaluate("document.documentElement.scrollHeight") == 600
    visitor.page.reload()
    visitor.look()
    visitor.type("Tab")
    assert visitor.page.locator(f"{TRAY}:focus").count() == 1
    assert visitor.type("Enter", "ArrowLeft", "r")["caption"] == "The armchair on b3 (facing east)."
    assert visitor.type("Enter")["tray"] == ["Armchair: b3 (facing east)"]
    assert visitor.page.locator(":focus").get_attribute("aria-label") == "b3: Armchair"
    assert visitor.type("Delete")["kind"] == "task"
    said = visitor.type("z", "Enter", "ArrowRight", "ArrowUp", "r", "r", "r", "Enter")
    assert (said["kind"], said["tray"]) == ("solved", ["Armchair: c4 (facing south)"])
    labels = ("e5: Piano (locked)", "c1: empty, no furniture here")
    assert [visitor.page.get_by_role("button", name=each).count() for each in labels] == [1, 1]

    mouse = visitor.page.mouse
    mouse.move(*visitor.middle("[name=c4]"))
    mouse.down()
    mouse.move(*visitor.middle("[name=a4]"), steps=2)
    assert visitor.look()["showing"] == {"S3": "2"}, "The keyhole follows the hand"
    mouse.up()
    assert visitor.look()["tray"] == ["Armchair: a4 (facing south)"]
    mouse.click(*visitor.middle(".keyhole"))
    visitor.page.get_by_role("dialog").get_by_role(
        "button", name="Door S3 sees the small"
    ).wait_for()
    visitor.page.wait_for_selector("dialog .ring")
    assert visitor.page.locator("dialog .ring").count() == 1
    assert visitor.page.inner_text("dialog p").split()[:4] == ["1", "Door", "S3", "sees"]


def test_it_plays_in_french_where_storage_is_refused(visit, page):
    visitor = visit(page, first=REFUSE_STORAGE, locale="fr-FR")
    visitor.look()
    visitor.tap(TRAY)
    assert visitor.tap("[name=c4]")["tray"][0].startswith("Fauteuil")
    assert fits(visitor)
    visitor.open(1)
    assert visitor.open(0)["kind"] == "solved"
    assert visitor.tap("[name=language]")["caption"] == "Solved! No ghost can be seen."
    visitor.tap("[name=list]")
    assert "This browser stores nothing" in visitor.page.inner_text("dialog")


@since_format_2
def test_progress_that_a_release_stored_is_taken_up(visit, exported, folder):
    items = (folder / "page-storage.json").read_text("utf-8")
    store = f"Object.entries({items}).forEach(([k, it]) => localStorage[k] = JSON.stringify(it))"
    visitor = visit(exported(folder / "puzzle.pvpp", "page.html", "--play"), first=store)
    assert visitor.look()["kind"] == "solved"


def test_damaged_progress_and_a_lost_context_do_no_harm(visit, page):
    visitor = visit(page, first=KEEP_CONTEXT)
    visitor.look()
    visitor.tap(TRAY)
    visitor.tap("[name=c4]")
    for damage in ("{", '{"placement": [2]}', '{"placement": ["length"]}'):  # Spot 2 is barred.
        visitor.page.evaluate(
            "it => Object.keys(localStorage).forEach(k => localStorage[k] = it)", damage
        )
        visitor.page.reload()
        assert visitor.look()["tray"] == ["Armchair: still to be placed"]
    visitor.page.evaluate("losing.loseContext()")
    visitor.tap(TRAY)
    assert visitor.tap("[name=a2]")["showing"] == {"S3": ""}
    visitor.page.evaluate("losing.restoreContext()")
    visitor.page.wait_for_selector(".keyhole[value='2']")


@pytest.mark.parametrize(
    ("options", "why"),
    [({"java_script_enabled": False}, "needs its script"), ({"first": NO_WEBGL}, "needs WebGL 2")],
)
def test_where_it_cannot_play_it_shows_the_plans_and_says_why(visit, page, options, why):
    shown = visit(page, **options).page
    shown.get_by_text(why).wait_for()
    assert [plan.is_visible() for plan in shown.locator("svg.plan").all()] == [True, True]
    assert shown.locator("button").count() == 0


def test_a_designers_words_stay_words_and_their_texture_shows(visit, exported, tmp_path):
    words, crate = f"</script><!--{HOSTILE}{{piece}}$&" + "w" * 60, SHAPES["crate"]
    green_over_red = np.array([[(0, 255, 0)], [(255, 0, 0)]], dtype=np.uint8)
    material = Material((1, 1, 1), texture=Image(png.encode(green_over_red)), pixelated=True)
    uvs = [(0.5, 0.75)] * sum(map(len, crate.faces))
    look = Appearance(materials=(material,), slots=[0] * len(crate.faces), uvs=uvs)
    shape = Shape(crate, look, Traits(words, credit=words))
    puzzle = samples.document(
        words, draft("S3", piece("crate"), ghost("a", pose=on("c5"))), crate=shape
    )
    puzzle = replace(puzzle, author=words, puzzle=replace(puzzle.puzzle, note=words))
    pack = write_pack(tmp_path, [puzzle, CHAIR], title=words, author=words, licence=words)
    visitor = visit(exported(pack.folder, "hostile.html", "--play"))
    shown = visitor.page
    assert visitor.look()["caption"] == shown.title() == shown.inner_text(".game h1") == words
    assert visitor.tap(TRAY)["caption"] == f"Choose a cell for “{words}”."
    visitor.tap("[name=c2]")
    red, green, _ = (
        Picture.open(BytesIO(shown.locator(".keyhole").screenshot()))
        .convert("RGB")
        .getpixel((174, 70))
    )
    assert green > 120 > red
    visitor.tap("[name=list]")
    assert fits(visitor)
    assert f"{words}: {words}" in shown.inner_text("dialog .credits")
    assert (shown.locator("img").count(), shown.locator("script").count()) == (0, 2)
