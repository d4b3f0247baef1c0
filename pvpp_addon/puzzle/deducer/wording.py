"""The parts that the deducer's sentences are made of, and the values that carry them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from ...model import CELLS, Cell, Message, Piece
from ...model.text.message import Paragraph, all_of, one_of
from ...model.text.phrases import all_doors, any_door, phrase_for
from ..grid.spots import Spot, cell_bits
from .explanation import Reason, Step, Technique
from .facts import Line, Lines, Options
from .position import Position

Listing: TypeAlias = Callable[[Sequence[Message | str]], Message]

MOST_PLACES_NAMED = 4
MOST_RAYS = 4
# A piece's front faces south until it is turned.
_FACING = (Message("south"), Message("east"), Message("north"), Message("west"))


def name(position: Position, piece: int) -> Message:
    return phrase_for(position.facts.board.layout, position.facts.pieces[piece])


def names(position: Position, pieces: Iterable[int]) -> Message:
    return all_of([name(position, piece) for piece in pieces])


def ids(position: Position, pieces: Iterable[int]) -> tuple[str, ...]:
    return tuple(position.facts.pieces[piece].id for piece in pieces)


def cells_in(bits: int) -> tuple[Cell, ...]:
    return tuple(sorted(cell for cell in CELLS if cell_bits([cell]) & bits))


def cells_under(position: Position, piece: int, options: Options) -> tuple[Cell, ...]:
    return tuple(sorted({c for each in options for c in position.facts.spot(piece, each).cells}))


def ghost_at(position: Position, target: int) -> Piece:
    """The locked or placed ghost that a target stands for, with its pose."""
    facts = position.facts
    if target < len(facts.locked_ghosts):
        return facts.locked_ghosts[target]
    ghosts = (piece for piece in sorted(position.placed) if facts.is_ghost(piece))
    piece = next(piece for piece in ghosts if target in position.options[piece])
    return facts.pieces[piece].at(facts.spot(piece, target).pose)


def ghost_name(position: Position, target: int) -> Message:
    return phrase_for(position.facts.board.layout, ghost_at(position, target))


def door_names(position: Position, lines: Iterable[Line]) -> list[str]:
    return [position.facts.board.doors[door].name for door in sorted({each.door for each in lines})]


def jobs(position: Position, lines: Lines, listed: Listing = all_of) -> Message:
    """What is to be hidden: “the small ghost on c3 from door S1 and the large ghost on…”."""
    parts = []
    for target in dict.fromkeys(line.target for line in lines):
        ghost = ghost_name(position, target)
        called = door_names(position, (line for line in lines if line.target == target))
        doors = all_doors(called) if listed is all_of else any_door(called)
        parts.append(Message("{ghost} from {doors}", ghost=ghost, doors=doors))
    return listed(parts)


def need(position: Position, piece: int, line: Line, hiding: Options) -> Message:
    """The job that keeps busy furniture off the options from which it would be `hiding` a line."""
    own = [job for job in position.jobs if job.piece == piece]
    job = next((job for job in own if job.left.isdisjoint(hiding)), own[-1])
    called, targets = name(position, piece), dict.fromkeys(each.target for each in job.lines)
    if line.target in targets:  # Only the doors tell the two jobs apart.
        hidden = jobs(position, job.lines, one_of)
        return Message("{piece} is needed to hide {jobs}", piece=called, jobs=hidden)
    if job.ghost is not None:
        ghosts = name(position, job.ghost)
    elif targets:
        ghosts = one_of([ghost_name(position, target) for target in targets])
    else:
        places = where(position, piece, job.left)
        return Message("{piece} would be on {places}", piece=called, places=places)
    return Message("{piece} is needed for {ghosts}", piece=called, ghosts=ghosts)


def about(position: Position, lines: Lines, why: Message, others: Iterable[int] = ()) -> Reason:
    """A reason that is about some lines of sight to locked or placed ghosts."""
    facts = position.facts
    ghosts = [ghost_at(position, target) for target in dict.fromkeys(line.target for line in lines)]
    clear = ((line, position.clear((line,))) for line in lines[:MOST_RAYS])
    return Reason(
        look=Paragraph(Message("Look at {jobs}", jobs=jobs(position, lines))),
        why=why,
        ghosts=tuple(ghost.id for ghost in ghosts),
        doors=tuple(dict.fromkeys(facts.board.doors[line.door] for line in lines)),
        others=ids(position, others),
        cells=tuple(Cell.under(ghost.pose.location) for ghost in ghosts if ghost.pose),
        rays=tuple(facts.ray(line, beams) for line, beams in clear if beams),
    )


def step(
    technique: Technique, piece: int, before: Position, after: Position, reason: Reason
) -> Reason:
    """A reason with what follows from it for a piece: a step, or a dead end if nothing is left."""
    facts, left = before.facts, after.options[piece]
    conclusion = _conclusion(before, after, piece)
    if after.impossible:
        others = (facts.pieces[piece].id, *reason.others)
        return replace(reason, why=Paragraph(reason.why, conclusion), others=others)
    closed = before.open_to_alike(piece) - after.open_to_alike(piece)
    return Step(
        **vars(replace(reason, why=Paragraph(reason.why))),
        technique=technique,
        piece=facts.pieces[piece].id,
        left=tuple(facts.spot(piece, option).pose for option in sorted(left)),
        ruled_out=tuple(facts.spot(piece, o).pose for o in sorted(before.options[piece] - left)),
        closed=tuple(facts.spot(piece, option).pose for option in sorted(closed)),
        conclusion=Paragraph(conclusion),
    )


def _conclusion(before: Position, after: Position, piece: int) -> Message:
    called, left, count = name(after, piece), after.options[piece], len(after.places(piece))
    if not left:
        return Message("That leaves no place for {piece}", piece=called)
    places = where(after, piece, left)
    if len(left) == 1 and len(before.twins(piece)) > 1:
        return Message(
            "Like pieces can be swapped, so let {piece} take {places}", piece=called, places=places
        )
    if count == 1:
        return Message("So {piece} goes on {places}", piece=called, places=places)
    if count <= MOST_PLACES_NAMED:
        return Message("That leaves {places} for {piece}", piece=called, places=places)
    if count == len(before.places(piece)):
        return Message("That rules out some ways to turn {piece}", piece=called)
    return Message("That leaves {count} places for {piece}", count=count, piece=called)


def where(position: Position, piece: int, options: Options) -> Message:
    """Some options: “c3 (facing south) or d4-d5”. The turns are told unless all are meant."""
    facts = position.facts
    every = position.with_options(piece, facts.options[piece]).places(piece)
    places = []
    for place in (place for place in every if place & options):
        spots = [facts.spot(piece, option) for option in sorted(place & options)]
        places.append(place_name(spots, is_any_turn=place <= options))
    if len(places) > MOST_PLACES_NAMED + 2:
        return Message("{count} different places", count=len(places))
    return one_of(places)


def place_name(spots: Sequence[Spot], *, is_any_turn: bool) -> Message | str:
    cells = "-".join(cell.name for cell in sorted(spots[0].cells))
    if is_any_turn:
        return cells
    sides = one_of([_FACING[spot.turns] for spot in spots])
    return Message("{cells} (facing {sides})", cells=cells, sides=sides)
