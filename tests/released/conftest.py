"""Each test runs on what each release left in its folder."""

from pathlib import Path

import pytest

from tests.ui.conftest import addon, home  # noqa: F401

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param
