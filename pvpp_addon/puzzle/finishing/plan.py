"""A changed draft with its intended solution, as numbers in a `PlaceTable`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

#: The `number` of a part that the draft doesn't have.
ADDED = -1


class Part(NamedTuple):
    """A piece, by its `number` in the draft's layout, on a candidate or a seat."""

    number: int
    place: int
    free: bool
    is_ghost: bool


@dataclass(frozen=True)
class Plan:
    doors: frozenset[int]
    parts: frozenset[Part]

    @property
    def furniture(self) -> list[Part]:
        return sorted(part for part in self.parts if not part.is_ghost)

    @property
    def ghosts(self) -> list[Part]:
        return sorted(part for part in self.parts if part.is_ghost)

    @property
    def arrangement(self) -> list[int]:
        """The candidates that the furniture stands on."""
        return [part.place for part in self.furniture]

    @property
    def free_counts(self) -> tuple[int, int]:
        """How much furniture is free, and how many ghosts."""
        free = [part.is_ghost for part in self.parts if part.free]
        return len(free) - sum(free), sum(free)

    def swapping(self, old: Part | None, new: Part | None) -> "Plan":
        parts = {part for part in (*self.parts, new) if part} - ({old} - {new})
        return replace(self, parts=frozenset(parts))
