"""What is known at one moment: the options that each free piece has left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from .facts import Facts, KnownRay, Line, Lines, Options
from .screens import Screens


@dataclass(frozen=True)
class HidingJob:
    """What narrowed furniture to the options `left`: to help cut some `lines`, or to shelter a
    waiting `ghost`. With neither, it was only supposed to stand there.
    """

    piece: int
    left: Options
    lines: Lines = ()
    ghost: int | None = None


@dataclass(frozen=True)
class Position:
    """The options by piece. A `placed` piece has one, and `busy` furniture has a job.

    Every solution fits it, perhaps after a swap of like pieces. None fits an `impossible` one.
    """

    facts: Facts
    options: tuple[Options, ...]
    placed: frozenset[int] = frozenset()
    jobs: tuple[HidingJob, ...] = ()
    #: The piece that was last the only one for a job.
    focus: int | None = None
    impossible: bool = False

    @cached_property
    def busy(self) -> frozenset[int]:
        return frozenset(job.piece for job in self.jobs)

    @cached_property
    def waiting(self) -> tuple[int, ...]:
        return tuple(piece for piece in range(len(self.options)) if piece not in self.placed)

    @cached_property
    def waiting_furniture(self) -> tuple[int, ...]:
        return tuple(piece for piece in self.waiting if not self.facts.is_ghost(piece))

    @cached_property
    def waiting_ghosts(self) -> tuple[int, ...]:
        return tuple(piece for piece in self.waiting if self.facts.is_ghost(piece))

    @cached_property
    def standing(self) -> Options:
        """The candidates of the placed furniture."""
        return frozenset(min(self.options[p]) for p in self.placed if not self.facts.is_ghost(p))

    @cached_property
    def targets(self) -> Options:
        """The ghosts that must be hidden where they are: the locked and the placed."""
        seats = (min(self.options[piece]) for piece in self.placed if self.facts.is_ghost(piece))
        return frozenset((*range(self.facts.board.locked_ghosts), *seats))

    @cached_property
    def open_lines(self) -> Lines:
        """The lines to those ghosts that the waiting furniture must cut."""
        lines = (line for target in sorted(self.targets) for line in self.facts.lines_to(target))
        return tuple(line for line in lines if self.clear((line,)))

    def clear(self, lines: Lines) -> int:
        return self.facts.clear(lines, self.standing)

    def screens(self, lines: Lines, without: Iterable[int] = ()) -> Screens:
        """What the waiting furniture can do about some lines."""
        pieces = (piece for piece in self.waiting_furniture if piece not in without)
        return self.facts.screens(tuple(self.options[piece] for piece in pieces), lines)

    def hiding(self, piece: int, line: Line) -> Options:
        """The options from which a piece may hide a line by itself."""
        clear, cuts = self.clear((line,)), self.facts.cuts(self.options[piece], (line,))
        return frozenset(each for cut, some in cuts.items() if not clear & ~cut for each in some)

    def sure_rays(self, targets: Options) -> list[KnownRay]:
        """What sight sees of some targets now, along rays that no waiting piece can cut."""
        known_rays = self.facts.known_rays(self.standing, targets) if targets else []
        waiting = [self.options[piece] for piece in self.waiting_furniture]
        return [each for each in known_rays if all(map(each.near.isdisjoint, waiting))]

    def twins(self, piece: int) -> list[int]:
        """A waiting piece, and those that could be swapped with it in all that is known."""
        kind = self.waiting_ghosts if self.facts.is_ghost(piece) else self.waiting_furniture
        return [other for other in kind if self.options[other] == self.options[piece]]

    def places(self, piece: int) -> list[Options]:
        """A piece's options, grouped by the cells that they take."""
        by_cells: dict[int, set[int]] = {}
        for option in sorted(self.options[piece]):
            by_cells.setdefault(self.facts.cells(piece, option), set()).add(option)
        return list(map(frozenset, by_cells.values()))

    def sure_cells(self, piece: int) -> int:
        """The cells that a piece takes whichever option is right, a bit for each."""
        cells = -1 if self.options[piece] else 0
        for option in self.options[piece]:
            cells &= self.facts.cells(piece, option)
        return cells

    def clear_of(self, piece: int, cells: int) -> Options:
        return frozenset(o for o in self.options[piece] if not self.facts.cells(piece, o) & cells)

    def narrowed(self, piece: int, left: Iterable[int]) -> "Position | None":
        """The position after a reason that holds for a piece's twins too. None if it is the same.

        If the twins need all that is left, it makes no difference which of them takes the first.
        """
        left, twins = frozenset(left), self.twins(piece)
        if left == self.options[piece] and len(left) > len(twins):
            return None
        options = tuple(left if p in twins else own for p, own in enumerate(self.options))
        if len(left) < len(twins):
            left = frozenset()
        own = frozenset({min(left)}) if len(left) == len(twins) else left
        return replace(self, options=options).with_options(piece, own)

    def with_options(self, piece: int, left: Options) -> "Position":
        return replace(
            self,
            options=(*self.options[:piece], left, *self.options[piece + 1 :]),
            placed=self.placed | {piece} if len(left) == 1 else self.placed,
            impossible=self.impossible or not left,
        )

    def with_job(self, piece: int, lines: Lines = (), ghost: int | None = None) -> "Position":
        return replace(self, jobs=(*self.jobs, HidingJob(piece, self.options[piece], lines, ghost)))

    def open_to_alike(self, piece: int) -> Options:
        """The options that are left to a piece, or to any that was like it at the start."""
        facts = self.facts
        kind = (p for p in range(len(self.options)) if facts.is_ghost(p) == facts.is_ghost(piece))
        alike = (other for other in kind if facts.options[other] == facts.options[piece])
        return frozenset(option for other in alike for option in self.options[other])

    def assuming(self, piece: int, left: Options) -> "Position":
        """The position if a piece took one of these options, with the others out of its way."""
        position = self.with_options(piece, left)
        cells, waiting = position.sure_cells(piece), position.waiting
        options = (
            position.clear_of(other, cells)
            if other in waiting and self.facts.are_rivals(piece, other)
            else own
            for other, own in enumerate(position.options)
        )
        return replace(position, options=tuple(options))
