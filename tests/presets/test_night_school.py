"""The second pack: each puzzle is fair, needs no guess, and suits its level and its chapter."""

import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import finish
from pvpp_addon.puzzle.analysis.fairness import fairness
from pvpp_addon.puzzle.analysis.level import level_of
from pvpp_addon.puzzle.deducer.explain import explain
from pvpp_addon.puzzle.deducer.explanation import Technique
from pvpp_addon.puzzle.grid.attempt import judge
from pvpp_addon.puzzle.solver.solutions import FIRST_STEPS, Limits, solve

PACK = presets.packs()[1]
CHAPTERS = {path: title for title, own in PACK.by_chapter(PACK.puzzles) for path in own}
TAUGHT = {str(technique.label).title(): technique for technique in Technique}
CLOSING = ("Putting It Together", "Final Exams")


@pytest.mark.parametrize("path", PACK.puzzles, ids=lambda path: path.stem)
def test_it_is_fair_and_reasoned_out_as_its_level_and_chapter_say(path):
    layout, puzzle = (document := read(path)).layout, document.puzzle
    assert judge(layout, puzzle).solved
    first_go = Limits(FIRST_STEPS)
    assert finish(fairness(layout, puzzle, finish(solve(layout, puzzle, first_go)), first_go)).fair

    explanation = finish(explain(layout, puzzle))
    assert explanation.deducible
    assert judge(layout.with_poses(explanation.placed), puzzle).solved
    assert level_of(explanation) == puzzle.level
    if CHAPTERS[path] in CLOSING:
        assert len(explanation.techniques) >= 3
    else:  # It needs this technique, and none that comes later.
        assert explanation.techniques[-1] is TAUGHT[CHAPTERS[path]]
