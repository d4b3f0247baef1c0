"""The solver drops a branch on the word of its beams, so they must never claim too much."""

from random import Random

import numpy as np
import pytest

from pvpp_addon.model.pieces import Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.analysis.fairness import ALLOWANCE, PLAIN_SHARE
from pvpp_addon.puzzle.solver.beams import count
from pvpp_addon.puzzle.solver.board import Board, cover_of
from pvpp_addon.sight.sight import sight_of
from tests.puzzle.drafts import draft, ghost, piece


@pytest.fixture(scope="module")
def trials():
    """The clear beams to every seat, and the share of it that shows, in some random halls."""
    leaning = piece("desk", pose=Pose((4.4, 2.2, 0.3), (35.0, 10.0, 50.0)))
    shapes = ("piano", "armchair", "table", "mirror", "trolley", "panel", "bench")
    puzzle = draft("S2 E4", leaning, *map(piece, shapes), *(ghost(size, size) for size in Size))
    board, chance = Board(puzzle.layout, puzzle.puzzle), Random(0)
    cover = finish(cover_of(board))
    beams, shares = [], []
    for _ in range(8):
        groups = chance.sample(range(len(shapes)), 4)
        chosen = [
            chance.choice([n for n, each in enumerate(board.candidates) if each.group == group])
            for group in groups
        ]
        sight = sight_of(board.layout.with_poses(board.poses(chosen)))
        beams += count(cover.clear & ~np.bitwise_or.reduce(cover.cut[chosen])).T.ravel().tolist()
        for door in board.doors:
            shares += sight.shares(door, board.targets).values()
    return np.array(beams), np.array(shares)


def test_counting_beams():
    sets = [0, 1, 2**63, 2**64 - 1, 0x0123456789ABCDEF]
    assert count(np.array(sets, dtype=np.uint64)).tolist() == [n.bit_count() for n in sets]


def test_sight_sees_every_ghost_that_has_a_clear_beam(trials):
    beams, shares = trials
    assert (shares == 0).sum() > 100
    assert not beams[shares == 0].any()


def test_a_ghost_with_more_beams_than_the_allowance_shows_plainly(trials):
    beams, shares = trials
    assert shares[beams > ALLOWANCE].min() > 1.3 * PLAIN_SHARE


def test_few_ghosts_that_show_plainly_lose_all_their_beams(trials):
    beams, shares = trials
    assert (beams[shares > PLAIN_SHARE] > 0).mean() > 0.95
