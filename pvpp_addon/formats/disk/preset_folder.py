"""Where the files that come with the add-on are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
# A wheel carries them inside the package; the repository and the extension, beside it.
FOLDER = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"
