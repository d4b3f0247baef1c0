"""Puzzles that try the page: several solutions, twins, solid and clear shapes, a sliver."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import Document, Mesh, Shape, Traits
from tests.puzzle.drafts import SHAPES, draft, ghost, joined, on, piece
from tests.sight.scenes import screen


def released(*numbers):
    return [read(presets.puzzles().puzzles[number - 1]) for number in numbers]


def cargo_of(text):
    packed = re.search(r'id="cargo">([^<]*)<', text)[1]
    return json.loads(zlib.decompress(b64decode(packed)).partition(b"\n")[0])


def document(title, each, **shapes):
    layout = replace(each.layout, shapes={**each.layout.shapes, **shapes})
    return Document(layout, title, puzzle=each.puzzle)


_CRATE = SHAPES["crate"]
_GHOST = ghost("given", "medium", on("c5"))

TWINS = document(
    "Twins",
    draft("S3 W2", piece("one", "crate"), piece("two", "crate"), _GHOST, room="c2 c3 c4 b5 b4 e2"),
)
SOLID = document(
    "Solid",
    draft(
        "S3 S4", piece("crate"), piece("bench", pose=on("a4")), ghost("a"), ghost("b"), room="c3 d3"
    ),
    crate=Shape(_CRATE, traits=Traits("Crate", "A joiner, CC0", turns=1, solid=True)),
)
CLEAR = document(
    "Clear",
    draft("S3", piece("crate", pose=on("c2")), piece("panel"), _GHOST, room="c3 c4 d4 b3"),
    crate=Shape(Mesh(_CRATE.vertices, _CRATE.faces, clear_faces=range(len(_CRATE.faces)))),
    panel=Shape(SHAPES["panel"], traits=Traits(turns=2)),
)


def behind_a_mirror(is_covered):
    pieces = (
        piece("crate", pose=on("c2")),
        piece("wall-of-glass", pose=on("c6")),
        ghost("a", "large"),
    )
    return document("Mirror", draft("S3", *pieces, covered_mirror=is_covered))


# On c5 its ghost shows through a slit a thirtieth as wide as a pixel.
_SLIT = joined(screen(0, -2.4, -0.0003), screen(0, 0.0003, 2.4))
SLIVER = document(
    "Sliver", draft("S3", piece("slit", pose=on("c3")), ghost("a", "large"), shapes={"slit": _SLIT})
)
