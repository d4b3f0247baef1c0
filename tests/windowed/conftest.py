"""Runs a scenario in a real Blender window, into which the built zip is installed."""

import os
import subprocess
from functools import partial
from pathlib import Path

import pytest

from tools.build_zip import build_zip

HERE = Path(__file__).parent
SCREENSHOTS = HERE.parent.parent / "out" / "screenshots"


@pytest.fixture(scope="session")
def extension_zip(tmp_path_factory):
    if given := os.environ.get("PVPP_ZIP"):
        return Path(given).resolve()
    return build_zip(tmp_path_factory.mktemp("zip"))


@pytest.fixture
def in_window(extension_zip, tmp_path):
    """`in_window("hall")` runs `scenario(window)` of scenarios/hall.py. See window.py."""
    return partial(run_scenario, extension_zip, tmp_path)


def run_scenario(extension_zip, folder, name, screen="1280x900", seconds=900, real_input=False):
    command = ["bash", HERE / "windowed-blender", "-noaudio"]
    command += [] if real_input else ["--enable-event-simulate"]
    command += ["--python", HERE / "driver.py", "--"]
    command += [name, extension_zip, folder, SCREENSHOTS]
    settings = {
        "WINDOWED_BLENDER_SCREEN": screen,
        "WINDOWED_BLENDER_TIMEOUT": str(seconds),
        "BLENDER_USER_RESOURCES": str(folder / "user"),
    }
    ended = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    print(ended.stdout)
    assert ended.returncode == 0, f"See the output, and {SCREENSHOTS}/{name}-failed.png"
    # Blender only prints an error in a panel, an overlay or a handler, and goes on.
    assert "Traceback" not in ended.stdout
    assert "ID user decrement error" not in ended.stdout
    assert "scenario ended" in ended.stdout
