"""Drawing proposals at random, and changing them."""

from collections.abc import Iterable, Sequence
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
    """Works to one recipe, with one choice of shapes. None is a try that led nowhere."""

    def __init__(self, cover_table: CoverTable, recipe: Recipe, chance: Random) -> None:
        self._atlas, self._recipe, self._chance = cover_table, recipe, chance
        self._trusted = np.ones(len(SEATS), dtype=np.bool_)
        pieces = recipe.free_furniture + recipe.locked_furniture
        self._shapes = chance.sample(STOCK_SHAPES, pieces)
        if recipe.theme is Theme.MIRROR and "mirror" not in self._shapes:
            self._shapes[chance.randrange(pieces)] = "mirror"

    def first(self) -> Proposal | None:
        doors = self._chance.sample(range(len(DOORS)), self._recipe.doors)
        furniture = [self._pick(self._atlas.of_shape[shape]) for shape in self._shapes]
        return self._seated(doors, furniture, ())

    def changed(self, proposal: Proposal) -> Proposal | None:
        chance = self._chance
        doors, furniture, ghosts = (
            list(proposal.doors),
            list(proposal.furniture),
            list(proposal.ghosts),
        )
        roll, piece = chance.random(), chance.randrange(len(furniture))
        if roll < 0.4:
            doors[chance.randrange(len(doors))] = chance.randrange(len(DOORS))
        elif roll < 0.45:
            del ghosts[chance.randrange(len(ghosts))]
        elif roll < 0.6 or not self._recipe.free_furniture:
            furniture[piece] = self._pick(self._atlas.of_shape[self._shapes[piece]])
        else:
            furniture[piece] = self._pick(self._telling_candidates(proposal, piece))
        return self._seated(doors, furniture, ghosts)

    def distrust(self, seats: Iterable[int]) -> None:
        """Sight found a gap that the beams had missed: no ghost goes there again."""
        self._trusted[list(seats)] = False

    def _seated(
        self, doors: list[int], furniture: list[int], ghosts: Sequence[int]
    ) -> Proposal | None:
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
        return Proposal(tuple(doors), tuple(furniture), tuple(seats))

    def _telling_candidates(self, proposal: Proposal, piece: int) -> Ints:
        """Where a piece would shelter seats that it could shelter from the fewest other spots.

        Those that it shelters along with another piece are preferred.
        """
        cover_table, doors = self._atlas, list(proposal.doors)
        candidates = legal_candidates(cover_table, proposal, piece)
        others = [*proposal.furniture[:piece], *proposal.furniture[piece + 1 :]]
        clear, halo, glints = cover_table.past(doors, others)
        seats = np.flatnonzero(self._trusted & ~glints & ~looks_hidden(clear))
        where = (np.array(doors)[:, None], seats, slice(candidates[0], candidates[-1] + 1))
        cut, halo_cut = cover_table.cut[where], cover_table.halo_cut[where]
        unseen = ~cover_table.glints[where].any(axis=0)
        left = clear[:, seats, None] & ~cut
        safe = unseen & ~(left | halo[:, seats, None] & ~halo_cut).any(axis=0)
        if self._recipe.theme is Theme.SHADOWS:
            safe &= _SEAT_CELLS[seats, None] & cover_table.cells[where[2]] == 0

        used, legal = np.flatnonzero(safe.any(axis=1)), candidates - candidates[0]
        safe = safe[used][:, legal]
        exposes = ~(looks_hidden(left[:, used]) & unseen[used])[:, legal]
        rivals = (safe.T.astype(np.float32) @ exposes.astype(np.float32) == 0).sum(axis=1)
        past_it_alone = cover_table.beams[doors][:, seats[used], None] & ~cut[:, used]
        is_joint = (safe & ~looks_hidden(past_it_alone)[:, legal]).any(axis=0)
        costs = rivals - is_joint * self._chance.randrange(3)
        return candidates.compress(costs == costs.min())

    def _pick(self, numbers: Ints) -> int:
        return int(numbers[self._chance.randrange(len(numbers))])
