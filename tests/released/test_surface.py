"""All that a release offered to programs is still offered. More may be added."""

import math
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.conftest import FOLDERS, recorded

ROOT = Path(__file__).parents[2]
MAY_GROW = ("bases", "items", "keys", "numbers", "takes")


def losses(before, now):
    """What a program that was written for `before` could trip on, a line for each."""
    for name, old in before.items():
        if name in now:
            yield from (f"{name}: {change}" for change in _changes(old, now[name]))
        else:
            yield f"{name}: is gone"


def _changes(old, new):
    for trait in {**old, **new}:
        was, now = old.get(trait, "unset"), new.get(trait, "unset")
        if trait in MAY_GROW:
            lost = (item for item in old.get(trait, ()) if item not in new.get(trait, ()))
            yield from (f"{trait} lost {item!r}" for item in lost)
        elif trait == "needs":
            yield from (f"now needs {item}" for item in now if item not in was)
        elif trait in ("min", "max"):
            sign = 1 if trait == "max" else -1
            if sign * new.get(trait, sign * math.inf) < sign * old.get(trait, sign * math.inf):
                yield f"{trait} narrowed from {was} to {now}"
        elif was != now and (trait in old or trait == "by position only"):
            yield f"{trait} changed from {was!r} to {now!r}"


def test_nothing_that_a_release_offered_is_lost(tmp_path):
    out = tmp_path / "surface.json"
    subprocess.run([sys.executable, "-m", "tests.released.surface", out], cwd=ROOT, check=True)
    now = recorded(out)
    lost = [f"{f.name}, {loss}" for f in FOLDERS for loss in losses(recorded(f / out.name), now)]
    assert not lost, "\n".join(lost)


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        ({}, None, "is gone"),
        ({"default": 1}, {"default": 2}, "default changed from 1 to 2"),
        ({"default": None}, {}, "default changed from None to 'unset'"),
        ({"position": 1}, {}, "position changed from 1 to 'unset'"),
        ({"items": ["A", "B"]}, {"items": ["A", "C"]}, "items lost 'B'"),
        ({"numbers": ["A=0"]}, {"numbers": ["Z=0", "A=1"]}, "numbers lost 'A=0'"),
        ({"min": 0}, {"min": 1}, "min narrowed from 0 to 1"),
        ({}, {"max": 9}, "max narrowed from unset to 9"),
        ({"needs": []}, {"needs": ["seed"]}, "now needs seed"),
    ],
)
def test_a_loss_is_named(old, new, loss):
    assert list(losses({"it": old}, {} if new is None else {"it": new})) == [f"it: {loss}"]


def test_an_addition_is_no_loss():
    old = {"items": ["A"], "min": 0, "max": 5, "needs": ["seed"]}
    new = {"items": ["B", "A"], "max": 6, "needs": [], "default": 0}
    assert not list(losses({"it": old}, {"it": new, "another": {}}))
