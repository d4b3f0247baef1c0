"""What the designer wants kept."""

from dataclasses import dataclass

from ...model import Door
from ..grid.draft import Draft


@dataclass(frozen=True)
class Pins:
    """A pinned door keeps watching. A pinned piece stays free, or locked where it is."""

    pieces: frozenset[str] = frozenset()
    doors: frozenset[Door] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.pieces or self.doors)

    def within(self, draft: Draft) -> "Pins":
        """Those that are of the draft's pieces and watching doors."""
        pieces = {piece.id for piece in draft.layout.pieces}
        return Pins(self.pieces & pieces, self.doors & set(draft.puzzle.doors))
