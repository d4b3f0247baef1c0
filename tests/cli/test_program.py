"""The `pvpp` process: its streams, its help and its end."""

import errno
import io
import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pvpp_addon.cli import console as console_module
from pvpp_addon.cli.console import Console
from pvpp_addon.cli.main import run
from pvpp_addon.model.progress import Progress
from pvpp_addon.model.text.message import Message, PvppError
from tests.formats.samples import HEADER

ROOT = Path(__file__).parents[2]
# `check`, while Python, a descriptor and C's own buffer all print as Blender does.
NOISY = """
import ctypes, os, sys
from pvpp_addon.cli import main
from pvpp_addon.cli.commands import check

c = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)

def noisy(document, position=check.position):
    print("chatter")
    os.write(1, b"chatter")
    c.puts(b"chatter")
    return position(document)

check.position = noisy
status = main.run(sys.argv[1:])
c.fflush(None)
print("given back")
main.leave(status)
"""


@pytest.fixture
def hall(tmp_path):
    path = tmp_path / "hall.pvpp"
    path.write_text(json.dumps({**HEADER, "title": "語", "ghosts": [{"cell": "c3"}]}))
    return path


def python(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env={**os.environ, **environment},
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_chatter_stays_out_of_standard_output(hall):
    done = python("-c", NOISY, "check", hall, "--json")
    result, after = done.stdout.splitlines()
    assert list(json.loads(result)["doors"]["S3"]) == ["red-small-1"]
    assert (done.returncode, after) == (0, "given back")


def test_it_ends_cleanly_in_an_ascii_terminal(hall, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    arguments = ("-m", "pvpp_addon.cli", "check", hall, "gone")
    done = python(*arguments, PYTHONIOENCODING="ascii", TMPDIR=str(scratch))
    assert (done.returncode, list(scratch.iterdir())) == (2, [])
    assert "\\u8a9e" in done.stdout
    assert done.stderr.endswith("pvpp: gone: There is no such file or folder\n")


def test_a_reader_that_has_gone_is_no_error(hall):
    reading, writing = os.pipe()
    os.close(reading)
    done = python("-m", "pvpp_addon.cli", "check", hall, stdout=writing)
    os.close(writing)
    assert (done.returncode, "Error" in done.stderr) == (141, False)


def test_a_full_disk_under_standard_output_is_said_once():
    class Full(io.StringIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left")

    console = Console(Full(), errors := io.StringIO())
    console.as_json = True
    with pytest.raises(PvppError) as raised:
        console.result({}, ())
    assert console.fail(raised.value, "hall.pvpp") == 2
    assert errors.getvalue() == "pvpp: stdout: The system reports: No space left\n"


def test_every_command_and_option_has_help_and_is_in_the_manual(capsys):
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    assert run(["--help"]) == 0
    commands = re.findall(r"^  ([a-z]+) +\S", capsys.readouterr().out, re.MULTILINE)
    assert "check" in commands
    for command in commands:
        assert run([command, "--help"]) == 0
        options = re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE)
        section = manual.partition(f"\n## {command}\n")[2].partition("\n## ")[0]
        assert f"pvpp {command}" in section
        assert [name for name in options if name not in section] in ([], ["--json"]), command


class Terminal(io.StringIO):
    def isatty(self):
        return True


def counting(steps):
    for step in range(steps):
        yield Progress(Message("Counting"), step / steps)
    return steps


@pytest.fixture
def half_a_second_a_step(monkeypatch):
    monkeypatch.setattr(console_module, "monotonic", itertools.count(0, 0.5).__next__)


@pytest.mark.usefixtures("half_a_second_a_step")
@pytest.mark.parametrize(
    ("stream", "steps", "shown"),
    [
        (io.StringIO, 1, ""),
        (io.StringIO, 20, "  5% Counting\n 55% Counting\n"),
        (Terminal, 2, " 50% Counting\r             \r"),
    ],
)
def test_progress_shows_on_standard_error_once_work_is_long(stream, steps, shown):
    output, errors = io.StringIO(), stream()
    assert Console(output, errors).finish(counting(steps)) == steps
    assert (output.getvalue(), errors.getvalue()) == ("", shown)
