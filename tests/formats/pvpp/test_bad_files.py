"""A bad file is refused with its place and its cause."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import GAME, PUZZLE, changed, places

START = '{"format": "pvpp", "version": 1, '
SCREEN = ("shapes", "screen")


def refusal(source) -> str:
    with pytest.raises(PvppError) as caught:
        parse(source if isinstance(source, str | bytes) else json.dumps(source))
    return str(caught.value)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        ("[]", "Expected a JSON object in braces, but found a list"),
        ("null", "Expected a JSON object"),
        (b"BLENDER-v402", "not JSON"),
        (b"\x28\xb5\x2f\xfd\x81", "not text: byte 5"),
        ("{}", "“format” is missing"),
        ('{"format": "pvpp"}', "“version” is missing"),
        ('{"format": "pvpp", "verison": 1}', "“verison”. Did you mean “version”?"),
        ('{"format": "gltf", "version": 1}', "the format “pvpp”"),
        ('{"format": "pvpp", "version": 3, "cards": []}', "Version 3 needs a newer release"),
        ('{"format": "pvpp", "version": true}', "found true"),
        (START + '"title": "a",\n"title": "b"}', "“title” is given twice"),
        (START + '"ghosts": [{"colour": "red", "color": "blue"}]}', "“colour” is given twice"),
        (START + '"title": "\\ud800"}', "title: “\\ud800” is not a character"),
        (START + '"title": "a\\u0000"}', "is not a character"),
        (START + '"shapes": {"\\udc00": {}}}', "is not a character"),
        (START + '\n"title": "a",\n}', "no comma after the last item"),
        (START + '\n"title": “a”}', "Line 2, column 10: JSON needs straight double quotes"),
        ("# A hall\n{}", "no comments"),
        (START + "// why\n}", "no comments"),
        (START + '"title": "C:\\games"}', "backslash"),
        (START + '"title": "a" "author": "b"}', "A comma or a closing bracket is missing"),
        (START + '"title": ""}{}', "goes on after the end"),
        (START + '"game": {"seed": ' + "9" * 5000 + "}}", "column 51: This number is far too"),
        (START + '"ghosts": [{"location": [1e999, 0, 0]}]}', "found Infinity"),
        (START + '"ghosts": [{"location": [' + "9" * 400 + ", 0, 0]}]}", "location[0]: Expected"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_bad_text(source, told):
    assert told in refusal(source)


@pytest.mark.parametrize(
    ("steps", "value", "told"),
    [
        (("furnitures",), [], "Unknown key “furnitures”. Did you mean “furniture”?"),
        (("ghosts", 1, "rotaton"), [], "ghosts[1].rotaton: Unknown key “rotaton”. Did you mean"),
        (("puzzle", "xyz"), 1, "Choose from: kind, doors, free, level, note"),
        (("furniture", 0, "shape"), "pinao", "“pinao” is unknown. Did you mean “piano”?"),
        (("furniture", 0, "shape"), "fauteil", "Did you mean “armchair”?"),
        (("furniture", 0, "shape"), "scren", "Did you mean “screen”?"),
        (("furniture", 0, "location", 1), float("nan"), "location[1]: Expected a number from"),
        (("furniture", 0, "location", 1), 1e30, "found 1e+30"),
        (("furniture", 0, "location", 1), True, "Expected a number, but found true"),
        (("furniture", 0, "location", 1), "2,5", "found the text “2,5”"),
        (("furniture", 0, "location"), [1, 2], "three numbers, but found a list of 2"),
        (("furniture", 0, "cell"), "a1", "disagree"),
        (("furniture", 0, "id"), " ", "cannot be empty"),
        (("furniture", 1), None, "furniture[1]: A list cannot hold null"),
        (("ghosts", 1, "id"), "piano ", "ghosts[1].id: The id “piano” is used twice"),
        (("ghosts", 1, "cell"), "g7", "“g7” is unknown"),
        (("ghosts", 1, "rotation"), [90, 0, 0], "stands upright"),
        ((*SCREEN, "faces", 0, 2), 4, "shapes.screen.faces[0][2]: The index 4 is out of range"),
        ((*SCREEN, "faces", 0, 2), -1, "out of range"),
        ((*SCREEN, "faces", 0, 2), True, "found true"),
        ((*SCREEN, "faces", 0, 2), 1.5, "whole number"),
        ((*SCREEN, "faces", 0), [0, 1], "from 3 to"),
        ((*SCREEN, "faces"), [], "at least one face"),
        ((*SCREEN, "mirror_faces", 0), 1, "mirror_faces[0]: The index 1 is out of range"),
        ((*SCREEN, "vertices", 3, 0), float("nan"), "vertices[3][0]"),
        ((*SCREEN, "vertices", 3, 0), False, "vertices[3][0]"),
        (("shape_set",), "hotel-9", "newer release"),
        (("puzzle", "doors", 1), "S7", "puzzle.doors[1]: “S7” is unknown"),
        (("puzzle", "doors", 1), "s3", "listed twice"),
        (("puzzle", "free", 0), "pian", "Did you mean “piano”?"),
        (("puzzle", "level"), 5, "from 1 to 4"),
        (("game",), {}, "not both"),
    ],
)
def test_bad_values(steps, value, told):
    assert told in refusal(changed(PUZZLE, steps, value))


def test_a_paints_name_is_too_long_only_if_its_copies_would_fill_memory():
    def painted(faces):
        shape = {"vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]], "faces": [[0, 1, 2]] * faces}
        return changed(PUZZLE, SCREEN, shape | {"paints": {"x" * 1000: [0]}})

    assert parse(json.dumps(painted(1))).layout.shapes["screen"].paints == ("x" * 1000,)
    assert "passes the limit of 999 characters" in refusal(painted(50_001))


@pytest.mark.parametrize(
    ("steps", "value", "told"),
    [
        (("moves", 4, "roll"), 7, "move 5 (game.moves[4].roll): Expected a whole number from 1"),
        (("moves", 0, "move"), "tabel", "move 1 (game.moves[0].move): “tabel” is unknown"),
        (("moves", 0, "location"), None, "“location” is needed"),
        (("moves", 1, "pass"), False, "exactly one of"),
        (("moves", 1, "roll"), 2, "exactly one of"),
        (("moves", 1, "caught"), [], "“caught” does not go with “pass”"),
        (("players", 1, "colour"), "RED", "Two players cannot both have “red”"),
        (("players", 1, "side"), "S", "Two players cannot both have “S”"),
        (("players", 0, "lenient"), 25, "from 0 to 1"),
        (("players",), [{}] * 5, "at most four"),
    ],
)
def test_bad_games(steps, value, told):
    assert told in refusal(changed(GAME, ("game", *steps), value))


@pytest.mark.parametrize("content", [PUZZLE, GAME], ids=["puzzle", "game"])
def test_every_fault_is_given_its_own_line(content):
    for steps, _ in places(content):
        text = json.dumps(changed(content, steps, float("nan")), indent=1)
        line = text[: text.index("NaN")].count("\n") + 1
        assert refusal(text).startswith(f"Line {line}, "), steps


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_short(encoding):
    data = json.dumps({**PUZZLE, "author": "\x01", "a": [-1e-9, True]}, ensure_ascii=False)
    data = data.encode(encoding)
    for end in range(3, len(data)):
        assert "cut short" in refusal(data[:end]), data[:end]


def test_the_file_is_named(tmp_path):
    (tmp_path / "empty.pvpp").touch()
    for name, told in [("empty.pvpp", "empty"), ("gone.pvpp", "no such file"), ("", "folder")]:
        with pytest.raises(PvppError, match=told) as caught:
            read(tmp_path / name)
        assert str(caught.value).startswith(f"{tmp_path / name}: ")


def test_a_message_stays_one_short_line():
    told = refusal(changed(PUZZLE, ("{x}\n\x1b" * 150,), 1))
    assert told.isprintable()
    assert len(told) < 400


@given(st.data())
def test_damaged_bytes_are_read_or_refused(data):
    source = bytearray(json.dumps(data.draw(st.sampled_from([PUZZLE, GAME]))).encode())
    at = data.draw(st.integers(0, len(source)))
    source[at : at + data.draw(st.integers(0, 6))] = data.draw(st.binary(max_size=4))
    with contextlib.suppress(PvppError):
        document = parse(bytes(source))
        assert parse(dumps(document)) == document


def test_unknown_rules_are_kept_and_named_as_the_cause_of_keys_that_cannot_be_read():
    other = changed(GAME, ("game", "rules"), "classic")
    assert json.loads(dumps(parse(json.dumps(other))))["game"]["rules"] == "classic"
    assert "The rules “classic” are unknown" in refusal(changed(other, ("game", "cards"), []))
    odd = changed(changed(other, ("game", "cards"), []), ("game", "rules"), "\x1b" + "x" * 999)
    assert f"The rules “\\x1b{'x' * 59}…” are unknown" in refusal(odd)
