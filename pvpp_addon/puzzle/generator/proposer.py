"""Making proposals at random, and changing them."""

from collections.abc import Iterable
from random import Random

import numpy as np

from ...model import CELLS, DOORS, Ints
from ...model.pieces import STOCK_SHAPES
from ..grid.spots import cell_bits
from .cover_table import SEATS, CoverTable
from .flaws import legal_candidates, looks_hidden
from .proposal import Proposal, barred
from .recipes import Recipe, Theme

_SEAT_CELLS = np.array([cell_bits([cell]) for _, cell in SEATS], dtype=np.uint64)


class Proposer:
    """Makes proposals for one recipe and one choice of shapes. A failed try returns None."""

    def __init__(self, table: CoverTable, recipe: Recipe, rng: Random) -> None:
        self._table, self._recipe, self._chance = table, recipe, rng
        self._trusted = np.ones(len(SEATS), dtype=np.bool_)
        pieces = recipe.free_furniture + recipe.locked_furniture
        self._shapes = rng.sample(STOCK_SHAPES, pieces)
        if recipe.theme is Theme.MIRROR and "mirror" not in self._shapes:
            self._shapes[rng.randrange(pieces)] = "mirror"

    def first(self) -> Proposal | None:
        doors = self._chance.sample(range(len(DOORS)), self._recipe.doors)
        furniture = [self._pick(self._table.of_shape[shape]) for shape in self._shapes]
        return self._seated(doors, furniture, [])

    def changed(self, proposal: Proposal) -> Proposal | None:
        rng = self._chance
        doors, furniture, ghosts = [*proposal.doors], [*proposal.furniture], [*proposal.ghosts]
        roll, piece = rng.random(), rng.randrange(len(furniture))
        if roll < 0.4:
            doors[rng.randrange(len(doors))] = rng.randrange(len(DOORS))
        elif roll < 0.45:
            del ghosts[rng.randrange(len(ghosts))]
        elif roll < 0.6 or not self._recipe.free_furniture:
            furniture[piece] = self._pick(self._table.of_shape[self._shapes[piece]])
        else:
            furniture[piece] = self._pick(self._best_candidates(proposal, piece))
        return self._seated(doors, furniture, ghosts)

    def distrust(self, seats: Iterable[int]) -> None:
        """Put no ghost on these seats again: sight found a gap there that the beams missed."""
        self._trusted[list(seats)] = False

    def _seated(self, doors: list[int], furniture: list[int], ghosts: list[int]) -> Proposal | None:
        """A proposal in which the ghosts still hidden stay, and others join them in shelter."""
        recipe, taken = self._recipe, barred(doors)
        for cells in self._table.cells[furniture].tolist():
            if taken & cells:
                return None
            taken |= cells
        if len(set(doors)) < len(doors):
            return None
        clear, halo, mirrored = self._table.past(doors, furniture)
        safe = ~((clear | halo).any(axis=0) | mirrored) & self._table.beams[doors].any(axis=0)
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
        return Proposal(tuple(doors), tuple(furniture), tuple(seats))

    def _best_candidates(self, proposal: Proposal, piece: int) -> Ints:
        """The candidates for a piece whose sheltered seats the fewest other spots shelter too.

        Those that shelter a seat together with another piece are preferred.
        """
        table, doors = self._table, list(proposal.doors)
        candidates = legal_candidates(table, proposal, piece)
        others = [*proposal.furniture[:piece], *proposal.furniture[piece + 1 :]]
        clear, halo, mirrored = table.past(doors, others)
        seats = np.flatnonzero(self._trusted & ~mirrored & ~looks_hidden(clear))
        where = (np.array(doors)[:, None], seats, slice(candidates[0], candidates[-1] + 1))
        cut, halo_cut = table.cut[where], table.halo_cut[where]
        unseen = ~table.mirrored[where].any(axis=0)
        left = clear[:, seats, None] & ~cut
        safe = unseen & ~(left | halo[:, seats, None] & ~halo_cut).any(axis=0)
        if self._recipe.theme is Theme.SHADOWS:
            safe &= _SEAT_CELLS[seats, None] & table.cells[where[2]] == 0

        used, legal = np.flatnonzero(safe.any(axis=1)), candidates - candidates[0]
        safe = safe[used][:, legal]
        exposes = ~(looks_hidden(left[:, used]) & unseen[used])[:, legal]
        rivals = (safe.T.astype(np.float32) @ exposes.astype(np.float32) == 0).sum(axis=1)
        past_it_alone = table.beams[doors][:, seats[used], None] & ~cut[:, used]
        is_joint = (safe & ~looks_hidden(past_it_alone)[:, legal]).any(axis=0)
        costs = rivals - is_joint * self._chance.randrange(3)
        return candidates.compress(costs == costs.min())

    def _pick(self, numbers: Ints) -> int:
        return int(numbers[self._chance.randrange(len(numbers))])
