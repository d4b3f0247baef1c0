"""Starting a process that the system ends when ours ends, however that happens."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

Process: TypeAlias = "subprocess.Popen[bytes]"


@contextmanager
def tied_process(command: Sequence[str], **options: Any) -> Iterator[Process]:
    """A process that ends with ours, or on leaving this context. `options` are `Popen`'s."""
    with ExitStack() as at_end:
        yield _start(command, options, at_end)


def _ended_with(at_end: ExitStack, process: Process) -> Process:
    at_end.callback(process.wait)
    at_end.callback(process.kill)
    return process


if sys.platform == "win32":
    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000

    def _start(command: Sequence[str], options: dict[str, Any], at_end: ExitStack) -> Process:
        """Starts it in a job, whose processes Windows kills when its last handle closes."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        at_end.callback(kernel.CloseHandle, job)
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[4] = _KILL_ON_CLOSE
        options |= {"stdin": subprocess.DEVNULL, "creationflags": subprocess.CREATE_NO_WINDOW}
        process = _ended_with(at_end, subprocess.Popen(command, **options))
        if (
            not (
                kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
                and kernel.AssignProcessToJobObject(job, ctypes.c_void_p(int(process._handle)))
            )
            and process.poll() is None
        ):
            raise ctypes.WinError(ctypes.get_last_error())
        return process

else:
    import fcntl

    def _start(command: Sequence[str], options: dict[str, Any], at_end: ExitStack) -> Process:
        """Starts it with a pipe as its input, which sends it SIGIO when our end closes."""
        theirs, ours = os.pipe()
        at_end.callback(os.close, ours)
        try:
            process = _ended_with(at_end, subprocess.Popen(command, stdin=theirs, **options))
            fcntl.fcntl(theirs, fcntl.F_SETOWN, process.pid)
            fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)
        finally:
            os.close(theirs)
        return process
