"""`make pictures`: every picture of the README and the manual, from renders and screenshots.

A picture named like a screenshot of the windowed tests is that screenshot: a .png in fewer
colours, and a .jpg, which is of the play view, at a smaller size.
"""

import re
from pathlib import Path

from PIL import Image
from shot_and_plan import shot_and_plan

from pvpp_addon.cli.main import leave

DOCS = Path(__file__).parent
PICTURES, SCREENSHOTS = DOCS / "pictures", DOCS.parent / "out" / "screenshots"
MENUS = 28  # The height of Blender's own, above the play view.
PLAY_VIEW_WIDTH = 860


def screenshot(name: str) -> Image.Image:
    return Image.open(SCREENSHOTS / f"{name}.png").convert("RGB")


def play_view(name: str) -> Image.Image:
    window = screenshot(name)
    view = window.crop((0, MENUS, *window.size))
    view.thumbnail((PLAY_VIEW_WIDTH, PLAY_VIEW_WIDTH), Image.Resampling.LANCZOS)
    return view


def copy_screenshots() -> None:
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    for name, kind in set(re.findall(r"\(pictures/([\w-]+)\.(png|jpg)\)", pages)):
        path = PICTURES / f"{name}.{kind}"
        if kind == "png":
            screenshot(name).quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
        elif name != "shot-and-plan":
            play_view(name).save(path, quality=80, optimize=True)


def first_screen() -> None:
    turn, look = play_view("family-turn"), play_view("family-look")
    both = Image.new("RGB", (turn.width + look.width, turn.height))
    both.paste(turn)
    both.paste(look, (turn.width, 0))
    both.save(PICTURES / "first-screen.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    copy_screenshots()
    first_screen()
    shot_and_plan(PICTURES)
    leave(0)
