"""Running a program in a second Blender, which knows of no folder but its own."""

import os
import re
import signal
import site
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import bpy

from ...model import Message, Progress, PvppError, Work
from ..render.temporary import raise_write_failure
from . import finisher
from .lifeline import Process, tied_process

_SECONDS_BETWEEN_CHECKS, _CHECKS_TO_HALFWAY = 0.05, 40
_SAYS_NOTHING = re.compile("Traceback|script failed")
# Where Blender, Python and their libraries keep a user's things, and write.
_USER_FOLDERS = (
    *(f"BLENDER_USER_{kind}" for kind in ("RESOURCES", "CONFIG", "SCRIPTS", "EXTENSIONS")),
    "BLENDER_USER_DATAFILES",
    *(f"XDG_{kind}_HOME" for kind in ("CONFIG", "CACHE", "DATA", "STATE")),
    *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"),
)
# Site-wide scripts. The other BLENDER_SYSTEM_ variables say where Blender's own files are.
_ADDED_SCRIPTS = ("BLENDER_SYSTEM_SCRIPTS", "BLENDER_SYSTEM_EXTENSIONS")
_PATH_LISTS = (
    *("OCIO", "BLENDER_OCIO", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH"),
    *(f"BLENDER_SYSTEM_{kind}" for kind in ("RESOURCES", "DATAFILES", "PYTHON")),
)


def _failed_export(cause: Message) -> Message:
    return Message("Blender could not export: {cause}", cause=cause)


def run_finisher(
    folder: Path, failure: Callable[[Message], Message] = _failed_export
) -> Work[None]:
    """Carry out the order that is in the folder."""
    return run_program(finisher.__file__, folder / finisher.REPORT, Message("Exporting"), failure)


def run_program(
    program: str, result: Path, doing: Message, failure: Callable[[Message], Message]
) -> Work[None]:
    """Give a program the folder of the file that it writes last. Dropping this work ends it."""
    folder = result.parent
    log, home, command = folder / "log.txt", folder / "home", _command(program)
    home.mkdir()
    with log.open("wb") as output, ExitStack() as running:
        options = {"stdout": output, "stderr": output, "cwd": home, "env": _environment(home)}
        try:
            process = running.enter_context(tied_process([*command, str(folder)], **options))
        except OSError as error:
            message = Message(
                "This needs a second Blender, but “{program}” could not be started: {reason}",
                program=command[0],
                reason=error.strerror,
            )
            raise PvppError(message) from error
        checks = 0
        while not _has_ended(process):  # It tells nothing, so the bar only nears its end.
            checks += 1
            yield Progress(doing, checks / (checks + _CHECKS_TO_HALFWAY))
    if process.returncode == finisher.WRITE_FAILED:
        raise_write_failure(folder)
    if process.returncode or not result.is_file():
        with log.open("ab") as output:  # If the disk is full, that is the cause, and this says so.
            output.write(b"\n" * 65536)
        cause = _cause(process.returncode, log.read_text(encoding="UTF-8", errors="replace"))
        raise PvppError(failure(cause))


def _command(program: str) -> list[str]:
    if not bpy.app.binary_path:  # Blender is a module of this Python's.
        return [sys.executable, "-P", program]
    options = (
        "--background --factory-startup --disable-autoexec -noaudio --python-use-system-env "
        "--python-exit-code 1"
    )
    return [bpy.app.binary_path, *options.split(), "--python", program, "--"]


def _environment(home: Path) -> dict[str, str]:
    """The second Blender's variables: our Python modules, but another home and working folder."""
    unwanted = (*_ADDED_SCRIPTS, *["PYTHON"] * sys.flags.ignore_environment)
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    for name in kept.keys() & _PATH_LISTS:
        paths = kept[name].split(os.pathsep)
        kept[name] = os.pathsep.join(
            str(Path(path).absolute()) if path and os.path.lexists(path) else path for path in paths
        )
    kept |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUSERBASE": site.getuserbase()}
    if not site.ENABLE_USER_SITE:
        kept["PYTHONNOUSERSITE"] = "1"
    return kept | dict.fromkeys(_USER_FOLDERS, str(home))


def _has_ended(process: Process) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_BETWEEN_CHECKS)
    return process.returncode is not None


def _cause(status: int, output: str) -> Message:
    if status < 0:
        reason = signal.strsignal(-status)
        return Message("the system ended the second Blender ({reason})", reason=reason)
    errors = [line for line in output.splitlines() if "error" in line.lower()]
    named = [line for line in errors if "Error: " in line and not _SAYS_NOTHING.search(line)]
    if said := named or errors:
        return Message("the second Blender reports: {reason}", reason=said[-1].strip())
    return Message("the second Blender ended early, with status {status}", status=status)
