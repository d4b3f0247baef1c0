"""`make pictures`: every picture of the README and the manual, from renders and screenshots.

A picture named like a screenshot of the windowed tests is that screenshot: a .png in fewer
colours, and a .jpg, which is of the play view, at a smaller size.
"""

import re
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright
from shot_and_plan import shot_and_plan

from pvpp_addon import api
from pvpp_addon.cli.main import leave

DOCS = Path(__file__).parent
PICTURES, SCREENSHOTS = DOCS / "pictures", DOCS.parent / "out" / "screenshots"
PUZZLE = DOCS.parent / "presets" / "puzzles" / "33-the-far-wall.pvpp"
MENUS = 28  # The height of Blender's own, above the play view.
HALL_AND_SIDEBAR = (250, 85, 1280, 787)
WIDTH, HEIGHT = 860, 586


def screenshot(name: str) -> Image.Image:
    return Image.open(SCREENSHOTS / f"{name}.png").convert("RGB")


def shrunk(picture: Image.Image) -> Image.Image:
    width = round(picture.width * HEIGHT / picture.height)
    return picture.resize((width, HEIGHT), Image.Resampling.LANCZOS)


def play_view(name: str) -> Image.Image:
    window = screenshot(name)
    return shrunk(window.crop((0, MENUS, *window.size)))


def page_on_a_phone() -> Image.Image:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        api.export(PUZZLE, file := Path(folder, "play.html"), play=True)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        size = {"width": 360, "height": 700}
        page = browser.new_page(viewport=size, is_mobile=True, device_scale_factor=2)
        page.goto(file.as_uri())
        page.wait_for_selector(".table:not(.drawing)")
        return shrunk(Image.open(BytesIO(page.screenshot())).convert("RGB"))


def shot_and_phone() -> Image.Image:
    shot, phone = Image.open(PICTURES / "shot-and-plan.jpg"), page_on_a_phone()
    both = shrunk(shot).crop((0, 0, WIDTH, HEIGHT))
    both.paste(phone, (WIDTH - phone.width, 0))
    return both


def designing() -> Image.Image:
    return shrunk(screenshot("puzzle-3-live-sight").crop(HALL_AND_SIDEBAR))


def main() -> None:
    shot_and_plan(PICTURES)
    composed = {"designing": designing, "shot-and-phone": shot_and_phone}
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    for name, kind in set(re.findall(r"pictures/([\w-]+)\.(png|jpg)\)", text)):
        path = PICTURES / f"{name}.{kind}"
        if kind == "png":
            screenshot(name).quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
        elif name != "shot-and-plan":
            picture = composed[name]() if name in composed else play_view(name)
            picture.save(path, quality=80, optimize=True)


if __name__ == "__main__":
    main()
    leave(0)
