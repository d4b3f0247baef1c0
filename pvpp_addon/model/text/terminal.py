"""Text made safe to print, whoever wrote it."""

import re

_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f"  # Control characters,
    "\u2028\u2029"  # line and paragraph separators,
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # what reorders the text around it,
    "\ud800-\udfff]"  # and a file name's raw bytes.
)


def printable(text: str) -> str:
    r"""The text as one line that cannot control a terminal: an escape shows as `\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
