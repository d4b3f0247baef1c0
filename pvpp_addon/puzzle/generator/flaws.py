"""How far a proposal is from a good puzzle, judged quickly, by beams alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...model import CELLS, Bools, Ints
from ..solver.beams import Beams, count
from .cover_table import FEW_BEAMS, SEATS, CoverTable
from .proposal import Proposal, barred
from .recipes import Recipe, Theme


@dataclass(frozen=True)
class Flaws:
    """Counts of flaws. A rival is another place for one free piece that looks just as right."""

    rivals: int
    others: int

    @property
    def total(self) -> int:
        return self.rivals + self.others


@dataclass(frozen=True, eq=False)
class _Elsewhere:
    """Other seats or candidates: the `most` beams that each leaves to a ghost, and if it spoils."""

    places: Ints
    most: Ints
    spoilt: Bools

    @property
    def rivals(self) -> Ints:
        return self.places[(self.most <= FEW_BEAMS) & ~self.spoilt]


def flaws(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Flaws:
    alone = _cut_alone(table, proposal)
    elsewhere = [_spare_seats(table, recipe, proposal)] if recipe.free_ghosts else []
    elsewhere += (_spare_spots(table, proposal, n, alone[n]) for n in range(recipe.free_furniture))
    is_mirror_idle = not any(each.spoilt[each.most == 0].any() for each in elsewhere)
    return Flaws(
        rivals=sum(len(each.rivals).bit_length() for each in elsewhere),
        others=_looseness((count(alone) > FEW_BEAMS).any(axis=1), recipe)
        + (recipe.theme is Theme.MIRROR and is_mirror_idle),
    )


def single_moves(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Iterator[Proposal]:
    """The rivals in which one free piece has moved, or two free ghosts have changed places."""
    alone = _cut_alone(table, proposal)
    for piece in range(recipe.free_furniture):
        furniture = [*proposal.furniture]
        for candidate in _spare_spots(table, proposal, piece, alone[piece]).rivals.tolist():
            furniture[piece] = candidate
            yield replace(proposal, furniture=tuple(furniture))
    if recipe.free_ghosts:
        sizes, cells = zip(*(divmod(seat, len(CELLS)) for seat in proposal.ghosts), strict=True)
        for seat in _spare_seats(table, recipe, proposal).rivals.tolist():
            size, cell = divmod(seat, len(CELLS))
            old = cells[sizes.index(size)]
            moved = ({old: cell, cell: old}.get(each, each) for each in cells)
            ghosts = [own * len(CELLS) + at for own, at in zip(sizes, moved, strict=True)]
            yield replace(proposal, ghosts=tuple(ghosts))


def looks_hidden(clear: Beams) -> Bools:
    """Whether few beams are clear from every door. The doors are the first axis."""
    hidden: Bools = (count(clear) <= FEW_BEAMS).all(axis=0)
    return hidden


def legal_candidates(table: CoverTable, proposal: Proposal, piece: int) -> Ints:
    """The candidates that one piece may take while the others stay."""
    candidate = proposal.furniture[piece]
    others = sum(int(table.cells[other]) for other in proposal.furniture if other != candidate)
    candidates = table.of_piece[table.candidates[candidate][0]]
    taken = np.uint64(others | barred(proposal.doors))
    return candidates.compress(table.cells[candidates] & taken == 0)


def _cut_alone(table: CoverTable, proposal: Proposal) -> Beams:
    """By piece, door and ghost: the beams that no other piece cuts."""
    doors, ghosts = np.array(proposal.doors)[:, None], np.array(proposal.ghosts)
    cut = table.cut[doors, ghosts, np.array(proposal.furniture)[:, None, None]]
    is_other = ~np.eye(len(cut), dtype=np.bool_)[:, :, None, None]
    alone: Beams = table.beams[doors, ghosts] & ~np.bitwise_or.reduce(cut * is_other, axis=1)
    return alone


def _spare_spots(table: CoverTable, proposal: Proposal, piece: int, alone: Beams) -> _Elsewhere:
    """The other candidates for a piece, which `alone` cuts some beams."""
    candidates = legal_candidates(table, proposal, piece)
    candidates = candidates[candidates != proposal.furniture[piece]]
    own = table.of_piece[table.candidates[proposal.furniture[piece]][0]]
    doors, ghosts = np.array(proposal.doors)[:, None], np.array(proposal.ghosts)
    where, columns = (doors, ghosts, slice(own[0], own[-1] + 1)), candidates - own[0]
    needed = alone != 0
    left = alone[needed][:, None] & ~table.cut[where][needed]
    most = count(left).max(axis=0, initial=0)[columns]
    return _Elsewhere(candidates, most, table.spoilt[where].any(axis=(0, 1))[columns])


def _spare_seats(table: CoverTable, recipe: Recipe, proposal: Proposal) -> _Elsewhere:
    """The seats that fit a free ghost, on an empty cell or on that of a smaller free ghost."""
    clear, _, spoilt = table.past(proposal.doors, proposal.furniture)
    wanted = np.zeros(len(SEATS), dtype=np.bool_).reshape(-1, len(CELLS))
    wanted[[seat // len(CELLS) for seat in proposal.ghosts[: recipe.free_ghosts]]] = True
    for number, (size, cell) in enumerate(divmod(seat, len(CELLS)) for seat in proposal.ghosts):
        wanted[size if number < recipe.free_ghosts else 0 :, cell] = False
    seats = np.flatnonzero(wanted)
    return _Elsewhere(seats, count(clear[:, seats]).max(axis=0), spoilt[seats])


def _looseness(needed: Bools, recipe: Recipe) -> int:
    """How far the pieces are from working together. `needed` is by piece and ghost.

    Pieces that each hide a ghost of their own are several small puzzles, not a harder one.
    """
    if not recipe.free_furniture:  # Then furniture that shelters nobody is a decoy.
        return int(needed.sum(axis=0).max() < 2)
    parts = [{ghost} for ghost in range(needed.shape[1])]
    for ghosts in (set(np.flatnonzero(row).tolist()) for row in needed):
        joined = ghosts.union(*(part for part in parts if part & ghosts))
        parts = [*(part for part in parts if not part & ghosts), joined]
    # Several free pieces vie for the jobs anyway, so they may make two parts.
    most_parts = 1 + (recipe.free_furniture + recipe.free_ghosts > 2 or len(needed) > 3)
    # A lone piece and a lone ghost leave nothing to think about.
    return max(len(parts) - most_parts, 0) + int(needed.sum() < 2)
