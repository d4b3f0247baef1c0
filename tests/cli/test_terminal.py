"""Nothing that a file or an argument holds can steer the terminal."""

import json

import pytest

from pvpp_addon import api
from pvpp_addon.cli.main import run
from pvpp_addon.model.text.terminal import printable
from tests.formats.samples import HEADER

STEERING = "\x1b\x07\r\x7f\x85\x9b\u2028\u2029\u202e\u2066\u200f"
HOSTILE = f"a{STEERING}\nb"
SHOWN = r"a\x1b\x07\r\x7f\x85\x9b\u2028\u2029\u202e\u2066\u200f\nb"
HALL = {
    **HEADER,
    "title": HOSTILE,
    "ghosts": [{"id": HOSTILE, "cell": "c3"}, {"id": "twin", "cell": "c3"}],
}


@pytest.mark.parametrize("debug", ["", "1"])
@pytest.mark.parametrize(
    "argv",
    [
        ["check", "hall.pvpp"],
        ["check", "hall.pvpp", "--json"],
        ["check", HOSTILE],
        ["check", "hall.pvpp", "--door", HOSTILE],
        ["check", "hall.pvpp", f"--{HOSTILE}"],
        ["generate", "new.pvpp", "--seed", HOSTILE],
        ["simulate", "--bots", f"{HOSTILE},easy"],
        ["export", "hall.pvpp", HOSTILE],
        [HOSTILE],
    ],
    ids=range(9),
)
def test_every_route_escapes_it(argv, debug, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PVPP_DEBUG", debug)
    (tmp_path / "hall.pvpp").write_text(json.dumps(HALL))
    run(argv)
    printed = "".join(capsys.readouterr())
    assert r"\u202e" in printed
    assert not set(printed) & set(STEERING)
    assert "\nb" not in printed


def test_an_error_that_a_script_does_not_catch():
    with pytest.raises(api.PvppError) as raised:
        api.check(HOSTILE)
    assert str(raised.value).startswith(SHOWN)


def test_plain_text_stays_and_a_names_raw_bytes_do_not():
    plain = "Où\u202f? 語 שלום 👩\u200d🦰 C:\\new"
    assert (printable(plain), printable("\udc9b")) == (plain, r"\udc9b")
