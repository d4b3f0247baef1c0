"""File names that work on every system."""

import re
import unicodedata

_MOST_BYTES = 120
_WINDOWS_DEVICES = re.compile(r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]")
_WINDOWS_SIGNS = re.compile(r'[<>:"|?*\x00-\x1f]')


def composed(name: str) -> str:
    """The name with each accent joined to its letter (NFC). macOS may store them apart."""
    return unicodedata.normalize("NFC", name)


def windows_allows(name: str) -> bool:
    """Whether Windows allows a name: `nul.pvpp` is a device, `a:b.pvpp` a hidden part of `a`."""
    stem = name.partition(".")[0].rstrip(" ").lower()
    return not (_WINDOWS_SIGNS.search(name) or _WINDOWS_DEVICES.fullmatch(stem))


def safe_name(text: str, fallback: str = "hall") -> str:
    """A file name, without suffix, that stays in its folder on every system.

    “../Derrière le piano!” gives `derrière-le-piano`.
    """
    name = "-".join(re.findall(r"[^\W_]+", composed(text.lower())))
    name = name.encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-")
    return (name or fallback) if windows_allows(name) else f"{name}-{fallback}"
