"""Each test runs on what each release left in its folder."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.ui.conftest import addon, home  # noqa: F401

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
since_format_2 = pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)


def recorded(path):
    return json.loads(path.read_text("utf-8"))


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """It has a folder of .blend files for each release."""
    target = tmp_path_factory.mktemp("scenes")
    for folder in FOLDERS:
        (target / folder.name).mkdir()
        for loose in folder.glob("*.blend"):
            shutil.copy(loose, target / folder.name)
        with tarfile.open(folder / "scenes.tar.xz") as archive:
            for entry in archive:
                (target / folder.name / entry.name).write_bytes(archive.extractfile(entry).read())
    return target


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param
