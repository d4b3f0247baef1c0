"""`make pictures`: every picture of the README and the manual, from renders and screenshots.

A picture named like a screenshot of the windowed tests is that screenshot, in fewer colours.
"""

import re
from pathlib import Path

from PIL import Image
from shot_and_plan import shot_and_plan

from pvpp_addon import api
from pvpp_addon.cli.main import leave

DOCS = Path(__file__).parent
PICTURES, OUT = DOCS / "pictures", DOCS.parent / "out"
VIEWPORT = (0, 82, 1058, 810)  # Of a screenshot: the 3D view with its sidebar.


def screenshot(name: str) -> Image.Image:
    return Image.open(OUT / "screenshots" / name).convert("RGB")


def copy_screenshots() -> None:
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    for name in set(re.findall(r"\(pictures/([\w-]+\.png)\)", pages)):
        screenshot(name).quantize(256, Image.Quantize.FASTOCTREE).save(
            PICTURES / name, optimize=True
        )


def first_screen() -> None:
    window = screenshot("hall-7-demo.png").crop(VIEWPORT)
    (path,) = api.shots(DOCS / "demo.pvpp", OUT / "pictures", "S3", size=window.height, final=True)
    both = Image.new("RGB", (window.height + window.width, window.height))
    both.paste(Image.open(path))
    both.paste(window, (window.height, 0))
    both.save(PICTURES / "first-screen.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    copy_screenshots()
    first_screen()
    shot_and_plan(PICTURES)
    leave(0)
