"""Other placements that look as right as the intended one, with any number of pieces moved.

A line counts as cut only where one piece cuts it by itself, so a candidate is one word of bits,
and all arrangements are tried in a few array operations. The proof finds what this misses.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from ...model import CELLS, Bools, Ints, int_range
from ..solver.beams import Beams, count
from ..solver.voxel_stacks import SLOTS
from .cover_table import FEW_BEAMS, SEAT_CELLS, SEATS, CoverTable
from .flaws import flaws, single_moves
from .proposal import Proposal, barred, clues
from .recipes import Recipe

# No more partial arrangements are followed than one piece can have spots.
_MOST_BRANCHES = SLOTS
_MOST_COMPARED = 12


def rival_arrangements(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Ints:
    """A row of candidates for each other way to stand the free furniture that seems to work."""
    own = proposal.furniture[: recipe.free_furniture]
    rows = _covering(table, recipe, proposal)
    is_rival = (np.sort(table.alike[rows]) != np.sort(table.alike[[*own]])).any(axis=1)
    if recipe.free_ghosts:
        is_rival &= _have_seats(table, recipe, proposal, rows)
    rivals: Ints = rows[is_rival]
    return rivals


def trimmed(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Proposal:
    """The proposal without the doors and locked ghosts that seem to rule out no rival."""
    for clue in clues(recipe, proposal):
        fewer = proposal.without(*clue)
        if not (fewer.doors and fewer.ghosts) or flaws(table, recipe, fewer).rivals:
            continue
        if not len(rival_arrangements(table, recipe, fewer)):
            proposal = fewer
    return proposal


def likeliest_rivals(table: CoverTable, recipe: Recipe, proposal: Proposal) -> list[Proposal]:
    """Some rival placements. Those that leave the fewest beams to any ghost come first."""

    def most_clear(rival: Proposal) -> int:
        return int(count(table.past(rival.doors, rival.furniture)[0][:, rival.ghosts]).max())

    rows = rival_arrangements(table, recipe, proposal)[:_MOST_COMPARED]
    moved = islice(single_moves(table, recipe, proposal), _MOST_COMPARED)
    rivals = dict.fromkeys([*moved, *_reseated(table, recipe, proposal, rows)])
    return sorted(rivals, key=most_clear)


def _reseated(
    table: CoverTable, recipe: Recipe, proposal: Proposal, rows: Ints
) -> Iterator[Proposal]:
    """The proposal with its free furniture on each row, and its free ghosts where least shows."""
    free, locked = proposal.ghosts[: recipe.free_ghosts], proposal.ghosts[recipe.free_ghosts :]
    for row in rows.tolist():
        furniture, seats = (*row, *proposal.furniture[len(row) :]), locked
        clear, _, spoilt = table.past(proposal.doors, furniture)
        best_first = np.lexsort((count(clear).max(axis=0), spoilt)).tolist()
        for size, _cell in (SEATS[seat] for seat in free):
            taken = [SEATS[seat][1] for seat in seats]
            seat = next(s for s in best_first if SEATS[s][0] is size and SEATS[s][1] not in taken)
            seats = (seat, *seats)
        if not spoilt[[*seats]].any():
            yield replace(proposal, furniture=furniture, ghosts=seats)


def _covering(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Ints:
    """The arrangements that cut every line to a locked ghost, a row for each."""
    doors = np.array(proposal.doors)[:, None]
    ghosts = np.array(proposal.ghosts[recipe.free_ghosts :], dtype=np.intp)
    locked = [*proposal.furniture[recipe.free_furniture :]]
    cut = table.cut[doors, ghosts]
    clear = table.beams[doors, ghosts] & ~np.bitwise_or.reduce(cut[..., locked], axis=-1)
    closed = np.uint64(barred(proposal.doors) | sum(table.cells[locked].tolist()))
    is_legal = (table.cells & closed == 0) & ~table.spoilt[doors, ghosts].any(axis=(0, 1))
    pieces = (table.candidates[each][0] for each in proposal.furniture[: recipe.free_furniture])
    options = [own[is_legal[own]] for own in (table.of_piece[piece] for piece in pieces)]

    is_open = count(clear) > FEW_BEAMS
    clear, cut, bits = clear[is_open, None], cut[is_open], 1 << int_range(is_open.sum())
    # By piece and option: the lines that it leaves open.
    leaves = [bits @ (count(clear & ~cut[:, own]) > FEW_BEAMS) for own in options]
    # By piece: each set of lines that the pieces after it can leave open.
    later = [np.array([bits.sum()])]
    for lines in leaves[:0:-1]:
        later.insert(0, np.unique(np.unique(lines)[:, None] & later[0]))

    rows, left = np.zeros((1, 0), dtype=np.intp), later[-1]
    taken = np.zeros(1, dtype=np.uint64)
    for own, lines, rest in zip(options, leaves, later, strict=False):
        after = left[:_MOST_BRANCHES, None] & lines
        fits = taken[:_MOST_BRANCHES, None] & table.cells[own] == 0
        row, column = np.nonzero(fits & (after & rest[:, None, None] == 0).any(axis=0))
        rows, left = np.column_stack([rows[row], own[column]]), after[row, column]
        taken = taken[row] | table.cells[own[column]]
    return rows


def _have_seats(table: CoverTable, recipe: Recipe, proposal: Proposal, rows: Ints) -> Bools:
    """Whether each arrangement shelters enough cells for the free ghosts."""
    doors, locked = [*proposal.doors], [*proposal.furniture[recipe.free_furniture :]]
    sizes = [seat // len(CELLS) for seat in proposal.ghosts[: recipe.free_ghosts]]
    taken = np.bitwise_or.reduce(SEAT_CELLS[[*proposal.ghosts[recipe.free_ghosts :]]])

    def of_any_piece(cells: Beams) -> Beams:
        fixed = np.bitwise_or.reduce(cells[:, locked], axis=1)
        found: Beams = np.bitwise_or.reduce(cells.take(rows.T, axis=1), axis=1) | fixed[:, None]
        return found

    enough = np.ones(len(rows), dtype=np.bool_)
    safe = np.zeros(len(rows), dtype=np.uint64)
    # The largest ghosts come first, since a cell that hides one of them hides the others too.
    for wanted, size in enumerate(sorted(sizes), 1):
        hidden = of_any_piece(table.sheltered[doors, size])
        spoilt = of_any_piece(table.spoilt_cells[doors, size])
        safe |= np.bitwise_and.reduce(hidden & ~spoilt, axis=0) & ~taken
        enough &= count(safe) >= wanted
    return enough
