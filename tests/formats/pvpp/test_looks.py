"""Version 2: what a shape may hold besides its mesh, and when a file needs it."""

import base64
import json
import tracemalloc
import zlib
from dataclasses import replace

import numpy as np
import pytest

from pvpp_addon.formats import limits
from pvpp_addon.formats.packs.solved import fingerprint
from pvpp_addon.formats.pvpp.reader import parse
from pvpp_addon.formats.pvpp.weight import too_heavy
from pvpp_addon.formats.pvpp.writer import dumps, write
from pvpp_addon.formats.share_code.share_code import encode
from pvpp_addon.model import Appearance, Mesh, Puzzle, PvppError, Shape, Traits
from tests.formats.looks import CORNERS, FACES, hall, window
from tests.formats.samples import changed, load

PLAIN = Shape(Mesh(CORNERS, FACES))
CONTENT = json.loads(dumps(hall(a=window())))
#: Each needs version 2, and says whether it makes another puzzle.
NEW = {
    "name": (replace(PLAIN, traits=Traits(name=" Malle ")), False),
    "credit": (replace(PLAIN, traits=Traits(credit="Me\nCC0")), False),
    "normals": (replace(PLAIN, appearance=Appearance(normals=np.ones((10, 3)))), False),
    "turns": (replace(PLAIN, traits=Traits(turns=1)), True),
    "solid": (replace(PLAIN, traits=Traits(solid=True)), True),
    "clear_faces": (Shape(Mesh(CORNERS, FACES, clear_faces=[0])), True),
}


def packed(content):
    return base64.b64encode(zlib.compress(content)).decode()


def test_all_of_it_comes_back_exactly_and_each_image_is_written_once():
    document = hall(a=window(), b=window(1), c=PLAIN)
    text = dumps(document)
    assert parse(text) == document
    assert dumps(parse(text)) == text
    assert text.count("iVBORw0KGgo") == 2


@pytest.mark.parametrize("key", NEW)
def test_each_new_key_alone_raises_the_version(key):
    document = hall(a=NEW[key][0])
    content = json.loads(dumps(document))
    assert (content["version"], set(content["shapes"]["a"])) == (2, {"vertices", "faces", key})
    assert load(content) == load({**content, "version": 1}) == document


def test_defaults_that_are_spelt_out_need_no_new_version():
    content = json.loads(dumps(hall(a=PLAIN)))
    content["shapes"]["a"] |= {"turns": 4, "solid": False, "clear_faces": [], "materials": []}
    again = dumps(load({**content, "version": 2, "images": CONTENT["images"]}))
    assert again == dumps(hall(a=PLAIN))
    assert json.loads(again)["version"] == 1


@pytest.mark.parametrize("key", NEW)
def test_only_what_changes_the_challenge_changes_its_fingerprint(key):
    shape, counts = NEW[key]
    assert (fingerprint(hall(a=shape)) != fingerprint(hall(a=PLAIN))) == counts


def test_a_share_code_never_drops_a_shape_even_under_a_stock_name():
    with pytest.raises(PvppError, match=r"send a \.pvpp file. Not stock: table"):
        encode(replace(hall(table=window()), puzzle=Puzzle()))


def test_an_array_is_little_endian_or_a_flat_list():
    uvs = np.arange(20.0) / 4
    for written in (uvs.tolist(), packed(uvs.astype("<f4").tobytes())):
        shape = load(changed(CONTENT, ("shapes", "a", "uvs"), written)).layout.shapes["a"]
        assert shape.appearance.uvs.tolist() == uvs.reshape(10, 2).tolist()


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("clear_faces", [2], "Face 2 cannot be both"),
        ("clear_faces", [3], "out of range"),
        ("turns", 3, "Expected 1, 2 or 4"),
        ("turns", True, "Expected 1, 2 or 4"),
        ("solid", 1, "true or false"),
        ("name", 3, "Expected text"),
        ("uvs", [0, 1], "a list of 20 numbers"),
        ("uvs", [float("nan")] * 20, "found NaN"),
        ("uvs", "../uvs.bin", "not base64"),
        ("uvs", "AAAA", "damaged"),
        ("uvs", packed(bytes(76)), "does not hold 20 numbers"),
        ("uvs", packed(bytes(84)), "does not hold 20 numbers"),
        ("uvs", packed(b"\xff" * 80), "not a number"),
        ("colours", [1e5] * 30, "too large"),
        ("face_materials", [0, 1, 2], "index 2 is out of range"),
        ("face_materials", [0, -2, 0], "index -2 is out of range"),
        ("face_materials", [0, 0.5, 0], "whole number"),
        ("materials", [{"texture": "/home/me/wood.png"}], "is unknown"),
        ("materials", [{"path": "wood.png"}], "Unknown key"),
        ("materials", [{"alpha": 1.5}], "from 0 to 1"),
        ("materials", [{"colour": [0, -1, 0]}], "from 0 to"),
        ("materials", [{}] * 1025, "limit of 1,024 materials"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_value_is_refused_at_its_place(key, value, cause):
    with pytest.raises(PvppError, match=rf"^Line \d+, shapes\.a\.{key}.*{cause}"):
        load(changed(CONTENT, ("shapes", "a", key), value))


def test_materials_need_their_faces():
    with pytest.raises(PvppError, match="“face_materials” is needed"):
        load(changed(CONTENT, ("shapes", "a", "face_materials"), None))


def test_an_array_that_swells_is_not_unpacked():
    content = changed(CONTENT, ("shapes", "a", "uvs"), packed(bytes(20_000_000)))
    tracemalloc.start()
    try:
        with pytest.raises(PvppError, match="does not hold 20 numbers"):
            load(content)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("limit", "enough"),
    [
        ("TRIANGLES", 8),
        ("PLACED_TRIANGLES", 8),
        ("FACE_CORNERS", 4),
        ("MATERIALS", 4),
        ("IMAGES", 2),
        ("PIXELS", 140),
    ],
)
def test_too_heavy_foretells_the_refusal_to_save(monkeypatch, tmp_path, limit, enough):
    document = hall(a=window(), b=window(1))
    monkeypatch.setattr(limits, limit, enough)
    assert too_heavy(document.layout) is None
    write(document, tmp_path / "a.pvpp")
    monkeypatch.setattr(limits, limit, enough - 1)
    with pytest.raises(PvppError) as refusal:
        write(document, tmp_path / "a.pvpp")
    assert too_heavy(document.layout).text() in str(refusal.value)


def test_too_heavy_counts_bytes(monkeypatch):
    points = np.random.default_rng(0).random((30_000, 3)).astype(np.float32)
    document = hall(a=Shape(Mesh(points, np.arange(30_000).reshape(-1, 3).tolist())))
    size = len(dumps(document))
    monkeypatch.setattr(limits, "BYTES", size + 2**20)
    assert too_heavy(document.layout) is None
    monkeypatch.setattr(limits, "BYTES", size - 1)
    assert "MB" in too_heavy(document.layout).text()
