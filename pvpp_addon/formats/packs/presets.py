"""The halls and puzzles that come with the add-on."""

from pathlib import Path

from .pack import Pack, files_in, read_pack

_PACKAGE = Path(__file__).parents[2]
# A wheel carries them inside the package; the repository and the extension, beside it.
FOLDER = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"
PUZZLES_FOLDER = FOLDER / "puzzles"


def halls() -> dict[str, Path]:
    """The opening layouts, by their files' names, in order."""
    return {path.stem: path for path in files_in(FOLDER / "halls")}


def puzzles() -> Pack:
    return read_pack(PUZZLES_FOLDER)
