"""A puzzle as the page's script gets it. Its rules and its solutions are only lists.

Pieces go by number, the free ones first, and spots by their place in a piece's list.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import product

import numpy as np

from ...formats.packs.solved import fingerprint
from ...model import CELLS, Cell, Door, Floats, Ghost, Layout, Mesh, Piece, Pose, Quote, name_of
from ...model.text.message import Paragraph
from ...model.text.names import given_names
from ...model.text.phrases import phrase_for
from ...puzzle.deducer.explanation import Reason, Step
from ...puzzle.grid.likeness import likeness_of
from ...puzzle.grid.spots import (
    GHOST_SPOTS,
    Spot,
    all_spots,
    barred_cells,
    cells_of,
    distinct_spots,
    free_pieces,
    rivals,
    turns_of,
)
from ...shapes.catalogue import body_of, mesh_of, shape_set
from ...sight.field_of_view import field_of
from ..keyhole_window import keyhole_window
from ..page.card import level_of, rules_of, task_of, title_of
from .answer import Answer
from .cargo import Cargo, Record
from .models import lobby_of, model_of


def puzzle_record(cargo: Cargo, answer: Answer) -> Record:
    document = answer.document
    layout, puzzle = document.layout, document.required_puzzle
    free = free_pieces(layout, puzzle)
    pieces = (*free, *(piece for piece in layout.pieces if body_of(layout, piece)))
    doors = tuple(dict.fromkeys(puzzle.doors))
    numbers = {piece.id: number for number, piece in enumerate(pieces)}
    places = {p.id: {spot.pose: n for n, spot in enumerate(spots_for(layout, p))} for p in free}
    likenesses = [likeness_of(layout, piece) for piece in pieces]
    names, things = given_names(layout), list(_ghosts_and_glass(layout, pieces))

    def piece_record(number: int, piece: Piece) -> Record:
        is_ghost = isinstance(piece, Ghost)
        spots_key = likenesses[number], piece.pose
        return {
            "name": names.get(piece.id) or name_of(layout, piece),
            "phrase": phrase_for(layout, piece),
            "isGhost": is_ghost,
            "model": model_of(cargo, layout, piece),
            "spots": cargo.row("spotLists", spots_key, partial(_spot_records, layout, piece)),
            "likeness": likenesses.index(likenesses[number]),
            "rivals": [numbers[other.id] for other in rivals(layout, piece) if other.id in numbers],
            "barred": _cells(() if is_ghost or piece.pose else barred_cells(puzzle)),
        }

    def reason_record(reason: Reason) -> Record:
        return {
            "look": reason.look,
            "why": Paragraph(reason.why),
            "cells": _cells(reason.cells),
            "rays": [np.round(each.ray, 3) for each in reason.rays],
            **(step_record(reason) if isinstance(reason, Step) else {}),
        }

    def step_record(step: Step) -> Record:
        return {
            "piece": numbers[step.piece],
            "left": [places[step.piece][pose] for pose in step.left],
            "closed": [places[step.piece][pose] for pose in step.closed],
            "conclusion": step.conclusion,
        }

    return {
        "key": fingerprint(document),
        "title": title_of(document),
        "author": document.author,
        "level": level_of(puzzle),
        "note": Quote(puzzle.note) if puzzle.note else None,
        "task": task_of(puzzle),
        "rules": list(rules_of(layout, puzzle, free)),
        "lobby": lobby_of(cargo, layout),
        "doors": [_door_record(layout, door, things) for door in doors],
        "pieces": [piece_record(*each) for each in enumerate(pieces)],
        "free": len(free),
        "solutions": [[places[p.id][poses[p.id]] for p in free] for poses in answer.solutions],
        "steps": [reason_record(step) for step in answer.steps],
        "refutations": [
            {
                "piece": numbers[each.piece],
                "spot": places[each.piece][each.pose],
                "reasons": [reason_record(reason) for reason in each.reasons],
            }
            for each in answer.refutations
        ],
    }


def spots_for(layout: Layout, piece: Piece) -> tuple[Spot, ...]:
    """Each way that a waiting piece could stand in an empty hall. A locked one has its own."""
    if piece.pose:
        return (Spot(piece.pose, cells_of(layout, piece), Cell.under(piece.pose.location)),)
    if isinstance(piece, Ghost):
        return GHOST_SPOTS
    offered = turns_of(layout, piece)
    return tuple(spot for spot in all_spots(mesh_of(layout, piece)) if spot.turns < offered)


def _spot_records(layout: Layout, piece: Piece) -> list[Record]:
    spots = spots_for(layout, piece)
    distinct = spots if isinstance(piece, Ghost) else distinct_spots(mesh_of(layout, piece))
    turns = 1 + max((spot.turns for spot in distinct), default=0)
    numbers = {(spot.corner, spot.turns): number for number, spot in enumerate(spots)}
    return [
        {
            "matrix": _matrix(spot.pose),
            "cells": _cells(spot.cells),
            "turn": spot.turns,
            "same": numbers[spot.corner, spot.turns % turns],
        }
        for spot in spots
    ]


def _door_record(layout: Layout, door: Door, things: list[Floats]) -> Record:
    stock = shape_set(layout.shape_set)
    field = field_of(stock, door)
    return {
        "name": door.name,
        "eye": stock.keyhole.eye(door),
        "threshold": door.threshold,
        "inward": door.side.inward,
        "window": keyhole_window(stock.keyhole, door, things).ravel(),
        "field": np.round(field.certain, 3),
        "fringe": np.round(field.possible, 3),
    }


def _ghosts_and_glass(layout: Layout, pieces: Iterable[Piece]) -> Iterator[Floats]:
    """A box round each thing in which a ghost may be seen, wherever it may come to stand."""
    for piece in pieces:
        mesh = mesh_of(layout, piece)
        if isinstance(piece, Ghost) or (mesh.mirror_faces and not layout.covered_mirror):
            yield from (spot.pose.to_hall(_box(mesh)) for spot in spots_for(layout, piece))


@lru_cache(maxsize=16)
def _box(mesh: Mesh) -> Floats:
    """The eight corners of a box round a mesh's glass, or else round all of it."""
    points = mesh.vertices[mesh.triangles[mesh.glass].ravel() if mesh.mirror_faces else ...]
    return np.array(list(product(*zip(points.min(axis=0), points.max(axis=0), strict=True))))


def _matrix(pose: Pose) -> Floats:
    """Column after column, as WebGL takes it."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = pose.matrix, pose.location
    return matrix.T.ravel()


def _cells(cells: Iterable[Cell]) -> list[int]:
    return sorted(map(CELLS.index, cells))
