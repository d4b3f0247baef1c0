"""The puzzles that come with the add-on. tests/presets holds the slower proof that each is fair."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.model.hall import DOORS, WIDTH
from pvpp_addon.model.pieces import STOCK_SHAPES, Ghost, Size
from pvpp_addon.model.progress import finish
from pvpp_addon.model.puzzle import LEVELS
from pvpp_addon.puzzle.generator.proof import hinges_on_mirror
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.grid.spots import cells_of, free_pieces
from pvpp_addon.puzzle.solver.board import Board
from pvpp_addon.puzzle.solver.solutions import solve
from pvpp_addon.rules.placement import problems
from pvpp_addon.sight.sight import sight_of

PACK = presets.puzzles()
PUZZLES = {path.stem: read(path) for path in PACK.puzzles}
LESSONS = 5


def seen(layout, doors):
    looks = sight_of(layout).looks(doors, layout.ghosts)
    return {(door, ghost, how.via) for door in doors for ghost, how in looks[door].items()}


@pytest.mark.parametrize("name", PUZZLES)
def test_each_has_one_solution_which_it_stores_and_its_share_code_keeps(name):
    layout, puzzle = PUZZLES[name].layout, PUZZLES[name].puzzle
    solutions, key = finish(solve(layout, puzzle)), Board(layout, puzzle).key
    assert solutions.is_unique
    assert key(solutions.listed[0]) == key({id_: layout.piece(id_).pose for id_ in puzzle.free})
    assert not problems(layout)

    copy = share_code.decode(share_code.encode(PUZZLES[name]))
    assert copy == PUZZLES[name]
    assert judge(copy.layout, copy.puzzle).solved
    assert seen(copy.layout, DOORS[::5]) == seen(layout, DOORS[::5])


def test_the_stored_levels_rise():
    levels = [each.puzzle.level for each in PUZZLES.values()]
    assert levels == sorted(levels)
    assert all(levels.count(level) >= 15 for level in LEVELS)


def test_the_pack_is_credited_complete_and_titled():
    assert (PACK.title, PACK.author, PACK.licence) == (
        "Nights at the Hotel",
        "The pvpp project",
        "CC0-1.0",
    )
    assert set(PACK.puzzles) == set(PACK.folder.glob("*.pvpp"))
    assert len({each.title for each in PUZZLES.values()} - {""}) == len(PUZZLES)


def test_the_first_five_are_lessons_with_one_piece_to_place():
    lessons = [each.puzzle for each in PUZZLES.values()][:LESSONS]
    assert len({lesson.note for lesson in lessons} - {""}) == LESSONS
    assert all(len(lesson.free) == 1 for lesson in lessons)


def test_no_ghost_is_simply_out_of_view():
    for name, each in PUZZLES.items():
        in_view = seen(replace(each.layout, furniture=()), each.puzzle.doors)
        assert len({ghost for _, ghost, _ in in_view}) == len(each.layout.ghosts), name


def plans(document):
    """What is where, in each of the eight ways to turn or mirror the hall.

    The way that a piece faces is left out, so two that differ only in that count as the same.
    """
    layout = document.layout
    marks = [("door", door.threshold) for door in document.puzzle.doors]
    marks += [(name_of(piece), piece.pose.location) for piece in layout.pieces]
    centred = [(kind, x - WIDTH / 2, y - WIDTH / 2) for kind, (x, y, _) in marks]
    return frozenset(
        frozenset((kind, *(east * x, north * y)[::order]) for kind, x, y in centred)
        for east, north, order in product((1, -1), repeat=3)
    )


def name_of(piece):
    return piece.size if isinstance(piece, Ghost) else piece.shape


def test_no_two_are_the_same_up_to_turning_or_mirroring():
    assert len(set(map(plans, PUZZLES.values()))) == len(PUZZLES)


def test_the_second_pack_is_complete_new_and_teaches_at_each_chapters_start():
    pack = presets.packs()[1]
    puzzles = [read(path) for path in pack.puzzles]
    both = [*PUZZLES.values(), *puzzles]
    assert len(puzzles) >= 60 and set(pack.puzzles) == set(pack.folder.glob("*.pvpp"))
    assert (pack.author, pack.licence) == (PACK.author, PACK.licence)
    assert len({each.title for each in both} - {""}) == len(set(map(plans, both))) == len(both)
    noted = [number for number, each in enumerate(puzzles) if each.puzzle.note]
    assert set(noted) >= {chapter.start for chapter in pack.chapters} != set()


def test_every_shape_and_size_has_its_turn_as_a_free_piece():
    free = (piece for each in PUZZLES.values() for piece in free_pieces(each.layout, each.puzzle))
    turns = Counter(map(name_of, free))
    assert all(turns[kind] >= 4 for kind in (*STOCK_SHAPES, *Size)), turns


def has_a_ghost_in_a_cavity(document):
    layout = document.layout
    hollow = (piece for piece in layout.furniture if piece.shape != "mirror")
    cells = {cell for piece in hollow for cell in cells_of(layout, piece)}
    return any(cells & cells_of(layout, ghost) for ghost in layout.ghosts)


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_has_puzzles_that_hinge_on_a_cavity_and_on_the_mirror(level):
    some = [each for each in PUZZLES.values() if each.puzzle.level == level]
    assert any(map(has_a_ghost_in_a_cavity, some))
    assert any(finish(hinges_on_mirror(each)) for each in some)
