"""How far a proposal is from a good puzzle, judged quickly, by beams alone."""

from dataclasses import dataclass

import numpy as np

from ...model import CELLS, Bools, Ints
from ..solver.beams import Beams, count
from .cover_table import SEATS, CoverTable
from .proposal import Proposal, barred
from .recipes import Recipe, Theme

# A ghost with no more clear beams than this, out of 64, may well look hidden.
FEW_BEAMS = 9


@dataclass(frozen=True)
class Flaws:
    """Counts of flaws. A rival is another place for one free piece that looks just as right."""

    rivals: int
    others: int

    @property
    def total(self) -> int:
        return self.rivals + self.others


def flaws(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Flaws:
    furniture, where = proposal.furniture, (np.array(proposal.doors)[:, None], [*proposal.ghosts])
    beams, cut, mirrored = table.beams[where], table.cut[where], table.mirrored[where]
    # For each piece, the beams that it alone cuts.
    rests = ([other for other in furniture if other != each] for each in furniture)
    alone = np.array([beams & ~np.bitwise_or.reduce(cut[:, :, rest], axis=2) for rest in rests])
    # For each free piece's other places: the most beams to any ghost, and whether one is mirrored.
    elsewhere = [_spare_seats(table, recipe, proposal)] if recipe.free_ghosts else []
    for piece in range(recipe.free_furniture):
        candidates = legal_candidates(table, proposal, piece)
        candidates = candidates[candidates != furniture[piece]]
        most = count(alone[piece][:, :, None] & ~cut[:, :, candidates]).max(axis=(0, 1))
        elsewhere.append((most, mirrored[:, :, candidates].any(axis=(0, 1))))

    rivals = (((most <= FEW_BEAMS) & ~in_mirror).sum() for most, in_mirror in elsewhere)
    is_mirror_idle = not any(in_mirror[most == 0].any() for most, in_mirror in elsewhere)
    return Flaws(
        rivals=sum(int(number).bit_length() for number in rivals),
        others=_looseness((count(alone) > FEW_BEAMS).any(axis=1), recipe)
        + (recipe.theme is Theme.MIRROR and is_mirror_idle),
    )


def looks_hidden(clear: Beams) -> Bools:
    """Whether few beams are clear from every door. The doors are the first axis."""
    hidden: Bools = (count(clear) <= FEW_BEAMS).all(axis=0)
    return hidden


def legal_candidates(table: CoverTable, proposal: Proposal, piece: int) -> Ints:
    """The candidates that one piece may take while the others stay."""
    candidate = proposal.furniture[piece]
    others = sum(int(table.cells[other]) for other in proposal.furniture if other != candidate)
    candidates = table.of_shape[table.candidates[candidate][0]]
    taken = np.uint64(others | barred(proposal.doors))
    return candidates.compress(table.cells[candidates] & taken == 0)


def _spare_seats(table: CoverTable, recipe: Recipe, proposal: Proposal) -> tuple[Ints, Bools]:
    """The most beams to each empty seat that fits a free ghost, and whether it is mirrored."""
    clear, _, mirrored = table.past(proposal.doors, proposal.furniture)
    wanted = np.zeros(len(SEATS), dtype=np.bool_).reshape(-1, len(CELLS))
    wanted[[seat // len(CELLS) for seat in proposal.ghosts[: recipe.free_ghosts]]] = True
    wanted[:, [seat % len(CELLS) for seat in proposal.ghosts]] = False
    return count(clear[:, wanted.ravel()]).max(axis=0), mirrored[wanted.ravel()]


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
    # A lone piece and a lone ghost leave nothing to think about.
    return max(len(parts) - 1 - len(needed) // 4, 0) + int(needed.sum() < 2)
