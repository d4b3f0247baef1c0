"""A puzzle of stock shapes as a short code, to copy into a message and paste back.

After `PVPP` and the version come the length, the puzzle and a checksum, in Crockford's base 32:
it has no letter case, no look-alikes, and no sign that a chat program takes for formatting.
"""

import re
import textwrap
import zlib
from itertools import islice

from ...model import Document, Message, PvppError
from ..pvpp.reader import parse
from ..pvpp.writer import dumps
from .bits import InvalidBitsError
from .puzzle_bits import puzzle_bits, puzzle_from, version_for

VERSIONS = (1, 2)

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_DIGIT_BITS = 5
_LOOK_ALIKES = str.maketrans("OIL", "011")
_LENGTH_DIGITS = 3
_CHECK_DIGITS = 6
_GROUP = 8
_MOST_PASTED = 200_000
_MOST_STARTS = 20
_START = re.compile(r"P\W*+V\W*+P\W*+P\W*+([0-9])")
_SIGN = re.compile(r"[^\W_]")  # All else is what a message adds: spaces, dashes, quote marks.


def encode(document: Document) -> str:
    """The share code of a puzzle. It holds all of the puzzle exactly, its solution too."""
    if document.puzzle is None:
        raise PvppError(Message("Only a puzzle has a share code"))
    layout = document.layout
    if own := tuple(piece.id for piece in layout.furniture if piece.shape in layout.shapes):
        raise PvppError(
            Message(
                "A share code holds stock shapes only, so send a .pvpp file. Not stock: {pieces}",
                pieces=own,
            )
        )
    _checked(document)
    return framed(puzzle_bits(document, document.puzzle), version_for(document.puzzle))


def decode(text: str) -> Document:
    """The puzzle of the first sound code in `text`, which may be a whole message."""
    if len(text) > _MOST_PASTED:
        raise PvppError(Message("This text is far too long to be a share code"))
    text = text.upper()
    refusals: list[PvppError] = []
    for start in islice(_START.finditer(text), _MOST_STARTS):
        try:
            version = int(start[1])
            return _checked(puzzle_from(_unframed(version, text[start.end() :]), version))
        except InvalidBitsError:
            refusals.append(PvppError(Message("This code does not hold a puzzle")))
        except PvppError as refusal:
            refusals.append(refusal)
    missing = PvppError(Message("There is no share code here: one begins with PVPP1"))
    raise refusals[0] if refusals else missing


def framed(bits: str, version: int = 1) -> str:
    """The code that carries these bits."""
    runs = (bits[at : at + _DIGIT_BITS] for at in range(0, len(bits), _DIGIT_BITS))
    body = "".join(_DIGITS[int(run.ljust(_DIGIT_BITS, "0"), 2)] for run in runs)
    if len(body) >= len(_DIGITS) ** _LENGTH_DIGITS:
        raise PvppError(Message("This puzzle is too large for a share code: send a .pvpp file"))
    digits = _digits(len(body), _LENGTH_DIGITS) + body
    return "-".join((f"PVPP{version}", *textwrap.wrap(digits + _checksum(version, digits), _GROUP)))


def _unframed(version: int, text: str) -> str:
    """The bits of the code whose digits begin `text`."""
    if version not in VERSIONS:
        raise PvppError(Message("This code is mistyped, or needs a newer release"))
    text = text.translate(_LOOK_ALIKES)
    length = int(_bits(_first_digits(text, _LENGTH_DIGITS)[0]), 2)
    digits, rest = _first_digits(text, _LENGTH_DIGITS + length + _CHECK_DIGITS)
    digits, checksum = digits[:-_CHECK_DIGITS], digits[-_CHECK_DIGITS:]
    if checksum != _checksum(version, digits) or rest.startswith(tuple(_DIGITS)):
        raise _mistyped()
    return _bits(digits[_LENGTH_DIGITS:])


def _first_digits(text: str, count: int) -> tuple[str, str]:
    """The first `count` digits of the text, and the text after them."""
    signs = list(islice(_SIGN.finditer(text), count))
    if len(signs) < count or any(sign[0] not in _DIGITS for sign in signs):
        raise _mistyped()
    return "".join(sign[0] for sign in signs), text[signs[-1].end() :]


def _mistyped() -> PvppError:
    return PvppError(Message("This code is mistyped or cut short: copy all of it again"))


def _checksum(version: int, digits: str) -> str:
    return _digits(zlib.crc32(f"{version}{digits}".encode()), _CHECK_DIGITS)


def _digits(number: int, count: int) -> str:
    base = len(_DIGITS)
    return "".join(_DIGITS[number // base**place % base] for place in reversed(range(count)))


def _bits(digits: str) -> str:
    return "".join(format(_DIGITS.index(digit), f"0{_DIGIT_BITS}b") for digit in digits)


def _checked(document: Document) -> Document:
    """The document, written and read back: a code may hold only what a file may."""
    return parse(dumps(document))
