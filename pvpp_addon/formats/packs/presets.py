"""The halls and puzzles that come with the add-on."""

from pathlib import Path

from ..disk.preset_folder import FOLDER
from .pack import Pack, read_pack
from .puzzle_files import files_in

PUZZLES_FOLDER = FOLDER / "puzzles"
PACK_FOLDERS = (PUZZLES_FOLDER, FOLDER / "night-school")


def halls() -> dict[str, Path]:
    """The opening layouts, by their files' names, in order."""
    return {path.stem: path for path in files_in(FOLDER / "halls")}


def puzzles() -> Pack:
    """The first pack."""
    return read_pack(PUZZLES_FOLDER)


def packs() -> tuple[Pack, ...]:
    return tuple(map(read_pack, PACK_FOLDERS))
