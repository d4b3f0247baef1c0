"""Writing loses nothing: not a digit of the document, nor an earlier file."""

import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from pvpp_addon.formats.disk.atomic import replacing
from pvpp_addon.formats.disk.file_names import safe_name
from pvpp_addon.formats.packs.pack import read_pack
from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.formats.pvpp.writer import dumps, write
from pvpp_addon.model.document import Document
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Furniture
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import PUZZLE, documents, load, texts


def test_a_piece_is_one_line():
    table = {"location": [1.0, 0.1 + 0.2, 0], "rotation": [0, 0, 0]}
    assert dumps(load({"title": "Été", "furniture": [table]})).splitlines() == [
        "{",
        '  "format": "pvpp",',
        '  "version": 1,',
        '  "title": "Été",',
        '  "shape_set": "hotel-1",',
        '  "furniture": [',
        '    {"id": "table", "shape": "table", "location": [1, 0.30000000000000004, 0]}',
        "  ]",
        "}",
    ]


def test_numpy_numbers_are_written_as_plain_ones():
    mesh = Mesh(np.eye(3), np.array([[0, 1, 2]]), np.array([0]))
    piece = Furniture("a", "a", Pose(tuple(np.float32([0.5, 1, 0]))))
    document = Document(Layout((piece,), shapes={"a": Shape(mesh)}))
    assert parse(dumps(document)) == document


@given(documents)
def test_every_document_comes_back_the_same(document):
    again = parse(dumps(document).encode())
    assert again == document
    for name, shape in document.layout.shapes.items():
        copy = again.layout.shapes[name]
        assert copy.mesh.faces == shape.mesh.faces


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "new folder" / "hall.pvpp"
    write(load(PUZZLE), path)
    return path


def assert_untouched(saved):
    assert read(saved) == load(PUZZLE)
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize(
    "unfit",
    [
        Document(title="\ud800"),
        Document(Layout((Furniture("a", "table", Pose((float("nan"), 0, 0))),))),
        Document(Layout((Furniture("a", "table"),) * 2)),
    ],
)
def test_what_would_not_open_is_not_saved(saved, unfit):
    with pytest.raises(PvppError, match="would not open again"):
        write(unfit, saved)
    assert_untouched(saved)


@pytest.mark.parametrize("end", [KeyboardInterrupt, GeneratorExit, RuntimeError])
def test_a_cancelled_write_leaves_the_earlier_file(saved, end):
    with pytest.raises(end), replacing(saved) as draft:
        draft.write_text("half")
        raise end
    assert_untouched(saved)


def test_the_draft_stands_beside_the_file_and_is_neither_hidden_nor_a_puzzle(saved):
    with replacing(saved) as draft:
        assert (draft.parent, draft.name[0] == ".", draft.exists()) == (saved.parent, False, False)
        draft.write_text("new")
        assert read_pack(saved.parent).puzzles == (saved,)
    assert [path.read_text() for path in saved.parent.iterdir()] == ["new"]


def test_a_full_disk_leaves_the_earlier_file(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PvppError, match=r"hall\.pvpp: .*No space left"):
        write(Document(), saved)
    assert_untouched(saved)


def test_links_and_permissions_survive(saved, tmp_path):
    saved.chmod(0o640)
    link = tmp_path / "link.pvpp"
    link.symlink_to(saved)
    write(replace(read(link), title="New"), link)
    assert (read(saved).title, saved.stat().st_mode & 0o777) == ("New", 0o640)


def test_a_path_that_cannot_be_a_file(saved):
    with pytest.raises(PvppError, match="is a folder"):
        write(Document(), saved.parent)
    with pytest.raises(PvppError, match="where a folder is needed"):
        write(Document(), saved / "inside.pvpp")
    assert_untouched(saved)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Derrière le piano !", "derrière-le-piano"),
        ("../../etc/passwd", "etc-passwd"),
        ("C:\\Windows", "c-windows"),
        ("..", "hall"),
        ("NUL", "nul-hall"),
        ("é" * 500, "é" * 60),
    ],
    ids=range(6),
)
def test_safe_names(text, name):
    assert safe_name(text) == name


@given(texts)
def test_a_safe_name_is_only_words_and_hyphens(text):
    assert all(word.isalnum() for word in safe_name(text).split("-"))
