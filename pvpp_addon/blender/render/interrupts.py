"""Ctrl+C while Blender works. Raised inside one of its callbacks, it would be printed and lost."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Delays a Ctrl+C that comes inside until the end."""
    handler = signal.getsignal(signal.SIGINT)
    pressed: list[bool] = []

    def release() -> None:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)

    with ExitStack() as at_end:
        if callable(handler):  # Otherwise it is not Python that handles it.
            with suppress(ValueError):  # Only the main thread may, and only it gets signals.
                signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
                at_end.callback(release)
        yield
