"""Files that between them use every key, and strategies that make up documents."""

import copy
import json
from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.games.bonus.moves import Hide, MoveFurniture, Pass, Roll
from pvpp_addon.model.document import Document
from pvpp_addon.model.game import Game, Placement, Player
from pvpp_addon.model.hall import CELLS, DOORS, Side
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import STOCK_SHAPES, Colour, Furniture, Ghost, Size, ghosts_of
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import LEVELS, Puzzle, PuzzleKind
from pvpp_addon.model.shape import Shape

HEADER = {"format": "pvpp", "version": 1}
PUZZLE = {
    **HEADER,
    "$schema": "pvpp.schema.json",
    "title": "Derrière le piano, l’œil",
    "author": "Zoé",
    "shape_set": "hotel-1",
    "shapes": {
        "screen": {
            "vertices": [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]],
            "faces": [[0, 1, 2, 3]],
            "mirror_faces": [0],
            "paints": {"brass": [0]},
        }
    },
    "furniture": [
        {"id": "piano", "shape": "piano", "location": [2.5, 2, 0], "rotation": [0, 0, 90]},
        {"id": "paravent", "shape": "screen", "cell": "a6"},
        {"id": "desk", "shape": "desk"},
    ],
    "ghosts": [
        {"id": "red-small-1", "colour": "red", "size": "small", "location": [2.5, 3, 0]},
        {"id": "boo", "colour": "blue", "size": "large", "cell": "e2", "rotation": [0, 0, 30]},
    ],
    "puzzle": {
        "kind": "free-hand",
        "doors": ["S3", "W2"],
        "free": ["piano"],
        "level": 2,
        "note": "!",
    },
}
GAME = {
    **HEADER,
    "covered_mirror": True,
    "furniture": [{"id": "table", "shape": "table", "cell": "b2"}],
    "game": {
        "rules": "bonus",
        "seed": 7,
        "coach": True,
        "players": [
            {"colour": "red", "side": "S", "lenient": 0.25},
            {"colour": "blue", "side": "N", "bot": "easy"},
        ],
        "moves": [
            {"player": "red", "move": "table", "location": [3, 3, 0], "rotation": [0, 0, 45]},
            {"player": "blue", "pass": True},
            {"player": "red", "hide": [{"ghost": "red-large-1", "location": [3, 4, 0]}]},
            {
                "player": "blue",
                "hide": [
                    {"ghost": "blue-small-1", "cell": "a1", "rotation": [0, 0, 10]},
                    {"ghost": "blue-medium-1", "location": [5, 2, 0]},
                ],
            },
            {
                "player": "red",
                "roll": 3,
                "caught": ["red-large-1"],
                "settled": [{"id": "table", "location": [3, 3, 0], "rotation": [0, 0, 45]}],
            },
        ],
    },
}


def load(content: dict[str, Any]) -> Document:
    return parse(json.dumps({**HEADER, **content}))


def changed(content: Any, steps: tuple, value: Any) -> Any:
    """A copy of `content` with another value at one place."""
    content = parent = copy.deepcopy(content)
    for step in steps[:-1]:
        parent = parent[step]
    parent[steps[-1]] = value
    return content


def places(content: Any, steps: tuple = ()):
    """The steps to every value inside `content`, with that value."""
    if isinstance(content, dict | list):
        for step, value in content.items() if isinstance(content, dict) else enumerate(content):
            yield (*steps, step), value
            yield from places(value, (*steps, step))


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12)
names = texts.map(str.strip).filter(bool)
numbers = st.floats(-1e6, 1e6) | st.integers(-70000, 70000).map(lambda n: n / 10**4)
points = st.tuples(numbers, numbers, numbers)
grid_poses = st.builds(
    lambda cell, turn: Pose(cell.centre, (0.0, 0.0, 90.0 * turn)),
    st.sampled_from(CELLS),
    st.integers(-1, 4),
)
poses = grid_poses | st.builds(Pose, points, points)
upright_poses = grid_poses | st.builds(Pose, points, st.tuples(st.just(0), st.just(0), numbers))
colours = st.sampled_from(Colour)
_GHOST_IDS = [ghost.id for colour in Colour for ghost in ghosts_of(colour)]
_ids = names | st.sampled_from([*STOCK_SHAPES, "piano-2", *_GHOST_IDS])


@st.composite
def meshes(draw) -> Mesh:
    vertices = draw(st.lists(points, min_size=3, max_size=5))
    corners = st.lists(st.integers(0, len(vertices) - 1), min_size=3, max_size=5)
    faces = draw(st.lists(corners, min_size=1, max_size=3))
    paints = st.just(()) | st.lists(names, min_size=len(faces), max_size=len(faces))
    return Shape.painted(
        vertices, faces, draw(paints), draw(st.sets(st.integers(0, len(faces) - 1)))
    )


@st.composite
def layouts(draw, own_shapes: bool = True) -> Layout:
    shapes = draw(st.dictionaries(_ids, meshes(), max_size=2)) if own_shapes else {}
    ids = draw(st.lists(_ids, unique=True, max_size=6))
    split = draw(st.integers(0, len(ids)))
    shape, size = st.sampled_from([*STOCK_SHAPES, *shapes]), st.sampled_from(Size)
    return Layout(
        tuple(Furniture(name, draw(shape), draw(st.none() | poses)) for name in ids[:split]),
        tuple(
            Ghost(name, draw(colours), draw(size), draw(st.none() | upright_poses))
            for name in ids[split:]
        ),
        shapes,
        covered_mirror=draw(st.booleans()),
    )


@st.composite
def halls(draw, own_shapes: bool = True) -> Document:
    return Document(draw(layouts(own_shapes)), title=draw(texts), author=draw(texts))


@st.composite
def puzzles(draw, own_shapes: bool = True) -> Document:
    hall = draw(halls(own_shapes))
    ids = draw(st.permutations([piece.id for piece in hall.layout.pieces]))
    puzzle = Puzzle(
        doors=tuple(draw(st.lists(st.sampled_from(DOORS), unique=True, max_size=4))),
        free=tuple(ids[: draw(st.integers(0, len(ids)))]),
        kind=draw(st.sampled_from(PuzzleKind)),
        level=draw(st.sampled_from((None, *LEVELS))),
        note=draw(texts),
    )
    return replace(hall, puzzle=puzzle)


@st.composite
def games(draw) -> Document:
    """Well formed, but hardly ever legal."""
    hall = draw(halls())
    ids = st.sampled_from([*(piece.id for piece in hall.layout.pieces), *_GHOST_IDS])
    placement = st.builds(Placement, ids, poses)
    placements = st.lists(placement, max_size=2).map(tuple)
    caught = st.none() | st.lists(ids, max_size=2).map(tuple)
    move = st.one_of(
        st.builds(MoveFurniture, colours, placement, st.none() | placements),
        st.builds(Pass, colours),
        st.builds(Hide, colours, placements),
        st.builds(Roll, colours, st.integers(1, 6), caught, st.none() | placements),
    )
    seats = zip(draw(st.permutations(Colour)), draw(st.permutations(Side)), strict=True)
    bots = st.sampled_from([None, "random", "strong"])
    players = tuple(Player(*seat, draw(bots), draw(st.floats(0, 1))) for seat in seats)
    game = Game(
        "bonus",
        players[: draw(st.integers(2, 4))],
        tuple(draw(st.lists(move, max_size=4))),
        seed=draw(st.integers(-(2**64), 2**64)),
        coach=draw(st.booleans()),
        house_rules=draw(st.frozensets(st.just("tie_break"))),
    )
    return replace(hall, game=game)


documents = halls() | puzzles() | games()
