"""Beams from an eye to a ghost. While one is clear, sight is sure to see that ghost.

A beam is thick enough to hold the smallest patch that sight promises to find. The beams to one
ghost are spread evenly over its picture, so the clear ones also tell how much of it shows.
"""

from functools import cache, lru_cache
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...model import Bools, Door, Floats, Keyhole, Mesh, Point, Size, int_range
from ...model.arrays import as_point
from ...shapes.catalogue import shape_set
from ...sight.hull import hull_of
from ...sight.opening import opening_of
from ..grid.voxels import HIGH, LOW
from .voxel_stacks import BEAM_RADIUS, SLOTS, BeamSteps, VoxelStacks

# A set of beams to one ghost from one door, a bit for each.
Beams: TypeAlias = NDArray[np.uint64]
BEAMS = 64

# Further off, a beam would be less than 0.001 rad across.
LONGEST = BEAM_RADIUS / 0.0005
_KEYHOLE_MARGIN = 0.003
_GOLDEN = (5**0.5 - 1) / 2


class Fan:
    """The beams from one door to one ghost, and which of them furniture may touch."""

    def __init__(self, keyhole: Keyhole, door: Door, ends: Floats) -> None:
        self._eye = keyhole.eye(door)
        # A beam must stay above the floor, and where there are voxels.
        in_voxels = ((ends > LOW + BEAM_RADIUS) & (ends < HIGH - BEAM_RADIUS)).all(axis=1)
        self._usable = passes_keyhole(keyhole, door, ends) & in_voxels
        self._ends = ends[self._usable]
        self._touched: WeakKeyDictionary[VoxelStacks, Beams] = WeakKeyDictionary()
        self.beams = pack(self._usable)

    def touched(self, furniture: list[VoxelStacks]) -> list[Beams]:
        """For each shape, the beams that it may touch from each of its slots."""
        if new := [stacks for stacks in furniture if stacks not in self._touched]:
            self._touched.update(zip(new, self.traced(new)[:, 0], strict=True))
        return [self._touched[stacks] for stacks in furniture]

    def traced(self, furniture: list[VoxelStacks], copies: int = 1) -> Beams:
        """By shape, copy and slot. Each copy of the fan is a cell further east than the last."""
        touched = np.zeros((len(furniture), copies, SLOTS, BEAMS), dtype=np.bool_)
        if self.beams:
            steps = BeamSteps(self._eye[None], self._ends)
            for own, stacks in zip(touched, furniture, strict=True):
                own[..., self._usable] = stacks.touched(steps, copies)
        return pack(touched)

    def middle_ray(self, beams: int) -> tuple[Point, Point]:
        """The eye, and the end of the one that is most in the middle of some beams."""
        chosen = np.unpackbits(np.array([beams], dtype=np.uint64).view(np.uint8)).astype(np.bool_)
        ends = self._ends[chosen[self._usable]]
        middle = ends[np.square(ends - ends.mean(axis=0)).sum(axis=1).round(9).argmin()]
        return as_point(self._eye), as_point(middle)


@lru_cache(maxsize=4096)
def fan_to(stock: str, door: Door, size: Size, location: Point) -> Fan:
    shapes = shape_set(stock)
    points = _front_points(shapes.ghosts[size])
    return Fan(shapes.keyhole, door, facing(shapes.keyhole.eye(door), location, points))


def facing(eye: Floats, location: Point, points: Floats) -> Floats:
    """Hall points (n, 3), from rows of offsets from a location: across, towards the eye, up."""
    x, y = eye[0] - location[0], eye[1] - location[1]
    x, y = np.array([x, y]) / (np.sqrt(x * x + y * y) or 1.0)
    across, towards, up = points
    offsets = np.stack([towards * x - across * y, towards * y + across * x, up], axis=1)
    ends: Floats = offsets + np.array(location)
    return ends


def passes_keyhole(keyhole: Keyhole, door: Door, ends: Floats) -> Bools:
    """Whether the whole of the beam to each point passes the keyhole, and is not too long."""
    x, y, z = keyhole.axes(door) @ (ends - keyhole.eye(door)).T
    near = (z > 2 * keyhole.plate_distance) & (x * x + y * y + z * z < LONGEST**2)
    z = np.where(near, z, 1.0)
    right, up = _KEYHOLE_MARGIN * np.array([[-1, -1, 1, 1], [-1, 1, -1, 1]])[:, :, None]
    rays = np.array([x / z + right, y / z + up, np.ones((4, len(z)))]).reshape(3, -1)
    passes: Bools = near & opening_of(keyhole).holds(rays).reshape(4, -1).all(axis=0)
    return passes


def pack(flags: Bools) -> Beams:
    """Flags packed into bits along the last axis, which has one for each beam."""
    return np.packbits(flags, axis=-1).view(np.uint64)[..., 0]


def count(beams: Beams) -> NDArray[np.int16]:
    """How many beams each set holds."""
    pairs = beams - (beams >> np.uint64(1) & np.uint64(0x5555555555555555))
    nibbles = np.uint64(0x3333333333333333)
    fours = (pairs & nibbles) + (pairs >> np.uint64(2) & nibbles)
    eights = fours + (fours >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    total: Beams = eights * np.uint64(0x0101010101010101) >> np.uint64(56)
    return total.astype(np.int16)


@cache
def _front_points(ghost: Mesh) -> Floats:
    """Points on the near side of a ghost, for `facing`: a beam's width under its skin."""
    hull = hull_of(ghost)
    depth = 1.2 * BEAM_RADIUS
    heights = np.linspace(2 * depth, ghost.vertices[:, 2].max() - 2 * depth, 256)
    x, y, z = hull.normals.T[:, :, None]
    slopes = np.maximum(np.sqrt(x * x + y * y), 1e-9)
    radii = ((hull.offsets[:, None] - depth - z * heights) / slopes).min(axis=0)
    radii = np.maximum(radii, 0.0).round(4)

    areas = np.cumsum(radii)
    order = int_range(BEAMS) + 0.5
    ring = areas.searchsorted(order / BEAMS * areas[-1])
    across = 2 * (order * _GOLDEN % 1) - 1
    points = [across * radii[ring], np.sqrt(1 - across * across) * radii[ring], heights[ring]]
    # Rounded, so that the last bits of a library's arithmetic never reach a generated puzzle.
    return np.array(points).round(5)
