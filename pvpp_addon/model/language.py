"""Translations, read from the .po files without Blender's help."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

ENGLISH = "en"
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"


def translate(text: str, language: str) -> str:
    """`text` in a language such as "fr" or "fr_FR"; English where there is no translation."""
    return catalogue(language).get(text, text)


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Every translated text of a language, by its English original."""
    files = {path.stem: path for path in LOCALE_FOLDER.glob("*.po")}
    path = files.get(language.partition("_")[0])
    return _parse_po(path.read_text(encoding="utf-8")) if path else {}


def _parse_po(source: str) -> dict[str, str]:
    strings: list[str] = []
    for line in map(str.strip, source.splitlines()):
        if line.startswith(("msgid ", "msgstr ")):
            strings.append(json.loads(line.partition(" ")[2]))
        elif line.startswith('"'):
            strings[-1] += json.loads(line)
    pairs = zip(strings[::2], strings[1::2], strict=True)
    return {english: translated for english, translated in pairs if english and translated}
