"""Running Python in a new process, on today's code or on the first release's, and what it cost."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TODAY = Path(__file__).parents[2]
FIRST_RELEASE = "905636e"
MOST_MEGABYTES = 1000

_scratch = tempfile.TemporaryDirectory()


@dataclass(frozen=True)
class Run:
    seconds: float
    """CPU time from Python's start to its exit, with that of its threads and children."""
    megabytes: float
    """The peak. Linux counts the parent's own peak too, so this is an upper bound."""
    printed: str


@cache
def first_release():
    """A folder with the code of 0.1.0, from git's history."""
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=TODAY)
    subprocess.run(["tar", "-x"], input=archive, cwd=_scratch.name, check=True)
    return Path(_scratch.name)


def python(*arguments, code=TODAY, statuses=(0,)):
    """Run Python where `pvpp_addon` and `tests` are those of the folder `code`."""
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(code)}
    with subprocess.Popen(
        command, cwd=code, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, command, printed)
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed)


def pvpp(*arguments, code=TODAY, statuses=(0,)):
    return python("-m", "pvpp_addon.cli", *arguments, code=code, statuses=statuses)
