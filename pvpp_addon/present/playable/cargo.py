"""What the page carries for its script: JSON and arrays, deflated into one line of base64.

`script/cargo.js` unpacks it, and says what each key means.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

import numpy as np

from ...model import Message
from ...model.text.language import ENGLISH, po_files

#: An object for JSON. It may hold arrays, and messages, which go in every language.
Record: TypeAlias = dict[str, Any]


class Cargo:
    """Tables whose rows are each stored once, however many puzzles use them, and their bytes."""

    def __init__(self) -> None:
        self.languages = (ENGLISH, *sorted(po_files()))
        self._tables: dict[str, list[object]] = {"images": []}
        self._numbers: dict[tuple[str, Hashable], int] = {}
        self._bytes = bytearray()

    def row(self, table: str, key: Hashable, make: Callable[[], object]) -> int:
        """The number of a row, which is made if its key is new."""
        if (table, key) not in self._numbers:
            rows = self._tables.setdefault(table, [])
            rows.append(make())
            self._numbers[table, key] = len(rows) - 1
        return self._numbers[table, key]

    def span(self, content: bytes) -> tuple[int, int]:
        """Stores some bytes, and gives their start and their end."""
        self._bytes += content
        return len(self._bytes) - len(content), len(self._bytes)

    def packed(self, content: Record) -> str:
        whole = {**content, **self._tables, "languages": self.languages}
        text = json.dumps(whole, default=self._plain, separators=(",", ":")).encode()
        return b64encode(zlib.compress(text + b"\n" + self._bytes)).decode()

    def _plain(self, value: object) -> object:
        if isinstance(value, Message):
            return [value.text(language) for language in self.languages]
        if isinstance(value, np.ndarray):
            return value.tolist()
        raise TypeError(f"A page can't carry {value!r}")
