"""Solutions that differ only by a turn: each piece takes the same cells in all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...model import Layout
from ..grid.likeness import likeness_of
from ..grid.spots import cells_of
from ..solver.solutions import Poses


@dataclass(frozen=True)
class TurnGroup:
    """Some solutions by their `numbers`, from 1, and the pieces that turn between them."""

    numbers: tuple[int, ...]
    turning: tuple[str, ...]


def turn_groups(layout: Layout, solutions: Sequence[Poses]) -> tuple[TurnGroup, ...]:
    groups: dict[object, list[int]] = {}
    for number, poses in enumerate(solutions, 1):
        pieces = (layout.piece(key).at(pose) for key, pose in poses.items())
        places = frozenset((likeness_of(layout, each), cells_of(layout, each)) for each in pieces)
        groups.setdefault(places, []).append(number)
    return tuple(
        TurnGroup(tuple(numbers), _turning(layout, [solutions[each - 1] for each in numbers]))
        for numbers in groups.values()
    )


def _turning(layout: Layout, solutions: list[Poses]) -> tuple[str, ...]:
    """By their ids in the first solution: like pieces may have changed places in the others."""
    likes = {key: likeness_of(layout, layout.piece(key)) for key in solutions[0]}
    placed = [{(likes[key], pose) for key, pose in poses.items()} for poses in solutions]
    fixed = set.intersection(*placed)
    return tuple(key for key, pose in solutions[0].items() if (likes[key], pose) not in fixed)
