from dataclasses import replace
from datetime import date
from functools import cache
from itertools import islice
from random import Random

import pytest

from pvpp_addon.model import Furniture, finish
from pvpp_addon.model.text.message import PvppError
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.generator import STOCK, daily, generate
from pvpp_addon.puzzle.generator.kit import studied
from pvpp_addon.puzzle.generator.proposal import draft_of
from pvpp_addon.puzzle.generator.proposer import Proposer
from pvpp_addon.puzzle.generator.recipes import RECIPES
from pvpp_addon.puzzle.generator.rivals import likeliest_rivals
from pvpp_addon.puzzle.grid.attempt import judge, puzzle_problems
from pvpp_addon.puzzle.grid.spots import cell_names
from tests.puzzle.kits import HOME_MADE, block, glass, kit

# Seeds that happen to be quick. A change to the generator changes these; a new Blender must not.
PINNED = {
    (1, 2): "Vanity after Hours, W6 E3, *mirror d5, blue-small-1 f6, blue-large-1 a6",
    (2, 3): (
        "A Muffled Chord on Tiptoe, S5 W3 W6, piano b5b6 90°, desk c1c2 270°, armchair c5, "
        "table d2, *orange-small-1 a6, *orange-small-2 c6"
    ),
    (3, 1): (
        "A Telltale Glint out of Season, S4 W6 N4 E3, *mirror b4, *piano d5d6 90°, "
        "trolley c5 270°, *orange-small-1 d6, blue-medium-1 d5, blue-small-1 a6"
    ),
    (4, 2): (
        "Silent Sonata in the Storm, S6 W5 N6, *piano e1e2 270°, *desk b4b5 90°, *armchair f3 90°, "
        "blue-small-1 b5, blue-small-2 f6, blue-medium-1 e2, blue-small-3 e1, blue-medium-2 f3"
    ),
}
SLABS = replace(HOME_MADE, furniture=tuple(Furniture(f"slab-{n}", "slab") for n in range(20)))


@cache
def generated(level, seed, kit=STOCK):
    return finish(generate(level, seed, kit))


def in_brief(document):
    """The title, the doors, then each piece with its cells and turn. A star marks a free one."""
    layout, puzzle = document.layout, document.puzzle
    pieces = (
        f"{'*' * (piece.id in puzzle.free)}{piece.id} {''.join(cell_names(layout, piece))}"
        + (f" {piece.pose.rotation[2]:g}°" if piece.pose.rotation[2] else "")
        for piece in layout.pieces
    )
    return ", ".join((document.title, " ".join(door.name for door in puzzle.doors), *pieces))


@pytest.mark.quick
@pytest.mark.parametrize(("level", "seed"), PINNED)
def test_a_seed_gives_the_same_puzzle_on_every_blender(level, seed):
    assert in_brief(generated(level, seed)) == PINNED[level, seed]


@pytest.mark.parametrize("asked", [*PINNED, (1, -7), (1, 2**53), (2, 0, HOME_MADE)])
def test_a_generated_puzzle_is_fair_deducible_and_of_its_level(asked):
    layout, puzzle, level = generated(*asked).layout, generated(*asked).puzzle, asked[0]
    report = finish(review(layout, puzzle))
    assert report.fairness.fair and report.explanation.deducible
    assert report.level == puzzle.level == level
    assert judge(layout, puzzle).solved
    assert set(report.idle_pieces).isdisjoint([*puzzle.free, *(g.id for g in layout.ghosts)])
    assert not report.idle_doors


def test_own_shapes_keep_their_look_and_traits_and_unused_ones_stay_out():
    layout = generated(2, 0, HOME_MADE).layout
    assert layout.shapes == {each.shape: HOME_MADE.shapes[each.shape] for each in layout.furniture}


def test_a_kit_that_differs_only_in_its_names_gets_its_own_back():
    shapes = {
        key: replace(shape, traits=replace(shape.traits, name="Other"))
        for key, shape in HOME_MADE.shapes.items()
    }
    layout = finish(generate(1, 0, kit(**shapes))).layout
    assert {shape.traits.name for shape in layout.shapes.values()} == {"Other"}


@pytest.mark.parametrize(
    ("useless", "level", "cause"),
    [
        (kit(), 1, "There is no furniture"),
        (kit(bust=block(0.9, 0.9, 1)), 4, "Too few pieces can hide a ghost: 1, and level 4 takes"),
        (kit(bust=block(0.9, 0.9, 0.2)), 1, "Bust is too low"),
        (kit(bust=block(0.04, 0.04, 2)), 1, "Bust is too thin"),
        (kit(bust=glass(block(0.9, 0.9, 1))), 1, "Bust is all glass"),
        (kit(bust=block(7, 0.9, 1)), 1, "Bust is too big"),
    ],
)
def test_a_useless_kit_is_told_why_before_any_search(useless, level, cause):
    reports = []
    with pytest.raises(PvppError, match=cause):
        finish(generate(level, 0, useless), reports.append)
    assert all(str(report.doing) == "Studying the furniture" for report in reports)


def test_the_puzzle_of_the_day_is_seeded_by_the_date_and_its_level_follows_the_week():
    monday = finish(daily.puzzle_of(date(2027, 2, 1)))
    assert monday == replace(generated(1, 20270201), title="Puzzle of the Day")
    assert [daily.level_on(date(2027, 2, day)) for day in range(1, 8)] == [1, 2, 2, 3, 2, 3, 4]


def test_work_that_was_dropped_leaves_no_trace_on_the_next():
    dropped, reports = generate(2, 0), []
    for _ in range(50):
        next(dropped)
    dropped.close()
    assert finish(generate(1, 2), reports.append) == generated(1, 2)
    fractions = [report.fraction for report in reports]
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] <= fractions[-1] < 1


def test_there_are_four_levels():
    with pytest.raises(PvppError, match="no level 5"):
        finish(generate(5, 0))


def test_a_large_kit_of_like_pieces_gives_a_fair_puzzle():
    made = finish(generate(1, 0, SLABS))
    assert finish(review(made.layout, made.puzzle)).fairness.fair


def placement(layout):
    """Where each shape and each size of ghost stands, whichever piece it is."""
    ghosts = {(ghost.size, ghost.pose) for ghost in layout.ghosts}
    return ghosts | {(piece.shape, piece.pose) for piece in layout.furniture}


@pytest.mark.parametrize("furniture", [SLABS, STOCK])
def test_a_rival_that_shows_a_clue_to_be_needed_is_legal_and_is_another_placement(furniture):
    table, rivals = finish(studied(furniture, 4, Random(0))), 0
    for recipe in RECIPES[4]:
        proposer = Proposer(table, recipe, Random(0))
        for proposal in islice(filter(None, (proposer.first() for _ in range(200))), 3):
            own = draft_of(table, recipe, proposal)
            for rival in likeliest_rivals(table, recipe, proposal):
                layout, rivals = draft_of(table, recipe, rival).layout, rivals + 1
                assert not puzzle_problems(layout, own.puzzle)
                assert placement(layout) != placement(own.layout)
    assert rivals > 100
