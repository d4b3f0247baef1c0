"""Every way to stand the free furniture that the beams do not rule out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeAlias

import numpy as np

from ...model import Bools, Ints, Message, Progress, Work, int_range
from .beams import Beams, count
from .board import Board, Cover

# A step is about as much work as this many sets of beams.
_BEAM_SETS_IN_A_STEP = 6000
# Where one way from the root to an arrangement takes more, fewer are sampled.
_STEPS_IN_A_SAMPLE = 400
_SIZING = Progress(Message("Sizing up the search"), 0.0)


@dataclass(frozen=True)
class Arrangement:
    """A candidate for each piece of free furniture, and the targets that they may hide."""

    candidates: tuple[int, ...]
    targets: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class _Node:
    """A partial arrangement. `cut` and `clear` keep only the candidates and targets in play."""

    chosen: tuple[int, ...]
    pieces_left: Ints
    candidates: Ints
    targets: Ints
    clear: Beams
    cut: Beams

    @property
    def steps(self) -> int:
        return 1 + self.cut.size // _BEAM_SETS_IN_A_STEP


# Makes one of a node's children.
_Fork: TypeAlias = Callable[[], _Node]


class Search:
    """A search in which a target may be hidden if no door has over `allowance` clear beams to it.

    A branch is dropped only when the pieces still to come cannot cut enough beams. Mirrors only
    add sight, so leaving their images out can keep too much, but never drops a solution.
    """

    def __init__(self, board: Board, cover: Cover, allowance: int = 0) -> None:
        self.steps = 0
        self.fraction = 0.0
        self._board, self._cover, self._allowance = board, cover, allowance
        self._groups = np.array([candidate.group for candidate in board.candidates], dtype=np.intp)
        self._has_solid = any(group.likeness.solid for group in board.groups)
        # Each set of targets must supply so many hidden ones: all the locked, and each size.
        sizes = list(board.free_ghosts)
        self._wanted = np.array([board.locked_ghosts, *map(len, board.free_ghosts.values())])
        self._quotas = np.zeros((len(board.targets), len(self._wanted)), dtype=np.float32)
        for number, target in enumerate(board.targets):
            quota = sizes.index(target.size) + 1 if number in board.seat_cells else 0
            self._quotas[number, quota] = 1

    def arrangements(self) -> Iterator[Arrangement | None]:
        """Each arrangement once, with None between them so that the caller can pause or stop."""
        root = self._root()
        if self._board.groups:
            yield from self._visit(root, 1.0)
        elif self._suffice(hopeful := self._are_hidden(root.clear), root.targets):
            yield Arrangement((), tuple(root.targets[hopeful].tolist()))

    def size(self, width: int) -> Work[float]:
        """A guess at its steps plus its arrangements, from `width` random nodes at each depth."""
        chance, nodes, weight, size = Random(0), [self._root()], 1.0, 0.0
        cost = max(nodes[0].steps * int(nodes[0].pieces_left.sum()), _STEPS_IN_A_SAMPLE)
        width = max(width * _STEPS_IN_A_SAMPLE // cost, 2)
        while nodes:
            forks: list[_Fork] = []
            for node in nodes:
                yield _SIZING
                size += weight * node.steps
                if node.pieces_left.sum() > 1:
                    forks += self._forks(node)
                else:
                    size += weight * sum(1 for _ in self._ends(node))
            nodes = [child() for child in chance.sample(forks, min(width, len(forks)))]
            weight *= max(len(forks) / width, 1.0)
        return size

    def _root(self) -> _Node:
        board, cover = self._board, self._cover
        left = np.array([len(group.pieces) for group in board.groups])
        candidates, targets = int_range(len(board.candidates)), int_range(len(board.targets))
        return _Node((), left, candidates, targets, cover.clear, cover.cut)

    def _visit(self, node: _Node, share: float) -> Iterator[Arrangement | None]:
        self.steps += node.steps
        yield None
        start = self.fraction
        if node.pieces_left.sum() == 1:
            yield from self._ends(node)
        else:
            for child in (forks := self._forks(node)):
                yield from self._visit(child(), share / len(forks))
        self.fraction = start + share

    def _ends(self, node: _Node) -> Iterator[Arrangement]:
        """The arrangements that the last piece completes."""
        hopeful = self._are_hidden(node.clear & ~node.cut) & self._room(node)
        for row in np.flatnonzero(self._suffice(hopeful, node.targets)):
            targets = tuple(node.targets[hopeful[row]].tolist())
            yield Arrangement((*node.chosen, int(node.candidates[row])), targets)

    def _forks(self, node: _Node) -> list[_Fork]:
        groups = self._groups[node.candidates]
        offered = np.bincount(groups, minlength=len(node.pieces_left))
        if (offered < node.pieces_left).any():
            return []
        needs, gains = self._needs_and_gains(node)
        best = np.zeros((len(offered), *needs.shape), dtype=np.int32)
        best[offered > 0] = np.maximum.reduceat(gains, (np.cumsum(offered) - offered)[offered > 0])
        shortfall = needs - (best * node.pieces_left[:, None, None]).sum(axis=0) + best
        hopeful = (gains >= shortfall[groups]).all(axis=2) & self._room(node)
        viable = self._suffice(hopeful, node.targets)

        branches = np.flatnonzero(self._narrowest(node, viable, needs, gains))
        cells = self._board.candidate_cells[node.candidates]

        def child(branch: int) -> _Node:
            row = branches[branch]
            left = node.pieces_left - (int_range(len(offered)) == groups[row])
            is_kept = viable & (cells & cells[row] == 0) & (left[groups] > 0)
            # A branch is one in which no piece stands as in an earlier branch.
            is_kept[branches[: branch + 1]] = False
            rows, columns = np.flatnonzero(is_kept), np.flatnonzero(hopeful[row])
            return _Node(
                (*node.chosen, int(node.candidates[row])),
                left,
                node.candidates[rows],
                node.targets[columns],
                (node.clear & ~node.cut[row])[columns],
                node.cut.take(rows, axis=0).take(columns, axis=1),
            )

        return [partial(child, branch) for branch in range(len(branches))]

    def _room(self, node: _Node) -> Bools | bool:
        """Whether each candidate leaves room for each target."""
        return not self._has_solid or self._board.leaves_room[np.ix_(node.candidates, node.targets)]

    def _needs_and_gains(self, node: _Node) -> tuple[Ints, Ints]:
        """How many beams must still be cut, and how many of those each candidate cuts.

        A last column sums the doors: one piece can seldom do its best for all of them at once.
        """
        needs = np.maximum(count(node.clear) - self._allowance, 0)
        gains = np.minimum(count(node.cut & node.clear), needs)
        return _with_sum(needs), _with_sum(gains)

    def _narrowest(self, node: _Node, viable: Bools, needs: Ints, gains: Ints) -> Bools:
        """The smallest set of candidates of which every arrangement must take one.

        Each group must stand somewhere, and some piece must do its share of every locked need.
        """
        locked = self._board.locked_ghosts
        of_group = self._groups[node.candidates, None] == np.flatnonzero(node.pieces_left)
        does_share = gains[:, :locked] >= needs[:locked] / node.pieces_left.sum()
        sets = np.hstack([of_group, does_share[:, needs[:locked] > 0]]) & viable[:, None]
        narrowest: Bools = sets[:, sets.sum(axis=0).argmin()]
        return narrowest

    def _are_hidden(self, clear: Beams) -> Bools:
        few = count(clear) <= self._allowance if self._allowance else clear == 0
        hidden: Bools = few.all(axis=-1)
        return hidden

    def _suffice(self, hopeful: Bools, targets: Ints) -> Bools:
        supply = hopeful.astype(np.float32) @ self._quotas[targets]
        enough: Bools = (supply >= self._wanted).all(axis=-1)
        return enough


def _with_sum(counts: Ints) -> Ints:
    return np.concatenate([counts, counts.sum(axis=-1, keepdims=True, dtype=np.int16)], axis=-1)
