"""What pages and plans say of a designer's own shapes."""

from dataclasses import replace

import numpy as np

from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.model import DOORS, Furniture, Mesh, Puzzle, PuzzleKind, Shape, Traits
from pvpp_addon.model.progress import finish
from pvpp_addon.present.marks import WHITE, Stroke, Text
from pvpp_addon.present.own_shapes import trait_rules
from pvpp_addon.present.page.pages import booklet_of
from pvpp_addon.present.page.pictures import PortraitOf
from pvpp_addon.present.plan import FloorPlan, flat
from pvpp_addon.puzzle.grid.spots import is_solid
from tests.formats.looks import CORNERS, FACES, TRAITS, hall, window
from tests.present.test_page import page, source, words

ROUND = Traits("Pumpkin", TRAITS.credit, turns=1)
HALL = hall(a=window(), b=window(1, ROUND), c=window(2, Traits(credit="<i>{Ann}</i>")))
PUZZLE = replace(HALL, puzzle=Puzzle(DOORS[:1], free=("a", "b")))
CREDITS = "Vitrail <b>, Pumpkin: Zoé & co, CC BY 4.0 c: <i>{Ann}</i>"


def test_pages_and_booklets_print_each_credit_once_as_text(tmp_path):
    booklet = finish(booklet_of(write_pack(tmp_path, [PUZZLE, PUZZLE]), "en", with_solutions=False))
    for each in (page(HALL, DOORS[:1]), page(PUZZLE), booklet):
        assert CREDITS in words(each)
        assert words(each).count("Zoé") == 1
        assert "<i>" not in source(each)


def test_a_shape_is_credited_once_and_only_if_it_is_shown():
    layout = replace(HALL.layout, furniture=(Furniture("one", "c"), Furniture("two", "c")))
    said = words(page(replace(HALL, layout=layout), DOORS[:1]))
    assert "one: <i>{Ann}</i>" in said
    assert "two" not in said
    assert "Zoé" not in said


def test_a_card_names_its_pieces_and_gives_their_rules():
    said = words(page(PUZZLE))
    for line in (
        "Pieces to place Vitrail <b> 1.00 high",
        "No ghost shares a cell with: Vitrail <b> Other furniture may stand over a ghost",
        "You can't turn Pumpkin. You can only turn Vitrail <b> to face south or east.",
        "hide nothing: Vitrail <b>, Pumpkin, c",
        "also seen if it shows in the mirror",
    ):
        assert line in said
    free_hand = replace(PUZZLE, puzzle=replace(PUZZLE.puzzle, kind=PuzzleKind.FREE_HAND))
    assert "shares a cell" not in words(page(free_hand))


def test_the_rules_let_furniture_stand_over_a_ghost_only_if_some_may():
    def rules(*furniture):
        return [str(each) for each in trait_rules(replace(HALL.layout, furniture=furniture), ())]

    solid = next(each for each in HALL.layout.furniture if is_solid(HALL.layout, each))
    assert rules(solid) == ["No ghost shares a cell with: Vitrail <b>"]
    assert rules(Furniture("desk", "desk"))[0].startswith("Furniture may stand over a ghost")


def test_every_picture_of_a_card_has_the_whole_shapes():
    pictures = page(PUZZLE).pictures
    assert sum(isinstance(picture, PortraitOf) for picture in pictures) == 3
    assert all(picture.layout.shapes == HALL.layout.shapes for picture in pictures)


def test_long_names_are_cut_and_kept_apart_on_the_plan():
    shape = Shape(Mesh(CORNERS, FACES), traits=Traits("Pumpkin " * 9))
    marks = FloorPlan(hall(a=shape, b=shape).layout).marks()
    first, second = (mark for mark in marks if isinstance(mark, Text) and "Pumpkin" in mark.text)
    assert first.text == "Pumpkin Pumpkin Pum…"
    assert abs(first.centre[1] - second.centre[1]) > first.size


def test_the_plan_outlines_a_piece_that_is_mostly_clear():
    def outlines(faces, clear):
        marks = FloorPlan(hall(a=Shape(Mesh(CORNERS, faces, clear_faces=clear))).layout).marks()
        return [mark.points for mark in marks if isinstance(mark, Stroke) and mark.colour == WHITE]

    assert outlines(FACES, [1]) == []
    (wedge,), (pane,) = outlines(FACES, [0, 1]), outlines(FACES[:1], [0])
    corners = flat([(0.1, 2.5), (0.5, 2.8), (0.9, 2.5)])
    assert np.allclose(np.unique(wedge, axis=0), corners)
    assert np.allclose(np.unique(pane, axis=0), corners[::2])
