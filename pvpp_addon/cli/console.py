"""What a command prints: results on standard output, errors and progress on standard error."""

import errno
import io
import json
import os
import traceback
from collections.abc import Iterable, Mapping
from time import monotonic
from typing import TextIO, TypeAlias

from ..formats.disk.errors import ON_WINDOWS, FileError, system_cause
from ..model import Message, Progress, PvppError, Result, Work, finish
from ..model.text.terminal import printable
from . import status

Printable: TypeAlias = Message | str

_SECONDS_BEFORE_PROGRESS = 1.0
_SECONDS_BETWEEN_UPDATES = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5.0


def debugging() -> bool:
    return bool(os.environ.get("PVPP_DEBUG"))


class Console:
    """The way out for all that is printed, so that no title or name can steer the terminal.

    `print` is thrown away with Blender's chatter.
    """

    def __init__(self, output: TextIO, errors: TextIO) -> None:
        self.as_json = False
        self._output = output
        self._errors = errors
        self._progress_due = monotonic() + _SECONDS_BEFORE_PROGRESS
        self._progress_width = 0

    def result(self, data: Mapping[str, object], lines: Iterable[Printable]) -> None:
        """Prints `data` as one line of JSON with `--json`, and otherwise `lines`."""
        if self.as_json:
            self._print(self._output, json.dumps(data, allow_nan=False))
        else:
            self.say(*lines)

    def say(self, *lines: Printable) -> None:
        """Prints lines for people on standard output; nothing with `--json`."""
        if lines and not self.as_json:
            self._print(self._output, *lines)

    def warn(self, line: Printable) -> None:
        self.tell(f"pvpp: {line}")

    def tell(self, *lines: Printable) -> None:
        """Prints lines on standard error."""
        self._print(self._errors, *lines)

    def fail(self, error: Exception, file: str | None = None) -> int:
        """Report an error, which concerns `file` unless it names another. Returns its status."""
        if debugging():
            self.tell(*"".join(traceback.format_exception(error)).rstrip().split("\n"))
        message = _explained(error)
        if file is not None and not isinstance(error, FileError):
            message = FileError(file, message).message
        self.warn(message)
        self.result({"error": str(message)}, ())
        return status.BAD_INPUT if isinstance(error, PvppError | OSError) else status.OWN_FAULT

    def finish(self, work: Work[Result]) -> Result:
        """Run long work to its end, showing its progress."""
        try:
            return finish(work, self.progress)
        finally:
            work.close()  # After Ctrl+C, this lets it tidy up.
            self._wipe_progress()

    def progress(self, progress: Progress) -> None:
        """Shows progress: one rewritten line on a terminal, and a line now and then in a log."""
        if (now := monotonic()) < self._progress_due:
            return
        line = f"{progress.fraction:4.0%} {printable(str(progress.doing))}"
        if self._errors.isatty():
            self._print(self._errors, line, end="\r")
            self._progress_due, self._progress_width = now + _SECONDS_BETWEEN_UPDATES, len(line)
        else:
            self._print(self._errors, line)
            self._progress_due = now + _SECONDS_BETWEEN_LOG_LINES

    def _print(self, stream: TextIO, *lines: Printable, end: str = "\n") -> None:
        self._wipe_progress()
        text = "\n".join(printable(str(line)) for line in lines)
        try:
            print(text, end=end, file=stream, flush=True)
        except OSError as error:
            if error.errno == errno.EPIPE or (ON_WINDOWS and error.errno == errno.EINVAL):
                raise BrokenPipeError from error
            if stream is self._output:  # Its disk is full, which is said once.
                self._output = io.StringIO()
                raise FileError("stdout", system_cause(error)) from error
            raise

    def _wipe_progress(self) -> None:
        if self._progress_width:
            print(" " * self._progress_width, end="\r", file=self._errors, flush=True)
            self._progress_width = 0


def _explained(error: Exception) -> Message:
    if isinstance(error, PvppError):
        return error.message
    if isinstance(error, OSError):
        cause = system_cause(error)
        return FileError(str(error.filename), cause).message if error.filename else cause
    return Message(
        "This is a fault in pvpp itself: {error}. Set PVPP_DEBUG=1 for the details",
        error=f"{type(error).__name__}: {error}",
    )
