"""From arguments to a command, and from its end to an exit status."""

import ast
import ctypes
import gc
import os
import pkgutil
import shutil
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from ..formats.json.spelling import Vocabulary
from . import commands, status
from .console import Console
from .quiet import private_output

# Python's own 700 has it search all of Blender's objects for garbage again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> NoReturn:
    """The `pvpp` program."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    leave(run(sys.argv[1:]))


def run(argv: Sequence[str]) -> int:
    """Run one command, and return its exit status. This is `blender -c pvpp`."""
    _take_ctrl_c()
    try:
        with private_output() as output:
            return _run_reporting_errors(list(argv), Console(output, sys.stderr))
    except KeyboardInterrupt:
        return status.INTERRUPTED
    except BrokenPipeError:
        return status.OUTPUT_CLOSED


def leave(exit_status: int) -> NoReturn:
    """End the process without the bpy module's own shutdown, which can crash, hang or print."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):  # The write that failed first has set the status.
            stream.flush()
    if bpy := sys.modules.get("bpy"):
        scratch = Path(bpy.app.tempdir)
        if scratch.name.startswith("blender_"):  # Otherwise it is the shared temporary folder.
            shutil.rmtree(scratch, ignore_errors=True)
    if sys.platform == "win32":  # There, even `_exit` lets each library shut down.
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, exit_status)
    os._exit(exit_status)


def _take_ctrl_c() -> None:
    """Makes Ctrl+C raise KeyboardInterrupt. Blender's handler only sets a flag that we ignore."""
    if signal.getsignal(signal.SIGINT) in (None, signal.default_int_handler):
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)


class _Parser(ArgumentParser):
    """An argument parser that prints through the console, as its errors quote what was typed."""

    def __init__(self, name: str, description: str | None, console: Console) -> None:
        super().__init__(name, description=description, formatter_class=RawDescriptionHelpFormatter)
        self._console = console

    def print_help(self, file: object = None) -> None:
        self._console.say(*self.format_help().splitlines())

    def error(self, message: str) -> NoReturn:
        self._console.tell(*self.format_usage().splitlines(), f"{self.prog}: error: {message}")
        self.exit(status.BAD_INPUT)


def _run_reporting_errors(argv: list[str], console: Console) -> int:
    try:
        return _dispatch(argv, console)
    except SystemExit as end:  # That is how argparse ends, after help or a wrong argument.
        return status.BAD_INPUT if end.code else status.DONE
    except BrokenPipeError:
        raise
    except Exception as error:  # noqa: BLE001  # It is reported, and sets the status.
        return console.fail(error)


def _dispatch(argv: list[str], console: Console) -> int:
    name = next((word for word in argv if word != "--json"), "")
    if name not in _command_names():
        return _no_command(name, console)
    argv.remove(name)
    command = _command(name)  # Only this one is loaded, so that it starts sooner.
    parser = _Parser(f"pvpp {name}", command.__doc__, console)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON per result")
    arguments = parser.parse_intermixed_args(argv)
    console.as_json = arguments.json
    exit_status: int = command.run(arguments, console)
    return exit_status


def _no_command(word: str, console: Console) -> int:
    if word in ("-h", "--help", "help"):
        console.say(*_overview())
        return status.DONE
    if word:
        console.warn(f"Unknown command “{word}”. {Vocabulary.of(_command_names()).advice(word)}")
    else:
        console.tell(*_overview())
    return status.BAD_INPUT


def _overview() -> list[str]:
    summaries = {name: _summary(name) for name in _command_names()}
    return [
        "usage: pvpp COMMAND [ARGUMENTS] [--json]",
        "",
        "Pas vu pas pris: which ghosts can be seen through the keyhole?",
        "",
        *(f"  {name:<10}{summary}" for name, summary in summaries.items()),
        "",
        "`pvpp COMMAND --help` tells more.",
    ]


def _summary(name: str) -> str:
    """The first line of a command's help. It is read, since loading would start Blender."""
    source = files(commands).joinpath(f"{name}.py").read_bytes()
    return (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]


def _command_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(commands.__path__)]


def _command(name: str) -> ModuleType:
    return import_module(f".{name}", commands.__name__)
