"""Bytes to text, in whichever encoding an editor saved them."""

import codecs
from pathlib import Path

from ...model import Message, PvppError
from .. import limits
from .errors import AnyPath

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
# Without a mark, the encoding shows in the zero bytes of the first two characters, which are ASCII.
_ZEROS: dict[tuple[bool, ...], str] = {
    (False, True, True, True): "UTF-32-LE",
    (True, True, True, False): "UTF-32-BE",
    (False, True, False, True): "UTF-16-LE",
    (True, False, True, False): "UTF-16-BE",
}


def read_text(path: AnyPath) -> str:
    path = Path(path)
    if path.is_dir():  # Windows would say that permission is denied.
        raise IsADirectoryError
    size = path.stat().st_size if path.is_file() else limits.BYTES  # A pipe's is not known.
    _check_size(size)
    with path.open("rb") as file:
        return as_text(file.read(size + 1))


def as_text(source: bytes | str) -> str:
    _check_size(len(source))
    return (source if isinstance(source, str) else _decoded(source)).lstrip("\ufeff")


def _check_size(size: int) -> None:
    if size > limits.BYTES:
        raise PvppError(
            Message("The file is larger than the limit of {most} MB", most=limits.MEGABYTES)
        )


def _decoded(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = marked or _ZEROS.get(tuple(byte == 0 for byte in data[:4]))
    try:
        return data.decode(encoding) if encoding else _utf8_or_windows(data)
    except UnicodeDecodeError as error:
        if encoding and error.end == len(data):
            raise PvppError(Message("The file is cut short")) from error
        cause = Message("The file is not text: byte {byte} is no character", byte=error.start + 1)
        raise PvppError(cause) from error


def _utf8_or_windows(data: bytes) -> str:
    try:
        return data.decode("UTF-8")
    except UnicodeDecodeError:
        return data.decode("Windows-1252")
