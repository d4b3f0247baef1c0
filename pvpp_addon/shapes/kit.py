"""A small modelling kit. Every solid that it makes is closed, painted and faces outward."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..model import Floats, Mesh, Point, Pose, Shape
from .paints import GLASS

Span: TypeAlias = tuple[float, float]
Profile: TypeAlias = Sequence[tuple[float, float]]

FRONT, BACK, UP = (0, -1, 0), (0, 1, 0), (0, 0, 1)
LEFT, RIGHT = (-1, 0, 0), (1, 0, 0)


def arc(
    centre: Span, radius: float, start: float, end: float, steps: int, squash: float = 1.0
) -> list[tuple[float, float]]:
    """Points from one angle to another, in degrees, with both ends."""
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    x, y = centre
    return [(x + radius * math.cos(a), y + squash * radius * math.sin(a)) for a in angles]


def circle(centre: Span, radius: float, sides: int, squash: float = 1.0) -> list[Span]:
    return arc(centre, radius, 0, 360, sides, squash)[:-1]


def rectangle(x: Span, y: Span, chamfer: float = 0.0) -> list[Span]:
    """A rectangle's outline, anticlockwise, with its corners cut off by `chamfer`."""
    (west, east), (south, north), cut = sorted(x), sorted(y), chamfer
    corners = [
        *((west, south + cut), (west + cut, south), (east - cut, south), (east, south + cut)),
        *((east, north - cut), (east - cut, north), (west + cut, north), (west, north - cut)),
    ]
    return corners if chamfer else corners[::2]


def loft(rings: Iterable[ArrayLike], paint: str) -> Shape:
    """The solid through rings of equally many points. The first or last may be a single tip."""
    loops = [np.array(ring, dtype=np.float64).reshape(-1, 3) for ring in rings]
    count = max(map(len, loops))
    starts = np.cumsum([0, *map(len, loops)]).tolist()
    rows = [
        [s + i % len(loop) for i in range(count)] for s, loop in zip(starts, loops, strict=False)
    ]
    corners = [
        (low[i - 1], low[i], high[i], high[i - 1])
        for low, high in pairwise(rows)
        for i in range(count)
    ]
    distinct = (tuple(dict.fromkeys(face)) for face in (*corners, rows[0][::-1], rows[-1]))
    faces = [face for face in distinct if len(face) > 2]
    solid = Shape.painted(np.vstack(loops), faces, [paint] * len(faces))
    return solid if volume(solid.mesh) > 0 else inside_out(solid)


def prism(profile: Profile, axis: str, span: Span, paint: str) -> Shape:
    """A profile, given in the two other coordinates in order, extruded along "x", "y" or "z"."""
    return loft(
        (np.insert(np.array(profile, float), "xyz".index(axis), at, 1) for at in span), paint
    )


def box(x: Span, y: Span, z: Span, paint: str) -> Shape:
    return prism(rectangle(x, y), "z", z, paint)


def slab(x: Span, y: Span, z: Span, ease: float, paint: str) -> Shape:
    """A box whose corners and top edges are bevelled by `ease`."""
    (west, east), (south, north), (bottom, top) = x, y, z
    rim = rectangle(x, y, 1.5 * ease)
    face = rectangle((west + ease, east - ease), (south + ease, north - ease), ease)
    layers = ((rim, bottom), (rim, top - ease), (face, top))
    return loft(([(*point, level) for point in ring] for ring, level in layers), paint)


def lathe(profile: Profile, paint: str, sides: int = 8, at: Span = (0, 0)) -> Shape:
    """The solid made by turning pairs of radius and height about a vertical line."""
    rings = ([(*p, z) for p in (circle(at, r, sides) if r else [at])] for r, z in profile)
    return loft(rings, paint)


def rod(start: Point, end: Point, radius: float, paint: str, sides: int = 6) -> Shape:
    along = np.subtract(end, start) / math.dist(start, end)
    across = np.cross(along, np.eye(3)[np.abs(along).argmin()])
    across /= np.linalg.norm(across)
    ring = np.array(circle((0, 0), radius, sides)) @ np.array([across, np.cross(along, across)])
    return loft((ring + start, ring + end), paint)


def inlaid(solid: Shape, facing: Point, *borders: tuple[float, str]) -> Shape:
    """The solid with nested panels (margin, paint) on its largest side towards `facing`."""
    vertices, faces, paints = list(solid.mesh.vertices), list(solid.mesh.faces), list(solid.paints)
    areas = np.array([_area_vector(solid.mesh.vertices[list(face)]) for face in faces])
    towards = areas @ facing
    index = int((towards * (towards > 0.9 * np.linalg.norm(areas, axis=1))).argmax())
    for width, paint in borders:
        outer = faces[index]
        corners = np.array([vertices[corner] for corner in outer])
        inner = tuple(range(len(vertices), len(vertices) + len(outer)))
        vertices += list(_inset(corners, width))
        faces += [(outer[i - 1], outer[i], inner[i], inner[i - 1]) for i in range(len(outer))]
        paints += [paints[index]] * len(outer)
        faces[index], paints[index] = inner, paint
    return Shape.painted(vertices, faces, paints)


def join(*parts: Shape) -> Shape:
    """One shape of all the parts. A face painted "glass" is a mirror."""
    starts = np.cumsum([0, *(len(part.mesh.vertices) for part in parts)]).tolist()
    faces = [
        [start + corner for corner in face]
        for start, part in zip(starts, parts, strict=False)
        for face in part.mesh.faces
    ]
    paints = [paint for part in parts for paint in part.paints]
    glass = [index for index, paint in enumerate(paints) if paint == GLASS]
    return Shape.painted(np.vstack([part.mesh.vertices for part in parts]), faces, paints, glass)


def moved(shape: Shape, location: Point, rotation: Point = (0, 0, 0)) -> Shape:
    return _with_vertices(shape, Pose(location, rotation).to_hall(shape.mesh.vertices))


def paired(*parts: Shape, axis: str = "x") -> Shape:
    """The parts and their mirror image."""
    half = join(*parts)
    signs = [-1 if name == axis else 1 for name in "xyz"]
    return join(half, _with_vertices(half, half.mesh.vertices * signs, flip=True))


def inside_out(shape: Shape) -> Shape:
    return _with_vertices(shape, shape.mesh.vertices, flip=True)


def rounded(shape: Shape, decimals: int) -> Shape:
    """The shape without its last digits, in which the sines of two machines may differ."""
    return _with_vertices(shape, shape.mesh.vertices.round(decimals))


def volume(solid: Mesh) -> float:
    """The signed volume: negative when the solid is inside out."""
    return float(np.linalg.det(solid.vertices[solid.triangles]).sum() / 6)


def _with_vertices(shape: Shape, vertices: Floats, flip: bool = False) -> Shape:
    faces = [face[::-1] for face in shape.mesh.faces] if flip else shape.mesh.faces
    return Shape.painted(vertices, faces, shape.paints, shape.mesh.mirror_faces)


def _area_vector(corners: Floats) -> Floats:
    vector: Floats = np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0) / 2
    return vector


def _inset(corners: Floats, width: float) -> Floats:
    after = np.cross(_area_vector(corners), np.roll(corners, -1, axis=0) - corners)
    after /= np.linalg.norm(after, axis=1, keepdims=True)
    before = np.roll(after, 1, axis=0)
    mitres = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    inset: Floats = corners + width * mitres
    return inset
