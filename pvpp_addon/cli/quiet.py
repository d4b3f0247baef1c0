"""Standard output for our results alone. Blender writes to its descriptor, past `sys.stdout`."""

import ctypes
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

from ..formats.disk.errors import ON_WINDOWS
from .console import debugging

_STDOUT, _STDERR = 1, 2


@contextmanager
def private_output() -> Iterator[TextIO]:
    """Yields the real standard output. Meanwhile, all else that is printed there is dropped."""
    output: TextIO = sys.stdout
    _flush()
    _use_utf8_on_windows()
    with ExitStack() as stack:
        sink = stack.enter_context(Path(os.devnull).open("w", encoding="UTF-8"))
        kept = os.dup(_STDOUT)
        stack.callback(os.close, kept)
        if _descriptor(output) == _STDOUT:
            # Unlike a plain FileIO, this gives Windows' console the writer that it needs.
            output = os.fdopen(
                kept, "w", encoding=output.encoding, errors="backslashreplace", closefd=False
            )
            stack.callback(_close, output)
        os.dup2(_STDERR if debugging() else sink.fileno(), _STDOUT)
        stack.callback(os.dup2, kept, _STDOUT)
        stack.callback(_flush)
        stack.enter_context(redirect_stdout(sys.stderr if debugging() else sink))
        yield output


def _use_utf8_on_windows() -> None:
    """Makes output UTF-8. On Windows a pipe or a file gets a code page that lacks most letters."""
    if ON_WINDOWS and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="UTF-8", errors="backslashreplace")


def _descriptor(stream: TextIO) -> int | None:
    try:
        return stream.fileno()
    except io.UnsupportedOperation:
        return None


def _close(output: TextIO) -> None:
    with suppress(OSError):  # The write that failed first has reported it.
        output.close()


def _flush() -> None:
    """Flushes Python's buffer and C's, which must be empty before the descriptor changes."""
    sys.stdout.flush()
    ctypes.CDLL("ucrtbase" if ON_WINDOWS else None).fflush(None)
