"""Am I Hidden? Judging a player's attempt, or the solution that an author recorded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from ...model import Cell, Door, Ghost, Layout, Message, Piece, Puzzle, PuzzleKind, PvppError
from ...rules.placement import problems
from ...rules.problem import Problem
from ...shapes.catalogue import body_of
from ...sight.sight import sight_of
from ...sight.sighting import Sighting
from .spots import (
    barred_cells,
    cells_of,
    free_pieces,
    is_solid,
    quarter_turns,
    rivals,
    spot_of,
    turns_of,
)


class PuzzleRule(StrEnum):
    ON_GRID = "on-grid"
    OWN_CELL = "own-cell"
    CLEAR_OF_DOORS = "clear-of-doors"
    SOLID = "solid"


@dataclass(frozen=True)
class Attempt:
    """A judged attempt. `seen` has each watching door that sees a ghost, with its sightings."""

    unplaced: tuple[str, ...]
    problems: tuple[Problem, ...]
    seen: Mapping[Door, Mapping[str, Sighting]]

    @property
    def solved(self) -> bool:
        return not (self.unplaced or self.problems or self.seen)

    @property
    def messages(self) -> tuple[Message, ...]:
        """What is wrong, the most basic first; or that the puzzle is solved."""
        if self.solved:
            return (Message("Solved! No ghost can be seen"),)
        messages = [problem.message for problem in self.problems]
        if self.unplaced:
            messages.append(Message("Still to be placed: {pieces}", pieces=self.unplaced))
        for ghost in sorted({ghost for seen in self.seen.values() for ghost in seen}):
            doors = tuple(door.name for door, seen in self.seen.items() if ghost in seen)
            messages.append(Message("“{ghost}” is seen from {doors}", ghost=ghost, doors=doors))
        return tuple(messages)


def judge(layout: Layout, puzzle: Puzzle) -> Attempt:
    """Judge the free pieces where `layout` has them."""
    require_puzzle(layout, puzzle)
    looks = sight_of(layout).looks(puzzle.doors, layout.ghosts)
    return Attempt(
        tuple(piece.id for piece in free_pieces(layout, puzzle) if not body_of(layout, piece)),
        puzzle_problems(layout, puzzle),
        {door: seen for door, seen in looks.items() if seen},
    )


def require_puzzle(layout: Layout, puzzle: Puzzle) -> None:
    """Raise `PvppError` for a puzzle with an unknown free piece, no door or no ghost."""
    for piece_id in puzzle.free:
        layout.piece(piece_id)
    if not puzzle.doors:
        raise PvppError(Message("This puzzle has no watching door: mark at least one"))
    if not any(ghost.id in puzzle.free or body_of(layout, ghost) for ghost in layout.ghosts):
        raise PvppError(
            Message("This puzzle has no ghost to hide: put one in the hall, or mark one as free")
        )


def puzzle_problems(layout: Layout, puzzle: Puzzle) -> tuple[Problem, ...]:
    """The rules that the placed free pieces break, and the `locked_problems`."""
    if puzzle.kind is PuzzleKind.FREE_HAND:
        broken = (
            problem
            for problem in problems(layout)
            if any(piece in puzzle.free and layout.piece(piece).pose for piece in problem.pieces)
        )
        plugs = (plugging(layout, puzzle, piece) for piece in free_pieces(layout, puzzle))
        return (*broken, *filter(None, plugs))
    placed = (piece for piece in free_pieces(layout, puzzle) if body_of(layout, piece))
    found = [problem for piece in placed for problem in _grid_problems(layout, puzzle, piece)]
    found += locked_problems(layout, puzzle)
    # Two free pieces on one cell are one problem.
    return tuple({(problem.rule, frozenset(problem.pieces)): problem for problem in found}.values())


def locked_problems(layout: Layout, puzzle: Puzzle) -> tuple[Problem, ...]:
    """What no player can mend in a grid puzzle: a locked ghost on a locked solid piece's cell."""
    locked = [piece for piece in layout.pieces if piece.id not in puzzle.free]
    return tuple(
        _sharing(layout, ghost, piece, min(shared))
        for piece in locked
        if puzzle.kind is PuzzleKind.GRID and is_solid(layout, piece)
        for ghost in locked
        if isinstance(ghost, Ghost)
        and (shared := cells_of(layout, ghost) & cells_of(layout, piece))
    )


def plugging(layout: Layout, puzzle: Puzzle, piece: Piece) -> Problem | None:
    """The problem of free furniture that overlaps a barred cell, seen from above."""
    barred = barred_cells(puzzle)
    if isinstance(piece, Ghost) or piece.id not in puzzle.free or not barred:
        return None
    if not (taken := cells_of(layout, piece) & barred):
        return None
    message = Message(
        "“{piece}” may not stand on {cell}, just before a watching door",
        piece=piece.id,
        cell=min(taken).name,
    )
    return Problem(PuzzleRule.CLEAR_OF_DOORS, (piece.id,), message)


def _grid_problems(layout: Layout, puzzle: Puzzle, piece: Piece) -> Iterator[Problem]:
    spot = spot_of(layout, piece)
    if spot is None:
        yield Problem(PuzzleRule.ON_GRID, (piece.id,), _off_grid(layout, piece))
        return
    if plug := plugging(layout, puzzle, piece.at(spot.pose)):
        yield plug
    for other in rivals(layout, piece):
        others_spot = spot_of(layout, other) if other.id in puzzle.free else None
        if shared := spot.cells & (others_spot.cells if others_spot else cells_of(layout, other)):
            yield _sharing(layout, piece, other, min(shared))


def _off_grid(layout: Layout, piece: Piece) -> Message:
    if isinstance(piece, Ghost):
        return Message("“{piece}” must stand on the floor, at the centre of a cell", piece=piece.id)
    offered = turns_of(layout, piece)
    if piece.pose is None or quarter_turns(piece.pose) < offered:
        return Message("“{piece}” must stand upright on whole cells", piece=piece.id)
    if offered == 1:
        return Message("“{piece}” doesn't turn: turn it back", piece=piece.id)
    return Message("“{piece}” turns only two ways: give it a half turn", piece=piece.id)


def _sharing(layout: Layout, piece: Piece, other: Piece, cell: Cell) -> Problem:
    if type(piece) is type(other):
        message = Message(
            "“{piece}” may not share {cell} with “{other}”",
            piece=piece.id,
            cell=cell.name,
            other=other.id,
        )
        return Problem(PuzzleRule.OWN_CELL, (piece.id, other.id), message)
    solid, ghost = (piece, other) if is_solid(layout, piece) else (other, piece)
    message = Message(
        "“{piece}” is solid: “{ghost}” may not share {cell} with it",
        piece=solid.id,
        ghost=ghost.id,
        cell=cell.name,
    )
    return Problem(PuzzleRule.SOLID, (piece.id, other.id), message)
