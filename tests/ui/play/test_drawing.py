"""The parts of drawing tiles that need no window: icons, dice and fitting text."""

from itertools import combinations

import numpy as np
import pytest

from pvpp_addon.ui.play.drawing.fitting import LINE_HEIGHT, fitted
from pvpp_addon.ui.play.drawing.icon_figures import FIGURES
from pvpp_addon.ui.play.icons import Icon
from pvpp_addon.ui.play.tiles import DieFace


def measure(line, size):
    return 0.5 * size * len(line)


def test_every_icon_is_bold_within_its_square_and_unlike_the_others():
    inked = {icon: FIGURES[icon].sampled(36, 1.2) < 0 for icon in Icon}
    for icon, pixels in inked.items():
        assert pixels.mean() > 0.08 and pixels.sum() == pixels[2:-2, 2:-2].sum(), icon
    for a, b in combinations(Icon, 2):
        assert np.mean(inked[a] != inked[b]) > 0.03, (a, b)


def test_a_die_shows_its_number():
    assert [len(set(DieFace(number).pips)) for number in range(1, 7)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "text", ["", "Pass", "Reprendre le coup", "W" * 300, "a\n" * 99, "é " * 999]
)
@pytest.mark.parametrize(("width", "height"), [(700, 48), (80, 40), (60, 9), (3, 30)])
def test_no_text_overflows(text, width, height):
    fit = fitted(text, width, height, 18, measure)
    assert all(measure(line, fit.size) <= width for line in fit.lines)
    assert len(fit.lines) * fit.size * LINE_HEIGHT <= height + 1e-3


def test_text_is_wrapped_then_shrunk_and_only_then_cut():
    assert fitted("Take Back", 50, 50, 18, measure).size == 18
    shrunk = fitted("Reprendre", 60, 50, 18, measure)
    assert shrunk.lines == ["Reprendre"] and 12 < shrunk.size < 18
    assert fitted("Reprendre", 30, 50, 18, measure).lines == ["Repr…"]
