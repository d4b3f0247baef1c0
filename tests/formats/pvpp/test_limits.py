"""Past a limit a file is refused in little memory; up to it, it loads."""

import tracemalloc

import pytest

from pvpp_addon.formats import limits
from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.model.text.message import PvppError
from tests.formats.samples import load

START = '{"format": "pvpp", "version": 1, '


def with_triangles(count: int, pieces: int = 0) -> str:
    faces, furniture = ",".join(["[0,1,2]"] * count), ",".join(['{"shape": "a"}'] * pieces)
    shape = f'{{"vertices": [[0,0,0],[1,0,0],[0,0,1]], "faces": [{faces}]}}'
    return f'{START}"shapes": {{"a": {shape}}}, "furniture": [{furniture}]}}'


def peak_memory(action) -> int:
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def refuse(source, told, reader=parse):
    with pytest.raises(PvppError, match=told):
        reader(source)


def test_pieces():
    assert len(load({"furniture": [{}] * 128, "ghosts": [{}] * 128}).layout.pieces) == 256
    refuse({"furniture": [{}] * 128, "ghosts": [{}] * 129}, "limit of 256 pieces", load)


def test_moves():
    assert len(load({"game": {"moves": [{"pass": True}] * 1000}}).game.moves) == 1000
    refuse({"game": {"moves": [{"pass": True}] * 1001}}, "limit of 1,000 moves", load)


def test_nesting():
    refuse(START + '"title": ' + "[" * 31 + "]" * 31 + "}", "Expected text")
    refuse(START + '"title": ' + "[" * 32 + "]" * 32 + "}", "limit of 32 levels")


def test_brackets_in_text_are_not_nesting():
    title = '\\"[{' * 100 + "\\"
    assert load({"title": title}).title == title


def test_triangles():
    assert len(parse(with_triangles(limits.TRIANGLES)).layout.shapes["a"].mesh.faces) == 500_000
    refuse(with_triangles(limits.TRIANGLES + 1), "limit of 500,000 triangles")


def test_a_shape_counts_for_each_piece_that_has_it():
    assert len(parse(with_triangles(10_000, pieces=200)).layout.furniture) == 200
    refuse(with_triangles(10_000, pieces=201), "together pass the limit")


def test_a_huge_file_is_not_even_read(tmp_path):
    path = tmp_path / "huge.pvpp"
    with path.open("wb") as file:
        file.truncate(limits.BYTES + 1)
    assert peak_memory(lambda: refuse(path, "limit of 64 MB", read)) < 1_000_000


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (lambda: "[" * 5_000_000, "32 levels"),
        (lambda: START + '"ghosts": [' + "{}," * 1_000_000 + "{}]}", "256 pieces"),
        (lambda: START + '"ghosts": [' + "[]," * 3_000_000 + "[]]}", "holds too much"),
        (lambda: START + '"ghosts": [' + '"ab",' * 2_000_000 + "0]}", "holds too much"),
        (lambda: START + '"ghosts": [' + "0," * 10_000_000 + "0]}", "holds too much"),
        (lambda: with_triangles(600_000), "500,000 triangles"),
        (lambda: START + '"title": "' + '\\"' * 1_000_000, "cut short"),
    ],
    ids=["nesting", "objects", "lists", "strings", "numbers", "triangles", "quotes"],
)
def test_too_much_is_refused_before_it_is_built(text, told):
    text = text()
    assert peak_memory(lambda: refuse(text, told)) < 3 * len(text) + 20_000_000


def test_memory_grows_in_step_with_the_file():
    small, large = with_triangles(3_000), with_triangles(30_000)
    assert peak_memory(lambda: parse(large)) < 15 * peak_memory(lambda: parse(small))
