"""Slow answers never hold up a drag. The clock and the timers here are the test's own."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pvpp_addon.model import time_slices
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.design import background
from pvpp_addon.ui.modes.design.background import Background


class Window:
    def __init__(self):
        self.now, self.timers, self.steps = 0.0, [], []

    def ask(self, answers, question, steps, seconds):
        def work():
            for _ in range(steps):
                self.now += seconds
                self.steps.append(question)
                yield
            return question.upper()

        return answers.answer(question, work)

    def rest(self):
        while self.timers:
            if self.timers[0]() is None:
                self.timers.pop()


@pytest.fixture
def window(monkeypatch):
    window = Window()
    timers = SimpleNamespace(
        register=lambda timer, first_interval: window.timers.append(timer),
        unregister=window.timers.remove,
        is_registered=window.timers.__contains__,
    )
    app = SimpleNamespace(background=False, timers=timers)
    monkeypatch.setattr(background, "bpy", SimpleNamespace(app=app))
    monkeypatch.setattr("pvpp_addon.ui.core.session.bpy", SimpleNamespace(app=app))
    monkeypatch.setattr(session, "timers", set())
    monkeypatch.setattr(time_slices, "monotonic", lambda: window.now)
    return window


def test_quick_answers_come_at_once_and_are_worked_out_once(window):
    answers = Background()
    assert [window.ask(answers, question, 1, 0.02) for question in "aab"] == ["A", "A", "B"]
    assert window.steps == ["a", "b"] and not window.timers


def test_after_a_slow_answer_nothing_is_worked_out_until_the_piece_rests(window):
    answers = Background()
    assert [window.ask(answers, question, 3, 1.0) for question in "abcd"] == [None] * 4
    assert window.steps == ["a"]
    window.rest()
    assert window.ask(answers, "d", 3, 1.0) == "D" and window.steps == [*"addd"]

    assert window.ask(answers, "e", 1, 0.01) is None
    window.rest()
    assert window.ask(answers, "f", 1, 0.01) == "F"


def test_a_script_that_imports_the_interface_still_ends():
    script = "from pvpp_addon import api; from pvpp_addon.ui import registry; registry.modules()"
    subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[4], check=True, timeout=60
    )
