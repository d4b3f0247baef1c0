"""The functions for scripts, and the manual's examples of them."""

import json
import re
from pathlib import Path

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.formats.packs import presets

PAGE = (Path(__file__).parents[2] / "docs" / "scripting.md").read_text(encoding="utf-8")
EMPTY = {"format": "pvpp", "version": 1}


def test_results_are_those_of_the_command_line(capsys):
    path = presets.puzzles().puzzles[0]
    for command in ("check", "solve"):
        assert run([command, str(path), "--json"]) == 0
        printed = json.loads(capsys.readouterr().out)
        assert getattr(api, command)(path) == getattr(api, command)(api.load(path)) == printed


def test_the_manual_lists_every_function():
    assert {*re.findall(r"^\| `(\w+)\(", PAGE, re.MULTILINE), "PvppError"} == set(api.__all__)


def test_the_manuals_examples_run(addon, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, names = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), {}
    assert len(examples) == 4
    for example in examples:
        exec(example, names)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: api.check("absent.pvpp"), "no such file"),
        (lambda: api.check(EMPTY, "S7"), "no door “S7”"),
        (lambda: api.check(EMPTY | {"title": {1}}), "only JSON values"),
        (lambda: api.check(EMPTY | {"gosts": []}), "ghosts"),
        (lambda: api.replay(EMPTY), "no game"),
        (lambda: api.solve(EMPTY), "not a puzzle"),
        (lambda: api.solve(EMPTY, steps=0), "1 or more"),
        (lambda: api.generate(5, 0), "level"),
        (lambda: api.export(EMPTY, "hall.obj"), ".blend"),
        (api.read_scene, "no hall"),
    ],
)
def test_bad_input_names_its_cause(addon, call, cause):
    with pytest.raises(api.PvppError, match=cause):
        call()
