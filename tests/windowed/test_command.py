"""`blender -c pvpp`, with the extension installed as a user would."""

import json
import os
import subprocess
from pathlib import Path

from pvpp_addon.formats.packs import presets


def test_the_installed_extension_gives_blender_the_pvpp_command(extension_zip, tmp_path):
    def blender(*arguments):
        command = ["bash", Path(__file__).with_name("windowed-blender"), "-c", *arguments]
        settings = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path)}
        return subprocess.run(command, env=settings, capture_output=True, text=True, check=False)

    blender("extension", "install-file", "--repo", "user_default", "--enable", extension_zip)
    checked = blender("pvpp", "check", presets.halls()["lobby"], "--door", "S3", "--json")
    assert json.loads(checked.stdout) == {"doors": {"S3": {}}, "problems": []}
    assert (checked.returncode, "Traceback" in checked.stderr) == (0, False)
    assert blender("pvpp", "check", tmp_path / "absent.pvpp").returncode == 2
