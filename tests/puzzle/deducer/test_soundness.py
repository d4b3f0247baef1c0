"""The deducer never rules a solution out. `PVPP_DRAFTS=300` tries that many random drafts."""

import os
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from pvpp_addon.model import CELLS, DOORS, Pose, Shape, Size, Traits, finish
from pvpp_addon.model.pieces import STOCK_SHAPES
from pvpp_addon.puzzle.deducer.explain import deduce
from pvpp_addon.puzzle.deducer.facts import facts_of
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.grid.likeness import likeness_of
from pvpp_addon.puzzle.grid.spots import cells_of, legal_spots, solid_cells
from pvpp_addon.sight.sight import sight_of
from tests.puzzle.drafts import coasters, draft, ghost, on, piece, posed, solved
from tests.puzzle.grid.test_traits import OWN
from tests.puzzle.solver.test_enumeration import CORNER, SMALL_PUZZLES

DRAFTS = int(os.environ.get("PVPP_DRAFTS", "0"))
# Quick ones: with one solution, with two, with none, and with a what-if about a ghost.
SEEDS = range(DRAFTS) or (2, 5, 7, 29)
HOME_MADE = ("crate", "panel", "glass", "left-half", "case", "corner")


def random_draft(seed):
    """Furniture at random, and ghosts where it shelters them. One draft in four is then spoilt.

    Two in three leave the furniture half of the hall, so that the solver can list every solution.
    """
    chance = Random(seed)
    while not (found := _sheltering(chance)):
        pass
    puzzle, sheltered = found
    layout, seats = puzzle.layout, list({seat.pose: seat for seat in sheltered}.values())
    ghosts = chance.sample(seats, min(len(seats), chance.randint(5, 10)))
    free = (*layout.furniture[: chance.randint(1, 3)], *ghosts[: chance.choice((0, 0, 1, 2))])
    if seed % 4 == 3:
        ghosts[-1] = replace(ghosts[-1], size=Size.LARGE)
    if seed % 3:
        used = (cell for each in layout.furniture for cell in cells_of(layout, each))
        room = " ".join(cell.name for cell in (*used, *chance.sample(CELLS, 14)))
        furniture = (*layout.furniture, piece("coasters", pose=Pose((0.0, 0.0, 0.0))))
        shapes = {**layout.shapes, "coasters": Shape(coasters(room))}
        layout = replace(layout, furniture=furniture, shapes=shapes)
    ids = tuple(each.id for each in free)
    return Draft(replace(layout, ghosts=tuple(ghosts)), replace(puzzle.puzzle, free=ids))


def _sheltering(chance):
    doors = " ".join(door.name for door in chance.sample(DOORS, chance.randint(2, 3)))
    shapes = chance.choices((*STOCK_SHAPES, "mirror", *HOME_MADE), k=chance.randint(2, 4))
    if chance.random() < 0.25:
        shapes[1] = shapes[0]
    pieces = [piece(f"{shape}-{number}", shape) for number, shape in enumerate(shapes)]
    puzzle = draft(doors, *pieces, shapes=OWN | {"corner": CORNER})
    own = {
        name: replace(
            shape, traits=Traits(turns=chance.choice((1, 2, 4)), solid=chance.random() < 0.5)
        )
        for name, shape in puzzle.layout.shapes.items()
    }
    empty = puzzle = replace(puzzle, layout=replace(puzzle.layout, shapes=own))
    for each in pieces:
        spot = chance.choice(legal_spots(puzzle.layout, puzzle.puzzle, each))
        puzzle = puzzle.with_locked({each.id: spot.pose})
    cells = (cell for cell in CELLS if cell not in solid_cells(puzzle.layout))
    seats = [ghost(f"{size} {cell.name}", size, on(cell.name)) for cell in cells for size in Size]
    chance.shuffle(seats)
    hidden = _seen(empty, seats) - _seen(puzzle, seats)
    sheltered = [seat for seat in seats if seat.id in hidden]
    return (puzzle, sheltered) if len({seat.pose for seat in sheltered}) >= 4 else None


def _seen(puzzle, ghosts):
    return set().union(*sight_of(puzzle.layout).looks(puzzle.puzzle.doors, ghosts).values())


def swaps(layout, solution):
    """The solution with its like pieces in every order."""
    alike = {}
    for id_ in solution:
        alike.setdefault(likeness_of(layout, layout.piece(id_)), []).append(id_)
    ids = [id_ for group in alike.values() for id_ in group]
    for orders in product(*map(permutations, alike.values())):
        yield dict(zip(ids, (solution[id_] for order in orders for id_ in order), strict=True))


def assert_sound(puzzle, steps=10_000):
    """Returns the explanation and the solutions."""
    facts = finish(facts_of(puzzle.layout, puzzle.puzzle))
    found, solutions = finish(deduce(facts)), solved(puzzle, steps=steps, listed=3000)
    claims = [*found.steps, *filter(None, [found.guess])]
    for solution in solutions.listed:
        orders = swaps(puzzle.layout, solution)
        assert any(all(poses[each.piece] in each.left for each in claims) for poses in orders)
    assert not (found.dead_end and solutions.count)
    if found.deducible:
        assert solutions.count == 1 or not solutions.complete
        assert found.placed.keys() == set(puzzle.puzzle.free)
        assert judge(posed(puzzle, found.placed).layout, puzzle.puzzle).solved
    for solution in solutions.listed[:1]:
        for id_, pose in solution.items():
            assert not finish(deduce(facts, {id_: pose})).dead_end
    assert all("{" not in step.message.text("fr") for step in found.steps)
    return found, solutions


@pytest.mark.parametrize("seed", SEEDS)
def test_random_drafts(seed):
    assert_sound(random_draft(seed))


@pytest.mark.parametrize(
    "name",
    [
        "joint cover",
        "a seam between two cubes",
        "a free mirror",
        "a piece that only covers a mirror",
        "two free mirrors",
        "free ghosts and furniture",
    ],
)
def test_awkward_drafts(name):
    _, solutions = assert_sound(SMALL_PUZZLES[name])
    assert solutions.complete and solutions.count
