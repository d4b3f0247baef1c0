"""Names as people type them: in any case, with stray spaces, with or without accents."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from ...model import Message

Meaning = TypeVar("Meaning")

_MOST_SHOWN = 60
_MOST_LISTED = 12


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """A name in one standard form: `Free Hand`, `free_hand` and ` free-hand` give `free-hand`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub(r"[\s_-]+", "-", plain.strip())


def shortened(text: str) -> str:
    """A user's text, fit to be quoted in a message of one line."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_MOST_SHOWN])
    return shown + "…" if len(text) > _MOST_SHOWN else shown


class Vocabulary(Generic[Meaning]):
    """The names allowed in one place. `synonyms` gives other words for some of them."""

    def __init__(
        self, meanings: Mapping[str, Meaning], synonyms: Mapping[str, str] | None = None
    ) -> None:
        self._meanings = meanings
        self._by_word: dict[str, str] = {}
        for word, name in (*((name, name) for name in meanings), *(synonyms or {}).items()):
            self._by_word.setdefault(folded(word), name)

    @staticmethod
    def of(names: Iterable[str], synonyms: Mapping[str, str] | None = None) -> "Vocabulary[str]":
        return Vocabulary({name: name for name in names}, synonyms)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._meanings)

    def find(self, typed: str) -> Meaning | None:
        """The meaning of a typed name. An exact match wins: two ids may differ only in case."""
        if typed in self._meanings:
            return self._meanings[typed]
        name = self._by_word.get(folded(typed))
        return None if name is None else self._meanings[name]

    def nearest(self, typed: str) -> str | None:
        words = difflib.get_close_matches(folded(typed)[:_MOST_SHOWN], self._by_word, n=1)
        return self._by_word[words[0]] if words else None

    def advice(self, typed: str) -> Message:
        """A hint for an unknown name: the nearest one, or else the list to choose from."""
        if nearest := self.nearest(typed):
            return Message("Did you mean “{name}”?", name=shortened(nearest))
        names = [shortened(name) for name in self.names]
        if not names:
            return Message("There are none to choose from")
        listed = (*names[:_MOST_LISTED], "…") if len(names) > _MOST_LISTED else tuple(names)
        return Message("Choose from: {names}", names=listed)
