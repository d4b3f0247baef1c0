"""From arguments to a command, and from its end to an exit status."""

import os
import pkgutil
import shutil
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn, TextIO

from ..files.spelling import Vocabulary
from . import commands, status
from .console import Console
from .quiet import private_output


def main() -> NoReturn:
    """The `pvpp` program."""
    # Our matrices are small: more threads would only spin. numpy reads this when it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    leave(run(sys.argv[1:]))


def run(argv: Sequence[str]) -> int:
    """Run one command, and return its exit status. This is `blender -c pvpp`."""
    with private_output() as output:
        console = Console(output, sys.stderr)
        try:
            return _dispatch(list(argv), console, output)
        except SystemExit as end:  # That is how argparse ends, after help or a wrong argument.
            return status.BAD_INPUT if end.code else status.DONE
        except KeyboardInterrupt:
            return status.INTERRUPTED
        except BrokenPipeError:
            return status.OUTPUT_CLOSED
        except Exception as error:  # noqa: BLE001  # It is reported, and sets the status.
            return console.fail(error)


def leave(exit_status: int) -> NoReturn:
    """End the process without the bpy module's own shutdown, which can crash, hang or print."""
    sys.stdout.flush()
    sys.stderr.flush()
    if bpy := sys.modules.get("bpy"):
        scratch = Path(bpy.app.tempdir)
        if scratch.name.startswith("blender_"):  # Failing its own, Blender uses the shared one.
            shutil.rmtree(scratch, ignore_errors=True)
    os._exit(exit_status)


def _dispatch(argv: list[str], console: Console, output: TextIO) -> int:
    name = next((word for word in argv if word != "--json"), "")
    if name not in _command_names():
        return _no_command(name, output)
    argv.remove(name)
    command = _command(name)  # Only this one is loaded, so that it starts sooner.
    parser = ArgumentParser(
        f"pvpp {name}", description=command.__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON per result")
    with redirect_stdout(output):
        arguments = parser.parse_intermixed_args(argv)
    console.as_json = arguments.json
    exit_status: int = command.run(arguments, console)
    return exit_status


def _no_command(word: str, output: TextIO) -> int:
    if word in ("-h", "--help", "help"):
        print(_overview(), file=output, flush=True)
        return status.DONE
    advice = Vocabulary.of(_command_names()).advice(word)
    print(f"pvpp: Unknown command “{word}”. {advice}" if word else _overview(), file=sys.stderr)
    return status.BAD_INPUT


def _overview() -> str:
    summaries = {name: (_command(name).__doc__ or "").split("\n")[0] for name in _command_names()}
    return "\n".join(
        [
            "usage: pvpp COMMAND [ARGUMENTS] [--json]\n",
            "Pas vu pas pris: which ghosts can be seen through the keyhole?\n",
            *(f"  {name:<10}{summary}" for name, summary in summaries.items()),
            "\n`pvpp COMMAND --help` tells more.",
        ]
    )


def _command_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(commands.__path__)]


def _command(name: str) -> ModuleType:
    return import_module(f".{name}", commands.__name__)
