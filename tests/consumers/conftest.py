"""The programs that open our exports, and the exports themselves, made by the real command."""

import bpy  # noqa: F401  # It brings mathutils.
import pytest

from pvpp_addon.cli.main import run
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.document import Document
from tests.blender.scenes import empty_scene
from tests.consumers.chromium import Chromium


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """`exported(document or folder, "name.html", *flags)` gives the file."""

    def made(source, name, *flags):
        empty_scene()  # An export takes the paints that are in the open file.
        folder = tmp_path_factory.mktemp("export")
        if isinstance(source, Document):
            write(source, folder / "source.pvpp")
            source = folder / "source.pvpp"
        assert run(["export", str(source), str(folder / name), *flags]) == 0
        return folder / name

    return made
