"""Flat, one-sided shapes and lettering in the x-y plane, facing up. Higher layers lie on top."""

import math

import numpy as np

from ..model import Floats, Shape
from .kit import Profile, Span, arc, circle, join, rectangle

LAYER = 0.001

# Strokes in a box that is 1 high and about 0.7 wide, centred on x = 0.
_GLYPHS: dict[str, list[Profile]] = {
    "1": [[(-0.2, 0.76), (0.06, 1)], [(0.06, 1.05), (0.06, -0.05)]],
    "2": [[*arc((0, 0.72), 0.28, 170, -38, 9), (-0.26, 0.02)], [(-0.32, 0), (0.33, 0)]],
    "3": [arc((-0.02, 0.76), 0.24, 160, -100, 10), arc((-0.02, 0.27), 0.28, 100, -160, 10)],
    "4": [[(0.15, 1.02), (-0.31, 0.28), (0.37, 0.28)], [(0.17, 1.05), (0.17, -0.05)]],
    "5": [[(0.28, 1), (-0.18, 1), (-0.22, 0.5)], arc((-0.02, 0.31), 0.32, 132, -150, 11)],
    "6": [arc((0, 0.3), 0.3, 0, 360, 16), [(-0.25, 0.46), (0.12, 1.04)]],
    "a": [arc((0, 0.33), 0.31, 0, 360, 16), [(0.32, 0.7), (0.32, -0.05)]],
    "b": [arc((0, 0.33), 0.31, 0, 360, 16), [(-0.32, 1.05), (-0.32, -0.05)]],
    "c": [arc((0.03, 0.33), 0.32, 42, 318, 12)],
    "d": [arc((0, 0.33), 0.31, 0, 360, 16), [(0.32, 1.05), (0.32, -0.05)]],
    "e": [arc((0, 0.33), 0.32, -8, 320, 14), [(-0.3, 0.35), (0.34, 0.35)]],
    "f": [[*arc((0.17, 0.79), 0.21, 60, 180, 5), (-0.04, -0.05)], [(-0.26, 0.6), (0.26, 0.6)]],
    "S": [[*arc((0, 0.75), 0.25, 25, 250, 9), *arc((0, 0.25), 0.26, 70, -160, 9)]],
    "W": [
        [(-0.46, 1.05), (-0.24, -0.03)],
        [(-0.24, -0.03), (0, 0.8)],
        [(0, 0.8), (0.24, -0.03)],
        [(0.24, -0.03), (0.46, 1.05)],
    ],
    "N": [[(-0.3, -0.05), (-0.3, 1.05)], [(-0.3, 1), (0.3, 0)], [(0.3, -0.05), (0.3, 1.05)]],
    "E": [[(0.29, 1), (-0.24, 1), (-0.24, 0), (0.29, 0)], [(-0.24, 0.52), (0.22, 0.52)]],
}


def patch(outline: Profile, layer: float, paint: str) -> Shape:
    """One flat face, from an anticlockwise outline."""
    points = [(x, y, layer * LAYER) for x, y in outline]
    return Shape.painted(points, [range(len(points))], [paint])


def panel(x: Span, y: Span, layer: float, paint: str, chamfer: float = 0.0) -> Shape:
    return patch(rectangle(x, y, chamfer), layer, paint)


def disc(centre: Span, radius: float, layer: float, paint: str, squash: float = 1.0) -> Shape:
    return patch(circle(centre, radius, 20, squash), layer, paint)


def arch(x: float, half: float, y: Span, layer: float, paint: str, squash: float = 1.0) -> Shape:
    bottom, top = y
    head = arc((x, top - half * squash), half, 0, 180, 14, squash)
    return patch([(x - half, bottom), (x + half, bottom), *head], layer, paint)


def star(centre: Span, radius: float, layer: float, paint: str) -> Shape:
    tips, dips = circle(centre, radius, 4), arc(centre, radius / 3, 45, 315, 3)
    return patch([point for pair in zip(tips, dips, strict=True) for point in pair], layer, paint)


def ribbon(path: Profile, width: float) -> list[Span]:
    """The anticlockwise outline of a line of some width."""
    points = np.array(path, dtype=np.float64)
    steps = np.diff(points, axis=0)
    lefts = steps[:, ::-1] * (-1, 1) / np.linalg.norm(steps, axis=1, keepdims=True)
    before, after = np.vstack([lefts[:1], lefts]), np.vstack([lefts, lefts[-1:]])
    mitres = width / 2 * (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    return [(x, y) for x, y in np.vstack([points - mitres, (points + mitres)[::-1]]).tolist()]


def subdivided(outline: Floats, longest: float) -> Floats:
    """The same outline with more corners along its long edges."""
    edges = zip(outline, np.roll(outline, -1, axis=0), strict=True)
    return np.vstack(
        [np.linspace(a, b, 1 + int(math.dist(a, b) / longest), endpoint=False) for a, b in edges]
    )


def line(path: Profile, width: float, layer: float, paint: str) -> Shape:
    points = [(x, y, layer * LAYER) for x, y in ribbon(path, width)]
    last = len(points) - 1
    faces = [(i, i + 1, last - i - 1, last - i) for i in range(len(path) - 1)]
    return Shape.painted(points, faces, [paint] * len(faces))


def lettering(text: str, centre: Span, height: float, layer: float, paint: str) -> Shape:
    """The name of a door, a column or a row, drawn in strokes."""
    strokes = []
    for place, letter in enumerate(text):
        x = centre[0] + (place - (len(text) - 1) / 2) * height * 0.98
        for stroke in _GLYPHS[letter]:
            path = [(x + u * height, centre[1] + (v - 0.5) * height) for u, v in stroke]
            strokes.append(line(path, 0.17 * height, layer, paint))
    return join(*strokes)
