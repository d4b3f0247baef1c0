"""Drawing sketches at random, and changing them."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from ...model.arrays import Ints
from ...model.hall import CELLS, DOORS
from ...model.pieces import STOCK_SHAPES
from ..grid import cell_bits
from .atlas import SEATS, Atlas
from .flaws import legal_options, looks_hidden
from .recipes import Recipe, Theme
from .sketch import Sketch, barred

_SEAT_CELLS = np.array([cell_bits([cell]) for _, cell in SEATS], dtype=np.uint64)


class Pencil:
    """Works to one recipe, with one choice of shapes. None is a try that led nowhere."""

    def __init__(self, atlas: Atlas, recipe: Recipe, chance: Random) -> None:
        self._atlas, self._recipe, self._chance = atlas, recipe, chance
        self._trusted = np.ones(len(SEATS), dtype=np.bool_)
        pieces = recipe.free_furniture + recipe.locked_furniture
        self._shapes = chance.sample(STOCK_SHAPES, pieces)
        if recipe.theme is Theme.MIRROR and "mirror" not in self._shapes:
            self._shapes[chance.randrange(pieces)] = "mirror"

    def first(self) -> Sketch | None:
        doors = self._chance.sample(range(len(DOORS)), self._recipe.doors)
        furniture = [self._pick(self._atlas.of_shape[shape]) for shape in self._shapes]
        return self._seated(doors, furniture, ())

    def changed(self, sketch: Sketch) -> Sketch | None:
        chance = self._chance
        doors, furniture, ghosts = list(sketch.doors), list(sketch.furniture), list(sketch.ghosts)
        roll, piece = chance.random(), chance.randrange(len(furniture))
        if roll < 0.4:
            doors[chance.randrange(len(doors))] = chance.randrange(len(DOORS))
        elif roll < 0.45:
            del ghosts[chance.randrange(len(ghosts))]
        elif roll < 0.6 or not self._recipe.free_furniture:
            furniture[piece] = self._pick(self._atlas.of_shape[self._shapes[piece]])
        else:
            furniture[piece] = self._pick(self._telling_options(sketch, piece))
        return self._seated(doors, furniture, ghosts)

    def distrust(self, seats: Iterable[int]) -> None:
        """Sight found a gap that the beams had missed: no ghost goes there again."""
        self._trusted[list(seats)] = False

    def _seated(
        self, doors: list[int], furniture: list[int], ghosts: Sequence[int]
    ) -> Sketch | None:
        """The ghosts that are still hidden stay, and others join them where there is shelter."""
        recipe, taken = self._recipe, barred(doors)
        for cells in self._atlas.cells[furniture].tolist():
            if taken & cells:
                return None
            taken |= cells
        if len(set(doors)) < len(doors):
            return None
        clear, halo, glints = self._atlas.past(doors, furniture)
        safe = ~((clear | halo).any(axis=0) | glints) & self._atlas.beams[doors].any(axis=0)
        if recipe.theme is Theme.SHADOWS:
            safe &= _SEAT_CELLS & np.uint64(taken) == 0
        # Of the ghosts that a cell can hide, the largest says the most about the furniture.
        largest_last = np.flatnonzero(safe & self._trusted)[::-1].tolist()
        by_cell = {seat % len(CELLS): seat for seat in largest_last}
        kept = [by_cell.pop(seat % len(CELLS), None) for seat in ghosts]
        seats = [seat for seat in kept if seat is not None]
        seats += self._chance.sample(list(by_cell.values()), len(by_cell))
        if len(seats) < max(recipe.free_ghosts, 1):
            return None
        del seats[recipe.free_ghosts + recipe.locked_ghosts :]
        return Sketch(tuple(doors), tuple(furniture), tuple(seats))

    def _telling_options(self, sketch: Sketch, piece: int) -> Ints:
        """Where a piece would shelter seats that it could shelter from the fewest other spots.

        Those that it shelters along with another piece are preferred.
        """
        atlas, doors = self._atlas, list(sketch.doors)
        options = legal_options(atlas, sketch, piece)
        others = [*sketch.furniture[:piece], *sketch.furniture[piece + 1 :]]
        clear, halo, glints = atlas.past(doors, others)
        seats = np.flatnonzero(self._trusted & ~glints & ~looks_hidden(clear))
        where = (np.array(doors)[:, None], seats, slice(options[0], options[-1] + 1))
        cut, halo_cut = atlas.cut[where], atlas.halo_cut[where]
        unseen = ~atlas.glints[where].any(axis=0)
        left = clear[:, seats, None] & ~cut
        safe = unseen & ~(left | halo[:, seats, None] & ~halo_cut).any(axis=0)
        if self._recipe.theme is Theme.SHADOWS:
            safe &= _SEAT_CELLS[seats, None] & atlas.cells[where[2]] == 0

        used, legal = np.flatnonzero(safe.any(axis=1)), options - options[0]
        safe = safe[used][:, legal]
        exposes = ~(looks_hidden(left[:, used]) & unseen[used])[:, legal]
        rivals = (safe.T.astype(np.float32) @ exposes.astype(np.float32) == 0).sum(axis=1)
        past_it_alone = atlas.beams[doors][:, seats[used], None] & ~cut[:, used]
        is_joint = (safe & ~looks_hidden(past_it_alone)[:, legal]).any(axis=0)
        costs = rivals - is_joint * self._chance.randrange(3)
        return options.compress(costs == costs.min())

    def _pick(self, numbers: Ints) -> int:
        return int(numbers[self._chance.randrange(len(numbers))])
