"""The furniture that the generator may use, and why some of it can't hide a ghost."""

from collections.abc import Sequence
from random import Random

import numpy as np

from ...model import Furniture, Layout, Message, PvppError, Side, Size, Work, name_of
from ...model.pieces import STOCK_SHAPES
from ...model.text.message import Paragraph
from ...shapes.catalogue import mesh_of, shape_set
from ..grid.spots import all_spots
from .cover_table import CoverTable, cover_table
from .recipes import RECIPES

STOCK = Layout(tuple(Furniture(shape, shape) for shape in STOCK_SHAPES))
# Each piece costs time and memory to study, and a puzzle has room for fewer than this.
_MOST_STUDIED = 8


def studied(kit: Layout, level: int, rng: Random) -> Work[CoverTable]:
    """The table of a kit's furniture. It refuses a kit of which too little can hide a ghost."""
    if not kit.furniture:
        raise PvppError(Message("There is no furniture to make a puzzle with"))
    faults = {piece: _plain_fault(kit, piece) for piece in kit.furniture}
    pieces = [piece for piece, fault in faults.items() if not fault]
    causes = [fault for fault in faults.values() if fault]
    _require_enough(len(pieces), level, causes)
    if len(pieces) > _MOST_STUDIED:
        pieces = rng.sample(pieces, _MOST_STUDIED)
    table = yield from cover_table(Layout(tuple(pieces), (), kit.shapes, kit.shape_set))
    for piece in (each for number, each in enumerate(pieces) if number not in table.screens):
        causes.append(Message("{piece} is too thin or too open", piece=name_of(kit, piece)))
    _require_enough(len(table.screens), level, causes)
    return table


def _plain_fault(kit: Layout, piece: Furniture) -> Message | None:
    """Why a piece is of no use, if that shows without tracing a beam."""
    mesh, name, stock = mesh_of(kit, piece), name_of(kit, piece), shape_set(kit.shape_set)
    if not all_spots(mesh):
        return Message("{piece} is too big for the hall", piece=name)
    if len(mesh.clear_faces) == len(mesh.faces):
        return Message("{piece} is all glass", piece=name)
    eye = stock.keyhole.eye(Side.SOUTH.doors[0])[2]
    ghost = stock.ghosts[Size.SMALL].vertices[:, 2].max()
    if np.ptp(mesh.vertices[mesh.used_vertices, 2]) < min(eye, ghost):
        return Message("{piece} is too low", piece=name)
    return None


def _require_enough(count: int, level: int, causes: Sequence[Message]) -> None:
    fewest = min(recipe.furniture for recipe in RECIPES[level])
    if count < fewest:
        lack = Message(
            "Too few pieces can hide a ghost: {count}, and level {level} takes {fewest}",
            count=count,
            level=level,
            fewest=fewest,
        )
        raise PvppError(Paragraph(lack, *causes[:_MOST_STUDIED]))
