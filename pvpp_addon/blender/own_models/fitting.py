"""The size and the place that a model gets when it becomes furniture."""

import math
from dataclasses import replace

import numpy as np
from bpy.types import Object

from ...geometry.body import HALL_BOUNDS, Body
from ...model import HEIGHT, Layout, Mesh, Pose
from ...puzzle.grid.spots import snap
from ...rules.placement import each_problem
from ...shapes.catalogue import mesh_of
from ..pieces.transforms import place, pose_of, split

# In cells: the room left round a fitted model, so that neighbours don't touch.
_MARGIN = 0.1
_SNUG = 0.02
_MOST_SPILL = 0.12
_SLACK = 1e-3
_SCALE_STEP = 1e-5  # A scale is read to this step.


def fit(obj: Object, root: Object, mesh: Mesh, cells: int) -> None:
    """Scale a piece until its longer side on the floor fits the cells, or it nears the ceiling."""
    standing, points = pose_of(obj, root), mesh.vertices[mesh.used_vertices]
    width, depth, height = np.ptp(points, axis=0).tolist()
    excess = max(max(width, depth) / (cells - _MARGIN), height / (HEIGHT - _MARGIN))
    if excess == 0:
        return
    shorter = min(width, depth) / excess
    if 0 < (spill := shorter / (max(round(shorter), 1) - _SNUG) - 1) < _MOST_SPILL:
        excess *= 1 + spill  # A little smaller, it takes a row of cells less.
    scale = float(np.abs(split(standing.stretch)[1]).max())
    factor = max(math.floor(scale / excess / _SCALE_STEP + 0.01), 1) * _SCALE_STEP / scale
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    pose = standing.pose.shifted(*(standing.pose.matrix @ middle * (1 - factor)))
    place(obj, root, pose.rounded(), standing.stretch * factor, parked=False)


def stands_in_hall(layout: Layout, piece_id: str) -> bool:
    """Whether a piece is wholly in the hall, or would be once stood on the floor."""
    piece = layout.piece(piece_id)
    if piece.pose is None:
        return False
    bounds = Body(mesh_of(layout, piece), piece.pose).bounds
    low, high = bounds - (0, 0, bounds[0, 2])
    return bool((low > HALL_BOUNDS[0] - _SLACK).all() and (high < HALL_BOUNDS[1] + _SLACK).all())


def standing_pose(layout: Layout, piece_id: str, *, on_cells: bool) -> Pose | None:
    """A piece's pose on the floor, or on the fewest cells. One on other furniture stays there."""
    piece = layout.piece(piece_id)
    if piece.pose is None:
        return None
    if on_cells:
        return snap(layout, piece, piece.pose)
    bottom = float(Body(mesh_of(layout, piece), piece.pose).bounds[0, 2])
    if abs(bottom) < _SLACK or (bottom > 0 and _is_supported(layout, piece_id)):
        return piece.pose
    return piece.pose.shifted(z=-bottom).rounded()


def _is_supported(layout: Layout, piece_id: str) -> bool:
    found = each_problem(replace(layout, ghosts=()))
    return not any(piece_id in each.pieces for each in found)
