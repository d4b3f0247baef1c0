"""A code gives back the very puzzle, from any message, or says that it is mistyped."""

import contextlib
import textwrap
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.formats.share_code.share_code import decode, encode, framed
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import PUZZLE, load, puzzles

SHARED = load(
    {
        "title": "Behind the piano",
        "furniture": [
            {"shape": "piano", "location": [2.5, 2, 0], "rotation": [0, 0, 90]},
            {"shape": "mirror", "location": [4.25, 4.7, 0], "rotation": [0, 0, -30]},
        ],
        "ghosts": [{"cell": "c4"}, {"id": "Bouh é", "colour": "blue", "size": "large"}],
        "puzzle": {"doors": ["S3", "W2"], "free": ["piano", "Bouh é"], "level": 2},
    }
)
# People keep codes: every later release must read this one.
CODE = "PVPP1-01TK3TMC-WR0D9M0Q-ZY1WCQNE-83Z0QA3X-FG3N327C-S88Z0J3M-6HX9KJD7-M06Q8WGX-ZNY"


def test_a_released_code_keeps_its_meaning():
    assert decode(CODE) == SHARED
    assert encode(SHARED) == CODE


@given(puzzles(own_shapes=False))
def test_every_puzzle_comes_back_exactly(document):
    assert decode(encode(document)) == document


def test_every_preset_comes_back_exactly():
    for document in (read(path) for path in presets.FOLDER.rglob("*.pvpp")):
        shared = replace(document, puzzle=document.puzzle or load({"puzzle": {}}).puzzle)
        assert decode(encode(shared)) == shared


@pytest.mark.parametrize(
    "message",
    [
        CODE.lower(),
        CODE.replace("-", ""),
        CODE.replace("-", " – ").replace("0", "O").replace("1", "l").replace("PVPPl", "PVPP1"),
        " ".join(CODE),
        "\u200b".join(CODE),
        "> " + "\r\n> ".join(textwrap.wrap(CODE, 11)),
        f"My pvpp 1st try, für dich: “{CODE}”. Have fun!",
        f"`{CODE}` then {CODE[:30]}",
    ],
    ids=range(8),
)
def test_it_survives_a_message(message):
    assert decode(message) == SHARED


def test_any_slip_of_the_finger_is_noticed():
    code = CODE.replace("-", "")
    slips = {code[:end] for end in range(len(code))}
    for at in range(len(code)):
        slips |= {code[:at] + code[at + 1 :], code[: at + 1] + code[at:]}
        slips |= {code[:at] + code[at : at + 2][::-1] + code[at + 2 :]}
        slips |= {code[:at] + sign + code[at + 1 :] for sign in "0123456789ABCDEFGHJKMNPQRSTUVWXYZ"}
    for slip in slips - {code, "P" + code}:
        with pytest.raises(PvppError, match=r"mistyped|no share code"):
            decode(slip)


@given(st.text("01", max_size=400))
def test_any_bits_give_a_sound_puzzle_or_a_refusal(bits):
    with contextlib.suppress(PvppError):
        document = decode(framed(bits))
        assert parse(dumps(document)) == document


@pytest.mark.parametrize(
    ("text", "told"),
    [("", "no share code"), ("PVPP3-ABC", "newer release"), ("PVPP1" * 50_000, "too long")],
    ids=range(3),
)
def test_other_text(text, told):
    with pytest.raises(PvppError, match=told):
        decode(text)


@pytest.mark.parametrize(
    ("document", "told"),
    [
        (load({}), "Only a puzzle"),
        (load(PUZZLE), "Not stock: paravent"),
        (replace(SHARED, title="语" * 10_000), "too large"),
        (replace(SHARED, layout=SHARED.layout.with_poses({"piano": Pose((1e9, 0, 0))})), "number"),
    ],
)
def test_what_has_no_code(document, told):
    with pytest.raises(PvppError, match=told):
        encode(document)
