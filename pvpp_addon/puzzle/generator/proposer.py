"""Making proposals at random, and changing them."""

from collections.abc import Iterable
from random import Random

import numpy as np

from ...model import CELLS, DOORS, Bools, Ints
from ..solver.beams import BEAMS, Beams, pack
from .cover_table import SEAT_CELLS, SEATS, CoverTable
from .flaws import legal_candidates, looks_hidden
from .proposal import Proposal, barred
from .recipes import Recipe, Theme


class Proposer:
    """Makes proposals for one recipe and one choice of pieces. A failed try returns None."""

    def __init__(self, table: CoverTable, recipe: Recipe, rng: Random) -> None:
        self._table, self._recipe, self._chance = table, recipe, rng
        self._trusted = np.ones((len(DOORS), len(SEATS)), dtype=np.bool_)
        # By the doors and the other furniture: the candidates left to offer for a piece.
        self._untried: dict[tuple[frozenset[int], tuple[int, ...]], list[int]] = {}
        self._pieces = rng.sample(table.screens, recipe.furniture)
        if recipe.theme is Theme.MIRROR and set(table.mirrors).isdisjoint(self._pieces):
            self._pieces[rng.randrange(recipe.furniture)] = rng.choice(table.mirrors)

    def first(self) -> Proposal | None:
        doors = self._chance.sample(range(len(DOORS)), self._recipe.doors)
        furniture = [self._pick(self._table.of_piece[piece]) for piece in self._pieces]
        return self._seated(doors, furniture, [])

    def changed(self, proposal: Proposal) -> Proposal | None:
        rng = self._chance
        doors, furniture, ghosts = [*proposal.doors], [*proposal.furniture], [*proposal.ghosts]
        roll, piece = rng.random(), rng.randrange(len(furniture))
        if roll < 0.25 and len(blind := self._blind_doors(proposal)):
            doors[rng.randrange(len(doors))] = self._pick(blind)
        elif roll < 0.33:
            doors[rng.randrange(len(doors))] = rng.randrange(len(DOORS))
        elif roll < 0.4:
            del ghosts[rng.randrange(len(ghosts))]
        elif roll < 0.43 or not self._recipe.free_furniture:
            furniture[piece] = self._pick(self._table.of_piece[self._pieces[piece]])
        else:
            furniture[piece] = self._next_best(proposal, piece)
        return self._seated(doors, furniture, ghosts)

    def distrust(self, lines: Iterable[tuple[int, int]]) -> None:
        """Pair these doors and seats no more: sight found a gap there that the beams missed."""
        for line in lines:
            self._trusted[line] = False

    def _blind_doors(self, proposal: Proposal) -> Ints:
        """The other doors that would see some of the ghosts, but for the furniture."""
        table, ghosts = self._table, np.array(proposal.ghosts)
        where = (slice(None), ghosts[:, None], proposal.furniture)
        beams = table.beams[:, ghosts]
        clear = beams & ~np.bitwise_or.reduce(table.cut[where], axis=2)
        clear |= table.halo[:, ghosts] & ~np.bitwise_or.reduce(table.halo_cut[where], axis=2)
        safe = (clear == 0) & ~table.spoilt[where].any(axis=2) & self._trusted[:, ghosts]
        is_blind = safe.all(axis=1) & beams.any(axis=1)
        is_blind[[*proposal.doors]] = False
        return np.flatnonzero(is_blind)

    def _seated(self, doors: list[int], furniture: list[int], ghosts: list[int]) -> Proposal | None:
        """A proposal in which the ghosts still hidden stay, and others join them in shelter."""
        recipe, taken = self._recipe, barred(doors)
        for cells in self._table.cells[furniture].tolist():
            if taken & cells:
                return None
            taken |= cells
        if len(set(doors)) < len(doors):
            return None
        clear, halo, spoilt = self._table.past(doors, furniture)
        safe = ~((clear | halo).any(axis=0) | spoilt) & self._table.beams[doors].any(axis=0)
        if recipe.theme is Theme.SHADOWS:
            safe &= SEAT_CELLS & np.uint64(taken) == 0
        # Of the ghosts that a cell can hide, the largest says the most about the furniture.
        largest_last = np.flatnonzero(safe & self._trusted[doors].all(axis=0))[::-1].tolist()
        by_cell = {seat % len(CELLS): seat for seat in largest_last}
        kept = [by_cell.pop(seat % len(CELLS), None) for seat in ghosts]
        seats = [seat for seat in kept if seat is not None]
        seats += self._chance.sample(list(by_cell.values()), len(by_cell))
        if len(seats) < max(recipe.free_ghosts, 1):
            return None
        del seats[recipe.free_ghosts + recipe.locked_ghosts :]
        return Proposal(tuple(doors), tuple(furniture), tuple(seats))

    def _next_best(self, proposal: Proposal, piece: int) -> int:
        """The best candidate for a piece that has not been offered beside the same others."""
        others = (*proposal.furniture[:piece], *proposal.furniture[piece + 1 :])
        key = frozenset(proposal.doors), others
        if not self._untried.get(key):
            self._untried[key] = self._best_candidates(proposal, piece)
        return self._untried[key].pop()

    def _best_candidates(self, proposal: Proposal, piece: int) -> list[int]:
        """A piece's candidates, from the worst to the best.

        The best shelter seats that few other spots shelter too, or do it with another piece.
        """
        table, doors = self._table, list(proposal.doors)
        candidates = legal_candidates(table, proposal, piece)
        others = [*proposal.furniture[:piece], *proposal.furniture[piece + 1 :]]
        clear, halo, spoilt = table.past(doors, others)
        seats = np.flatnonzero(self._trusted[doors].all(axis=0) & ~spoilt & ~looks_hidden(clear))
        where = (np.array(doors)[:, None], seats, slice(candidates[0], candidates[-1] + 1))
        cut, halo_cut = table.cut[where], table.halo_cut[where]
        unseen = ~table.spoilt[where].any(axis=0)
        left = clear[:, seats, None] & ~cut
        safe = unseen & ~(left | halo[:, seats, None] & ~halo_cut).any(axis=0)
        if self._recipe.theme is Theme.SHADOWS:
            safe &= SEAT_CELLS[seats, None] & table.cells[where[2]] == 0

        used, legal = np.flatnonzero(safe.any(axis=1)), candidates - candidates[0]
        safe = safe[used][:, legal]
        exposes = ~(looks_hidden(left[:, used]) & unseen[used])[:, legal]
        rivals = (~(_as_bits(safe)[:, :, None] & _as_bits(exposes)[:, None]).any(axis=0)).sum(
            axis=1
        )
        past_it_alone = table.beams[doors][:, seats[used], None] & ~cut[:, used]
        is_joint = (safe & ~looks_hidden(past_it_alone)[:, legal]).any(axis=0)
        costs = rivals - is_joint * self._chance.randrange(3)
        ranked = list(zip(costs.tolist(), candidates.tolist(), strict=True))
        self._chance.shuffle(ranked)
        return [candidate for _, candidate in sorted(ranked, key=lambda each: -each[0])]

    def _pick(self, numbers: Ints) -> int:
        return int(numbers[self._chance.randrange(len(numbers))])


def _as_bits(flags: Bools) -> Beams:
    """Flags by seat and candidate, as two words for each candidate. A matrix product is slower."""
    padded = np.zeros((flags.shape[1], 2 * BEAMS), dtype=np.bool_)
    padded[:, : len(flags)] = flags.T
    return np.ascontiguousarray(pack(padded.reshape(-1, 2, BEAMS)).T)
