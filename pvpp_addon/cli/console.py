"""What a command prints: results on standard output, errors and progress on standard error."""

import json
import os
import re
import traceback
from collections.abc import Iterable, Mapping
from time import monotonic
from typing import TextIO, TypeAlias

from ..files.errors import FileError, system_cause
from ..model.message import Message, PvppError
from ..model.progress import Progress, Result, Work, finish
from . import status

Line: TypeAlias = Message | str

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SECONDS_BEFORE_PROGRESS = 1.0
_SECONDS_BETWEEN_UPDATES = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5.0


def debugging() -> bool:
    return bool(os.environ.get("PVPP_DEBUG"))


class Console:
    """Commands print only through it: `print` is thrown away with Blender's chatter."""

    def __init__(self, output: TextIO, errors: TextIO) -> None:
        self.as_json = False
        self._output = output
        self._errors = errors
        self._progress_due = monotonic() + _SECONDS_BEFORE_PROGRESS
        self._progress_width = 0

    def result(self, data: Mapping[str, object], lines: Iterable[Line]) -> None:
        """`data` as one line of JSON with `--json`, and otherwise `lines`."""
        if self.as_json:
            self._print(self._output, json.dumps(data, allow_nan=False))
        else:
            self.say(*lines)

    def say(self, *lines: Line) -> None:
        """Lines for people; nothing with `--json`."""
        if lines and not self.as_json:
            self._print(self._output, "\n".join(map(_harmless, lines)))

    def warn(self, line: Line) -> None:
        self._print(self._errors, f"pvpp: {_harmless(line)}")

    def fail(self, error: Exception, file: str | None = None) -> int:
        """Report an error, which concerns `file` unless it names another. Returns its status."""
        if debugging():
            traceback.print_exception(error, file=self._errors)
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
        """One line that is rewritten on a terminal; in a log, a line now and then."""
        if (now := monotonic()) < self._progress_due:
            return
        line = f"{progress.fraction:4.0%} {_harmless(progress.doing)}"
        if self._errors.isatty():
            self._print(self._errors, line, end="\r")
            self._progress_due, self._progress_width = now + _SECONDS_BETWEEN_UPDATES, len(line)
        else:
            self._print(self._errors, line)
            self._progress_due = now + _SECONDS_BETWEEN_LOG_LINES

    def _print(self, stream: TextIO, text: str, end: str = "\n") -> None:
        self._wipe_progress()
        print(text, end=end, file=stream, flush=True)

    def _wipe_progress(self) -> None:
        if self._progress_width:
            print(" " * self._progress_width, end="\r", file=self._errors, flush=True)
            self._progress_width = 0


def _harmless(line: Line) -> str:
    """A title or an id cannot steer the terminal."""
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], str(line))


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
