"""The full proof of every puzzle that comes with the add-on."""

import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.analysis.hint import hint
from pvpp_addon.puzzle.analysis.review import review
from pvpp_addon.puzzle.deducer.explain import explain
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.grid.spots import unsolved
from pvpp_addon.puzzle.solver.solutions import FIRST_STEPS, Limits, solve

NEEDS_A_GUESS = read(presets.puzzles().folder / "59-full-house.pvpp").layout


@pytest.fixture(scope="module", params=presets.puzzles().puzzles, ids=lambda path: path.stem)
def preset(request):
    document = read(request.param)
    return Draft(document.layout, document.puzzle)


def test_it_is_fair_and_every_piece_and_door_makes_a_difference(preset):
    report = finish(review(preset.layout, preset.puzzle, Limits(FIRST_STEPS)))
    assert report.fairness.fair, report.fairness
    assert report.idle_pieces == report.idle_doors == ()


def test_reasoning_leads_to_its_solution(preset):
    explanation = finish(explain(preset.layout, preset.puzzle))
    assert explanation.deducible is (preset.layout != NEEDS_A_GUESS)
    assert judge(preset.layout.with_poses(explanation.placed), preset.puzzle).solved


def test_no_free_furniture_can_be_spared_wherever_the_rest_stand(preset):
    for piece in preset.layout.furniture:
        if piece.id in preset.puzzle.free:
            rest = preset.without_piece(piece.id)
            solutions = finish(solve(rest.layout, rest.puzzle, Limits(enough=1)))
            assert (solutions.count, solutions.complete) == (0, True), piece.id


def test_hints_solve_it_in_one_step_for_each_piece(preset):
    layout = unsolved(preset.layout, preset.puzzle)
    for _ in preset.puzzle.free:
        step = finish(hint(layout, preset.puzzle, preset.layout))
        layout = layout.with_poses({step.piece: step.pose})
    assert finish(hint(layout, preset.puzzle, preset.layout)).piece is None
