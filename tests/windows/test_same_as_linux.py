"""Windows' own builds of Python, numpy and Blender, under Wine, answer as Linux does."""

import json
import os
import pty
import re
import shutil
import struct
import subprocess
import sys
import termios
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
import pytest
from PIL import Image

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model.document import Document
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import Furniture
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from tests.blender.samples import HALL, PUZZLE
from tests.rules.halls import DICE, finely_cut_cube, ghost, union
from tests.sight.crowded import crowded_hall
from tests.sight.scenes import sheet
from tests.sight.see_through import see_through_halls

ROOT = Path(__file__).parents[2]
WINDOWS_PYTHON = ROOT / "tools" / "windows-python"
IN, OUT, TEMPORARY = "Zoé's [1] 語", "out & về #1", "temp é 語"
TITLE = "Où est 語?"
SMALL = ("--size", "64")
S3 = ("--door", "S3", *SMALL)
RACES = ("--save", f"{OUT}/races")
COMMANDS = {
    "puzzles": ["check", "puzzles/*.pvpp"],
    "crowded halls": ["check", "crowded/*.pvpp"],
    "a large mesh": ["check", "large.pvpp"],
    "solutions": ["solve", "puzzles/*.pvpp"],
    "reviews": ["solve", "--review", "puzzles/[15]5-*.pvpp"],
    "explanations": ["explain", "puzzles/[24]5-*.pvpp"],
    **{
        f"level {level}": ["generate", "--level", level, "--seed", "6", f"{OUT}/{level}.pvpp"]
        for level in "1234"
    },
    "games": ["simulate", "--bots", "strong,easy,random", "--games", "2", "--save", OUT],
    "replays": ["replay", f"{OUT}/game-*.pvpp"],
    "a race": [
        "simulate",
        "--rules",
        "standard",
        "--bots",
        "strong,medium",
        "--games",
        "1",
        *RACES,
    ],
    "shots": [
        *("shots", f"{IN}/hall.pvpp", "--out", OUT, "--door", "S3,W2", *SMALL),
        *("--annotate", "--sheet", "--plan"),
    ],
    **{
        framing: [
            "shots",
            f"{IN}/hall.pvpp",
            "--out",
            f"{OUT}/{framing}",
            "--framing",
            framing,
            *S3,
        ]
        for framing in ("close", "overview")
    },
    **{
        kind: ["export", f"{IN}/hall.pvpp", f"{OUT}/é{kind}", *S3]
        for kind in (".pvpp", ".blend", ".glb", ".html")
    },
    "booklet": ["export", f"{IN}/pack", f"{OUT}/booklet.html", *SMALL],
    "a page that plays": ["export", "puzzles/05-*.pvpp", f"{OUT}/play.html", "--play"],
}


def large_hall():
    """A cube of 72,600 vertices, welded from six sides. It holds one die, and carries another.

    With 32 bits, the open edges of its flag would be taken for the cube's, and leave it hollow.
    """
    flag = sheet((-0.4, 0.4, 1.1), (0, 0.4, 1.1), (0, 0.4, 1.3), (-0.4, 0.4, 1.3))
    shapes = {"cube": Shape(union(finely_cut_cube(109), flag)), "die": Shape(DICE)}
    furniture = (
        Furniture("cube", "cube", Pose((3.0, 3.0, 0.0), (0.0, 0.0, 20.0))),
        Furniture("within", "die", Pose((3.0, 3.0, 0.3))),
        Furniture("on top", "die", Pose((3.3, 3.0, 1.0))),
    )
    ghosts = (ghost("behind", 3, 4.1), ghost("above", 2.8, 3, 1), ghost("beside", 1, 1))
    return Document(Layout(furniture, ghosts, shapes=shapes))


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """Linux's folder and Windows', once each system has run all the commands in its own."""
    linux, windows = (tmp_path_factory.mktemp(name) for name in ("linux", "windows"))
    shutil.copytree(presets.PUZZLES_FOLDER, linux / "puzzles")
    for seed in range(8):
        write(Document(crowded_hall(seed, tumbled=seed % 2)), linux / "crowded" / f"{seed}.pvpp")
    write(Document(see_through_halls(0, cut_outs=True)[1]), linux / "crowded" / "leaves.pvpp")
    write(large_hall(), linux / "large.pvpp")
    write(replace(HALL, title=TITLE), linux / IN / "hall.pvpp")
    write_pack(linux / IN / "pack", [replace(PUZZLE, title=TITLE)], title=TITLE)
    (linux / TEMPORARY).mkdir()
    (linux / "commands.json").write_text(json.dumps(COMMANDS))
    shutil.copytree(linux, windows, dirs_exist_ok=True)
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    for python, folder, drive in ((sys.executable, linux, ""), (WINDOWS_PYTHON, windows, "Z:")):
        command = [python, "-m", "tests.windows.commands", f"{drive}{folder}", TEMPORARY]
        subprocess.run(command, cwd=ROOT, env=settings, check=True)
    return linux, windows


