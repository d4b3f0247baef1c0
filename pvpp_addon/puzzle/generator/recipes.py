"""The recipes of each level: how many pieces and doors a generated puzzle has."""

from dataclasses import dataclass
from enum import StrEnum


class Theme(StrEnum):
    ANY = "any"
    MIRROR = "mirror"  # Something that would work fails by a reflection.
    SHADOWS = "shadows"  # No ghost shares a cell with furniture.


@dataclass(frozen=True)
class Recipe:
    """The counts to start with. Doors and locked pieces that prove idle are dropped later."""

    free_furniture: int = 0
    locked_furniture: int = 0
    free_ghosts: int = 0
    locked_ghosts: int = 0
    doors: int = 3
    theme: Theme = Theme.ANY

    @property
    def furniture(self) -> int:
        return self.free_furniture + self.locked_furniture


RECIPES = {
    1: (
        Recipe(locked_furniture=3, free_ghosts=1, doors=3),
        Recipe(locked_furniture=3, free_ghosts=1, doors=3, theme=Theme.MIRROR),
        Recipe(free_furniture=1, locked_ghosts=3, doors=2),
        Recipe(free_furniture=1, locked_furniture=1, locked_ghosts=3, doors=3),
        Recipe(free_furniture=1, locked_ghosts=3, doors=2, theme=Theme.SHADOWS),
    ),
    2: (
        Recipe(locked_furniture=4, free_ghosts=2, doors=4),
        Recipe(locked_furniture=3, free_ghosts=2, doors=3, theme=Theme.MIRROR),
        Recipe(free_furniture=2, locked_ghosts=4, doors=3),
        Recipe(free_furniture=1, locked_furniture=1, locked_ghosts=3, doors=3, theme=Theme.MIRROR),
        Recipe(free_furniture=1, locked_furniture=1, free_ghosts=1, locked_ghosts=2, doors=3),
        Recipe(free_furniture=1, locked_furniture=2, free_ghosts=1, locked_ghosts=2, doors=4),
        Recipe(free_furniture=1, locked_furniture=3, free_ghosts=2, locked_ghosts=2, doors=4),
    ),
    3: (
        Recipe(free_furniture=2, locked_ghosts=4, doors=3),
        Recipe(free_furniture=2, free_ghosts=1, locked_ghosts=4, doors=3),
        Recipe(free_furniture=2, locked_furniture=1, free_ghosts=1, locked_ghosts=4, doors=4),
        Recipe(free_furniture=1, locked_furniture=3, free_ghosts=2, locked_ghosts=2, doors=4),
    ),
    4: (
        Recipe(free_furniture=3, locked_ghosts=6, doors=3),
        Recipe(free_furniture=3, locked_ghosts=6, doors=4),
        Recipe(free_furniture=3, free_ghosts=1, locked_ghosts=6, doors=4),
        Recipe(free_furniture=2, free_ghosts=2, locked_ghosts=5, doors=4),
    ),
}
