"""Ctrl+C stops `blender -c pvpp`, though Blender has a handler of its own."""

import os
import subprocess
from pathlib import Path

# It runs beside Blender, as a signal to windowed-blender would not reach it.
PRESS_CTRL_C = """
import os, signal, subprocess, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
command = "-c pvpp simulate --bots strong,random --games 60".split()
blender = subprocess.Popen([os.environ.get("BLENDER", "blender"), *command], stderr=subprocess.PIPE)
next(line for line in blender.stderr if b"Game" in line)
blender.send_signal(signal.SIGINT)
sys.exit(blender.wait())
"""


def test_ctrl_c_ends_the_command_with_130(extension_zip, tmp_path):
    def status(*arguments):
        command = ["bash", Path(__file__).with_name("windowed-blender"), *arguments]
        settings = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path)}
        return subprocess.run(command, env=settings, check=False).returncode

    status("-c", "extension", "install-file", "--repo", "user_default", "--enable", extension_zip)
    assert status("exec", "python3", "-c", PRESS_CTRL_C) == 130
