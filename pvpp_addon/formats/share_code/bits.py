"""Values packed into as few bits as they need. A run of bits is a string of 0s and 1s."""

import struct
import sys
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Common characters take five bits. The two codes left announce a capital, and any other.
_COMMON = "abcdefghijklmnopqrstuvwxyz -.,"
_CAPITAL, _OTHER = len(_COMMON), len(_COMMON) + 1
_CHARACTER_BITS = 5
# A number is written by its decimals, if it has fewer than this; else as all its 64 bits.
_EXACT = 7


class InvalidBitsError(Exception):
    """The bits are not any that a BitWriter could have written."""


class BitWriter:
    def __init__(self) -> None:
        self._runs: list[str] = []

    @property
    def bits(self) -> str:
        return "".join(self._runs)

    def fixed(self, value: int, width: int) -> None:
        self._runs.append(format(value, f"0{width}b") if width else "")

    def flag(self, value: bool) -> None:
        self.fixed(value, 1)

    def option(self, value: Item, options: Sequence[Item]) -> None:
        self.fixed(options.index(value), (len(options) - 1).bit_length())

    def count(self, value: int) -> None:
        """Any number from 0 up, the smaller the shorter (exponential Golomb coding)."""
        self.fixed(value + 1, 2 * (value + 1).bit_length() - 1)

    def number(self, value: float) -> None:
        for decimals in range(_EXACT):
            if (
                abs(value) < 2**32
                and (digits := round(value * 10**decimals)) / 10**decimals == value
            ):
                self.count(decimals)
                self.count(2 * abs(digits) - (digits < 0))
                return
        self.count(_EXACT)
        self.fixed(int.from_bytes(struct.pack(">d", value)), 64)

    def text(self, value: str) -> None:
        self.count(len(value))
        for character in value:
            if "A" <= character <= "Z":
                self.fixed(_CAPITAL, _CHARACTER_BITS)
                self.option(character.lower(), _COMMON)
            elif character in _COMMON:
                self.option(character, _COMMON)
            else:
                self.fixed(_OTHER, _CHARACTER_BITS)
                self.count(ord(character))


class BitReader:
    """Reads a BitWriter's bits. Each method undoes the writer's method of the same name."""

    def __init__(self, bits: str) -> None:
        self._bits = bits
        self._at = 0

    def fixed(self, width: int) -> int:
        start, self._at = self._at, self._at + width
        if self._at > len(self._bits):
            raise InvalidBitsError
        return int(self._bits[start : self._at] or "0", 2)

    def flag(self) -> bool:
        return bool(self.fixed(1))

    def option(self, options: Sequence[Item]) -> Item:
        index = self.fixed((len(options) - 1).bit_length())
        if index >= len(options):
            raise InvalidBitsError
        return options[index]

    def count(self, most: int) -> int:
        zeros = self._bits.find("1", self._at) - self._at
        if zeros < 0 or (value := self.fixed(2 * zeros + 1) - 1) > most:
            raise InvalidBitsError
        return value

    def number(self) -> float:
        decimals = self.count(_EXACT)
        if decimals == _EXACT:
            return float(struct.unpack(">d", self.fixed(64).to_bytes(8))[0])
        size, negative = divmod(self.count(2**64), 2)
        return float((-size - 1 if negative else size) / 10**decimals)

    def text(self) -> str:
        return "".join(self._character() for _ in range(self.count(len(self._bits))))

    def _character(self) -> str:
        code = self.fixed(_CHARACTER_BITS)
        if code == _CAPITAL:
            return self.option(_COMMON).upper()
        return chr(self.count(sys.maxunicode)) if code == _OTHER else _COMMON[code]