def answers(folder, number=float):
    """With Linux's slashes."""
    text = (folder / "answers.json").read_text().replace("\\\\", "/")
    return json.loads(text, parse_float=number)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_answer(name, folders):
    """Each system has its own sines, so a ray's last digits may differ."""
    linux, windows = folders
    given = answers(windows)[name]
    assert given == answers(linux, lambda digits: pytest.approx(float(digits), abs=1e-9))[name]
    assert (given["status"], bool(given["lines"])) == (0, True)


def test_the_answers_cover_every_puzzle_and_the_large_mesh_is_solid(folders):
    given = answers(folders[1])
    assert [line["count"] for line in given["solutions"]["lines"]] == [1] * 60
    assert len(given["puzzles"]["lines"]) == 60
    problems = given["a large mesh"]["lines"][0]["problems"]
    assert ("not-sunk", {"cube", "within"}) in [(p["rule"], set(p["pieces"])) for p in problems]


def test_puzzles_and_games_are_the_same_to_the_byte(folders):
    linux, windows = (
        {p.relative_to(f): p.read_bytes() for p in (f / OUT).rglob("*.pvpp")} for f in folders
    )
    assert (len(windows), windows) == (8, linux)


@pytest.mark.parametrize(
    "name", ["S3.png", "W2.png", "contact-sheet.png", "plan.png", "close/S3.png", "overview/S3.png"]
)
def test_a_picture(name, folders):
    linux, windows = (np.asarray(Image.open(f / OUT / name), dtype=float) for f in folders)
    assert np.abs(windows - linux).mean() < 1 < windows.std()


@pytest.mark.parametrize("name", ["é.html", "booklet.html"])
def test_a_page_but_for_its_pictures(name, folders):
    pages = ((folder / OUT / name).read_bytes() for folder in folders)
    linux, windows = (re.subn(rb"base64,[\w+/=]+", b"", page) for page in pages)
    assert windows == linux
    assert (TITLE.encode() in windows[0], windows[1] > 0) == (True, True)


def test_the_glb_holds_the_same_objects(folders):
    def names(path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        return sorted(node["name"] for node in json.loads(data[20 : 20 + length])["nodes"])

    linux, windows = (names(folder / OUT / "é.glb") for folder in folders)
    assert (windows, "piano" in windows) == (linux, True)


def test_the_blend_holds_the_same_objects(folders):
    def names(path):
        with bpy.data.libraries.load(str(path)) as (source, _):
            return sorted(source.objects)

    linux, windows = (names(folder / OUT / "é.blend") for folder in folders)
    assert (windows, "piano" in windows) == (linux, True)


def at_a_console(*arguments, ctrl_c_after=None):
    """The exit status of `pvpp`, and what it showed. Wine makes a console of a terminal."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (50, 400))  # No word is cut at the end of a line.
    command = ["setsid", "--ctty", "--wait", WINDOWS_PYTHON, "-m", "pvpp_addon.cli", *arguments]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    shown = b""
    with subprocess.Popen(command, cwd=ROOT, **streams) as process:
        os.close(terminal)
        with suppress(OSError):  # That is how a terminal ends.
            while chunk := os.read(screen, 4096):
                shown += chunk
                if ctrl_c_after and ctrl_c_after in shown:
                    ctrl_c_after = None
                    os.write(screen, b"\x03")
    os.close(screen)
    return process.returncode, shown.decode()


def test_a_console_shows_the_letters(tmp_path):
    write(Document(title="Où “ça” Жук"), tmp_path / "hall.pvpp")
    status, shown = at_a_console("check", f"Z:{tmp_path}/hall.pvpp", "Щé")
    assert (status, [word for word in ("Où", "“ça”", "Жук", "Щé") if word not in shown]) == (2, [])


def test_ctrl_c_stops_a_render(tmp_path):
    write(HALL, tmp_path / "hall.pvpp")
    arguments = ("shots", f"Z:{tmp_path}/hall.pvpp", "--out", f"Z:{tmp_path}", "--size", "128")
    status, shown = at_a_console(*arguments, ctrl_c_after=b"Door")
    assert (status, "Traceback" in shown) == (130, False)
    assert len(list(tmp_path.glob("*.png"))) < 24
