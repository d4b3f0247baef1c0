"""The README and docs/ hang together."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
}


def links():
    """Each link's page, the file that it leads to, and its heading or nothing."""
    for page, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            yield page, (page.parent / file).resolve() if file else page, heading


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    broken = [
        (page.name, file.name, heading)
        for page, file, heading in links()
        if not file.exists() or (heading and heading not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    listed = {file for page, file, _ in links() if page.name == "README.md"}
    assert set(PAGES) - listed == {ROOT / "README.md"}
    assert set((ROOT / "docs" / "pictures").iterdir()) <= {file for _, file, _ in links()}
