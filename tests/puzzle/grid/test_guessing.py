"""The turns and solidity that are guessed for a model."""

import math

import pytest

from pvpp_addon.model import Mesh, Traits
from pvpp_addon.puzzle.grid.guessing import guessed_traits
from tests.puzzle.drafts import SHAPES, joined
from tests.sight.scenes import box, screen

CRATE = SHAPES["crate"]
SOUTH, NORTH, WEST, EAST, BOTTOM, TOP = range(6)


def without(*faces):
    return Mesh(CRATE.vertices, [face for n, face in enumerate(CRATE.faces) if n not in faces])


def drum(sides):
    angles = [math.tau * n / sides for n in range(sides)]
    corners = [(0.46 * math.cos(a), 0.43 * math.sin(a), z) for a in angles for z in (0, 1)]
    walls = [
        (2 * n, (2 * n + 2) % (2 * sides), (2 * n + 3) % (2 * sides), 2 * n + 1)
        for n in range(sides)
    ]
    return Mesh(corners, [*walls, range(1, 2 * sides, 2)])


LEGS = [box((x, y, 0), (x + 0.1, y + 0.1, 0.6)) for x in (-0.45, 0.35) for y in (-0.45, 0.35)]
MODELS = {
    "a block": (CRATE, 1, True),
    "a block with no bottom": (without(BOTTOM), 1, True),
    "a nearly round drum with a stalk": (
        joined(drum(13), box((0.1, 0, 1), (0.2, 0.1, 1.1))),
        1,
        True,
    ),
    "overlapping parts, one of them twice": (
        joined(CRATE, CRATE, box((-0.2, -0.2, 0.1), (0.2, 0.2, 1.4))),
        1,
        True,
    ),
    "a block with a crack": (
        joined(
            without(SOUTH), screen(-0.45, -0.45, -0.03, top=1.3), screen(-0.45, 0.03, 0.45, top=1.3)
        ),
        1,
        True,
    ),
    "a sealed glass case": (Mesh(CRATE.vertices, CRATE.faces, clear_faces=range(6)), 1, True),
    "a block with a glass front": (
        Mesh(CRATE.vertices, CRATE.faces, clear_faces=[SOUTH, NORTH]),
        2,
        True,
    ),
    "a block with a mirror": (Mesh(CRATE.vertices, CRATE.faces, [SOUTH]), 4, True),
    "a long block": (box((-0.9, -0.4, 0), (0.9, 0.4, 1)), 2, True),
    "a square block just over one cell": (box((-0.52, -0.49, 0), (0.52, 0.49, 1)), 2, True),
    "steps": (
        joined(box((-0.45, -0.45, 0), (0.45, 0.45, 0.5)), box((-0.45, 0, 0), (0.45, 0.45, 1.2))),
        4,
        True,
    ),
    "a block with a thin wing": (
        joined(box((-0.95, -0.45, 0), (-0.05, 0.45, 1)), box((-0.05, -0.03, 0), (0.95, 0.03, 1))),
        4,
        True,
    ),
    "a table": (joined(*LEGS, box((-0.45, -0.45, 0.6), (0.45, 0.45, 0.7))), 1, False),
    "a shell": (without(BOTTOM, SOUTH), 4, False),
    "a tunnel": (without(SOUTH, NORTH), 2, False),
    "a thin screen": (box((-0.45, -0.03, 0), (0.45, 0.03, 1.3)), 2, False),
    "a rug": (box((-0.5, -0.5, 0), (0.5, 0.5, 0.01)), 1, False),
    "larger than the hall": (box((0, 0, 0), (7, 1, 1)), 4, False),
    "no faces": (Mesh([], []), 4, False),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_guess(name):
    mesh, turns, solid = MODELS[name]
    assert guessed_traits(mesh) == Traits(turns=turns, solid=solid)
