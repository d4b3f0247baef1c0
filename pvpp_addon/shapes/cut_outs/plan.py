"""A pattern for each triangle of a shape, as fine as the budget allows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ...model import Bools, Floats, Ints, Shape
from .mask import mask_of
from .outlines import crossings, outlines
from .pattern import Pattern, pattern_of, sampled

#: In cells: how far a cut may lie from the alpha's edge, unless the budget coarsens it.
FINEST_RESOLUTION = 0.01
#: The most triangles that cutting adds to one shape.
MOST_ADDED_TRIANGLES = 30_000

_STEPS_TO_RESOLUTION = 4
_COARSER = 2**0.5
_SIZES_TO_AN_OCTAVE = 3  # Leaves of nearly one size share a grid, and so a pattern.
# These bound the time and the memory. A pattern's fixed cost is counted as so many samples.
_MOST_SAMPLES, _SAMPLES_FOR_A_PATTERN, _MOST_CROSSINGS = 6e6, 2500, 200_000
_MOST_STEPS, _MOST_SEGMENTS = 1300, 5000  # In one pattern.
_FARTHEST_UV = 1e6

# A material's slot, the steps of a grid, and a triangle's six UV coordinates.
_Key: TypeAlias = tuple[float, ...]
Cuts: TypeAlias = list[tuple[Pattern, Ints]]


@dataclass(frozen=True, eq=False)
class CutPlan:
    """Whether each triangle hides if left whole, and each pattern with the triangles it is for."""

    hides: Bools
    cuts: Cuts
    resolution: float


def plan_of(shape: Shape, automatic: Bools) -> CutPlan:
    """The plan for the `automatic` triangles of an all-triangle shape. The others hide."""
    mesh, look = shape.mesh, shape.appearance
    uvs = np.zeros((len(automatic), 3, 2))
    if len(look.uvs):
        uvs[:] = np.nan_to_num(look.uvs).clip(-_FARTHEST_UV, _FARTHEST_UV).reshape(-1, 3, 2)
    cover = np.ones(len(automatic))
    for slot, material in enumerate(look.materials):
        own = automatic & (look.slots == slot)
        cover[own] = mask_of(material).cover(uvs[own].min(axis=1), uvs[own].max(axis=1))

    mixed = np.flatnonzero((cover > 0) & (cover < 1))
    corners = mesh.vertices[mesh.triangles[mixed]]
    lengths = np.linalg.norm(corners - corners[:, [1, 2, 0]], axis=2).max(axis=1)
    resolution = FINEST_RESOLUTION
    while True:
        large = lengths > resolution
        steps = _steps(lengths[large] * _STEPS_TO_RESOLUTION / resolution)
        cuts = _cuts(shape, uvs, mixed[large], steps)
        if cuts is not None:
            return CutPlan(cover >= 0.5, cuts, resolution)
        resolution *= _COARSER


def _steps(least: Floats) -> Floats:
    sizes = np.ceil(np.log2(least) * _SIZES_TO_AN_OCTAVE) / _SIZES_TO_AN_OCTAVE
    steps: Floats = np.ceil((2**sizes).round(6))
    return steps


def _cuts(shape: Shape, uvs: Floats, triangles: Ints, steps: Floats) -> Cuts | None:
    """The patterns for some triangles, or None if they are over the budget."""
    look = shape.appearance
    keys = np.column_stack([look.slots[triangles], steps, uvs[triangles].reshape(-1, 6)])
    users: dict[_Key, list[int]] = defaultdict(list)
    for key, triangle in zip(keys.tolist(), triangles.tolist(), strict=True):
        users[tuple(key)].append(triangle)
    samples = sum(key[1] ** 2 / 2 + _SAMPLES_FOR_A_PATTERN for key in users)
    if samples > _MOST_SAMPLES or (steps > _MOST_STEPS).any():
        return None

    cuts: Cuts = []
    added = crossed = 0
    for (slot, size, *_), alike in sorted(users.items()):
        hides = sampled(mask_of(look.materials[int(slot)]), uvs[alike[0]], int(size))
        changes = crossings(hides)
        crossed += len(changes)
        if crossed > _MOST_CROSSINGS:
            return None
        segments = outlines(changes)
        if len(segments) > _MOST_SEGMENTS:
            return None
        pattern = pattern_of(hides, segments)
        added += (len(pattern.triangles) - 1) * len(alike)
        if added > MOST_ADDED_TRIANGLES:
            return None
        cuts.append((pattern, np.array(alike, dtype=np.intp)))
    return cuts
