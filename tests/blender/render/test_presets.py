"""Every preset survives the ways by which it can travel."""

import pytest

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.formats.share_code.share_code import decode, encode
from pvpp_addon.model.hall import DOORS
from pvpp_addon.sight.sight import sight_of
from tests.blender.scenes import empty_scene
from tests.sight.crowded import crowded_hall

PRESETS = [*presets.halls().values(), *presets.puzzles().puzzles]


def verdicts(document):
    """A hall comes without ghosts, so it is lent some."""
    layout = document.layout
    doors = document.puzzle.doors if document.puzzle else DOORS[::5]
    return sight_of(layout).looks(doors, (*layout.ghosts, *crowded_hall(0).ghosts[::7]))


@pytest.fixture(scope="module")
def scene():
    """One for all, as when a player goes from puzzle to puzzle."""
    return empty_scene()


@pytest.mark.parametrize("path", PRESETS, ids=lambda path: path.stem)
def test_through_a_scene_and_a_share_code_with_the_same_verdicts(path, scene, tmp_path):
    document = read(path)
    root = build_hall(scene, document)
    root.location, root.rotation_euler.z, root.scale = (70, -30, 2), 1, (0.3, 0.3, 0.3)
    write(read_hall(scene).document, tmp_path / path.name)
    travelled = [read(tmp_path / path.name)]
    if document.puzzle:
        travelled.append(decode(encode(document)))
    for arrived in travelled:
        assert arrived == document
        assert verdicts(arrived) == verdicts(document)
