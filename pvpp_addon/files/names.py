"""File names made from users' text."""

import re
import unicodedata

_MOST_BYTES = 120
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def safe_name(text: str, fallback: str = "hall") -> str:
    """A file name, without suffix, that stays in its folder on every system.

    “../Derrière le piano!” gives `derrière-le-piano`.
    """
    name = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text.lower())))
    name = name.encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-")
    return f"{name}-{fallback}" if _WINDOWS_DEVICES.fullmatch(name) else name or fallback
