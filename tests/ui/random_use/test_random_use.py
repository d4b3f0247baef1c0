"""Random operators among Blender's own actions: no traceback, and nothing of the user's lost.

PVPP_VISITS=0-399 makes the whole visits of those seeds, and PVPP_VISITS=17 replays one.
"""

import os
from collections import Counter
from pathlib import Path

import bpy
import pytest

from pvpp_addon.ui.core.command import Command
from pvpp_addon.ui.modes.game import snapshot
from tests.ui.random_use.visit import CALLS, Visit


def visits():
    """Each seed, and its number of calls."""
    if asked := os.environ.get("PVPP_VISITS"):
        first, _, last = asked.partition("-")
        return [(seed, CALLS) for seed in range(int(first), int(last or first) + 1)]
    return [(0, 60), (1, 40), (2, 40), (5, 60), (8, 40)]


@pytest.fixture(scope="module")
def tally():
    counts = Counter()
    yield counts
    for (kind, name), count in sorted(counts.items()) if "PVPP_VISITS" in os.environ else ():
        print(f"{kind:10}{name:30}{count:7}")


@pytest.mark.parametrize(("seed", "calls"), visits())
def test_a_visit_does_no_harm(seed, calls, tally, tmp_path):
    tally.update(Visit(seed, tmp_path).run(calls))


def fail_in_a_handler():
    bpy.app.handlers.depsgraph_update_post.append(lambda *_: 1 / 0)


def dent_the_cube():
    bpy.data.meshes["Cube"].vertices[0].co.x += 1


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (fail_in_a_handler, "ZeroDivisionError"),
        (dent_the_cube, "'Cube' has changed"),
        (lambda: bpy.data.materials.remove(bpy.data.materials["Material"]), "'Material' is gone"),
        (lambda: setattr(bpy.data.objects["Light"], "location", (0, 0, 0)), "'Light' was moved"),
        (lambda: setattr(bpy.context.scene.render, "resolution_y", 64), "settings were"),
        (lambda: Path("notes.txt").write_text("Ours", "utf-8"), "notes.txt was written"),
    ],
)
def test_a_fault_in_an_operator_is_found(fault, finding, tmp_path, monkeypatch):
    attempt = Command.attempt
    monkeypatch.setattr(Command, "attempt", lambda *given: (fault(), attempt(*given))[1])
    with pytest.raises((AssertionError, RuntimeError), match=finding) as failure:
        Visit(1, tmp_path).run(10)
    assert "Seed 1 failed" in failure.value.__notes__[0]


def test_a_move_that_the_hall_does_not_show_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "show", lambda *_: None)
    with pytest.raises(AssertionError, match="does not show the game"):
        Visit(0, tmp_path).run()
