"""The JSON Schema and the manual, held against the reader."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from pvpp_addon.formats.json.spelling import Vocabulary
from pvpp_addon.formats.json.values import POSE_KEYS
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp import keys
from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.bonus.file_keys import MOVE_KEYS
from pvpp_addon.games.rule_sets import HOUSE_RULES
from pvpp_addon.games.standard import deck, file_keys
from pvpp_addon.model.text.message import PvppError
from tests.formats.looks import hall, window
from tests.formats.samples import GAME, PUZZLE, changed, documents, load, places

DOCS = Path(__file__).parents[3] / "docs"
SCHEMA = json.loads((DOCS / "pvpp.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
PARTS = {"": SCHEMA, **SCHEMA["$defs"]}
KEYS = {
    "": keys.DOCUMENT_KEYS,
    "shape": keys.SHAPE_KEYS,
    "material": keys.MATERIAL_KEYS,
    "furniture": keys.FURNITURE_KEYS,
    "ghost": keys.GHOST_KEYS,
    "puzzle": keys.PUZZLE_KEYS,
    "game": Vocabulary.of((*keys.GAME_KEYS, *deck.KEYS, *HOUSE_RULES)),
    "card": deck.CARD_KEYS,
    "standard-move": file_keys.MOVE_KEYS,
    "route": file_keys.ROUTE_KEYS,
    "player": keys.PLAYER_KEYS,
    "move": MOVE_KEYS,
    "hidden": Vocabulary.of(("ghost", *POSE_KEYS)),
    "settled": Vocabulary.of(("id", *POSE_KEYS)),
}
# What the reader refuses by comparing one part of a file with another, as no schema can.
CROSS_CHECKS = re.compile(r"(is|are) unknown|out of range|used twice|both a mirror")


def assert_judged_alike(content, steps, value):
    altered = changed(content, steps, value)
    try:
        load(altered)
    except PvppError as error:
        assert CROSS_CHECKS.search(str(error)) or not VALIDATOR.is_valid(altered), steps
    else:
        assert VALIDATOR.is_valid(altered), steps


def test_it_is_a_schema_and_the_samples_meet_it():
    Draft202012Validator.check_schema(SCHEMA)
    assert VALIDATOR.is_valid(PUZZLE)
    assert VALIDATOR.is_valid(GAME)


def test_schema_reader_and_manual_know_the_same_keys():
    manual = (DOCS / "file-format.md").read_text(encoding="utf-8")
    assert {name for name, part in PARTS.items() if "properties" in part} == set(KEYS)
    for name, known in KEYS.items():
        assert set(PARTS[name]["properties"]) == set(known.names)
        assert [key for key in known.names if f"`{key}`" not in manual] == []


@settings(max_examples=40)
@given(documents)
def test_what_we_write_meets_it(document):
    assert list(VALIDATOR.iter_errors(json.loads(dumps(document)))) == []


@pytest.mark.parametrize("content", [PUZZLE, GAME], ids=["puzzle", "game"])
@pytest.mark.parametrize("value", [True, -1, 0.5, 7, 1e7, "", "odd", [], {}, {"odd": 1}], ids=str)
def test_both_judge_each_changed_value_alike(content, value):
    for steps, _ in places(content):
        assert_judged_alike(content, steps, value)


@pytest.mark.parametrize("value", [True, -1, 0.5, 2, "", "odd", [], {"odd": 1}], ids=str)
def test_both_judge_each_changed_value_of_a_look_alike(value):
    content = json.loads(dumps(hall(a=window())))
    VALIDATOR.validate(content)
    for steps, _ in places(content):
        if len(steps) > 1 and not {"furniture", "vertices", "faces", "paints"} & set(steps):
            assert_judged_alike(content, steps, value)


def test_the_manuals_examples_are_sound():
    manual = (DOCS / "file-format.md").read_text(encoding="utf-8")
    examples = [e for e in re.findall(r"```json\n(.*?)```", manual, re.DOTALL) if '"pvpp",' in e]
    assert len(examples) >= 3
    for example in examples:
        VALIDATOR.validate(json.loads(example))
        assert parse(example).layout.furniture


def test_every_preset_meets_it():
    paths = list(presets.FOLDER.rglob("*.pvpp"))
    assert set(paths) >= set(presets.halls().values()) != set()
    for path in paths:
        VALIDATOR.validate(json.loads(path.read_text(encoding="utf-8")))
        assert read(path).title
