"""Translations, read from the .po files without Blender's help."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

ENGLISH = "en"
LOCALE_FOLDER = Path(__file__).parents[2] / "locale"
#: The context of our presets' titles and notes. All else has none.
PRESET = "preset"


def translate(text: str, language: str, context: str = "") -> str:
    """`text` in a language such as "fr" or "fr_FR"; English where there is no translation."""
    return catalogue(language).get((context, text), text)


def po_files() -> dict[str, Path]:
    """The file of each language, without the `._*` companions that macOS leaves on some disks."""
    return {path.stem: path for path in LOCALE_FOLDER.glob("[!.]*.po")}


@cache
def catalogue(language: str) -> Mapping[tuple[str, str], str]:
    """Every translated text of a language, by its context and its English original."""
    path = po_files().get(language.partition("_")[0])
    entries = _entries(path.read_text(encoding="utf-8")) if path else ()
    return {
        (entry.get("msgctxt", ""), entry["msgid"]): entry["msgstr"]
        for entry in entries
        if entry.get("msgid") and entry["msgstr"]
    }


def _entries(source: str) -> Iterator[dict[str, str]]:
    for block in source.split("\n\n"):
        entry: dict[str, str] = {}
        keyword = ""
        for line in map(str.strip, block.splitlines()):
            if line.startswith("msg"):
                keyword, _, line = line.partition(" ")
            if line.startswith('"'):
                entry[keyword] = entry.get(keyword, "") + json.loads(line)
        yield entry
